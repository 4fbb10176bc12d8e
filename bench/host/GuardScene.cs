using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.HostTests;
using UnityEngine;

namespace PuerFsm.Bench
{
    /// <summary>
    /// Squads of ten classic guards, each squad on its own square path, and a player who shows up at one after
    /// another. Only the player has a collider, so that the stand-in's raycast costs as little as it can.
    /// </summary>
    sealed class GuardScene : IScene
    {
        const int SquadSize = 10;
        const float Side = 20;
        const float Spacing = 70;
        const int TicksPerVisit = 25;
        static readonly Vector3[] Corners =
        {
            new Vector3(0, 0, 0),
            new Vector3(0, 0, Side),
            new Vector3(Side, 0, Side),
            new Vector3(Side, 0, 0),
        };

        readonly GameObject player = GameObject.CreatePrimitive(PrimitiveType.Cube);
        readonly List<Vector3> squads = new List<Vector3>();
        readonly List<NpcBehaviour> sleepers = new List<NpcBehaviour>();
        readonly List<Func<bool>> chasing = new List<Func<bool>>();

        public GuardScene(Options options)
        {
            player.tag = "Player";
            player.transform.localScale = new Vector3(3, 2, 3);
            if (options["style"] == "puerfsm")
                Engines.Register(options);
            else if (options["style"] == "usual")
                UsualGuard.Load(options);
            int count = options.Number("npcs") / SquadSize;
            int columns = (int)Math.Ceiling(Math.Sqrt(count));
            var random = new System.Random(1);
            int sleepersPerGuard =
                options["sleepers"] == null ? 0 : options.Number("sleepers") / options.Number("npcs");
            var beds = new List<Vector3>();
            for (int i = 0; i < count; i++)
            {
                var origin = new Vector3(i % columns - columns / 2, 0, i / columns - columns / 2) * Spacing;
                squads.Add(origin);
                Transform[] corners = Corners.Select(corner => At(origin + corner).transform).ToArray();
                for (int member = 0; member < SquadSize; member++)
                {
                    // Somewhere along the side that leads to its first waypoint.
                    int side = member % 4;
                    var path = corners.Skip(side + 1).Concat(corners.Take(side + 1)).ToArray();
                    var guard = At(
                        Vector3.Lerp(path[3].position, path[0].position, (float)random.NextDouble())
                    );
                    guard.transform.rotation = Quaternion.Euler(0, 90 * side, 0);
                    guard.AddComponent<Rigidbody>().useGravity = false;
                    chasing.Add(AddBrain(options["style"], guard, path));
                    Npcs.Add(guard);
                    for (int n = 0; n < sleepersPerGuard; n++)
                        beds.Add(origin + new Vector3(Side + 10 + member, 0, n % 50));
                    // Among the guards, in memory and in the order of ticking.
                    if (options["layout"] != "apart")
                        AddSleepers(beds);
                }
            }
            AddSleepers(beds);
        }

        public List<GameObject> Npcs { get; } = new List<GameObject>();

        // Beyond the end of a side, where no guard reaches it within one visit.
        public void Direct(int tick) =>
            player.transform.position =
                squads[tick / TicksPerVisit * 7 % squads.Count] + new Vector3(0, 0, Side + 6);

        public bool IsAlert(int index) => chasing[index]();

        public int Sleeping => sleepers.Count(npc => npc.IsRunning && npc.IsIn("Asleep"));

        public void Sense(Vector3 position, Vector3 forward) =>
            Physics.Raycast(
                position,
                forward,
                out _,
                15,
                Physics.DefaultRaycastLayers,
                QueryTriggerInteraction.Ignore
            );

        static GameObject At(Vector3 position) => new GameObject { transform = { position = position } };

        /// <summary>Empties the list. Every other sleeper has a timer running.</summary>
        void AddSleepers(List<Vector3> beds)
        {
            foreach (Vector3 bed in beds)
            {
                var npc = At(bed).AddComponent<NpcBehaviour>();
                npc.NpcType = "Sleeper";
                npc.SetParam("nap", sleepers.Count % 2 * (3600 + sleepers.Count % 1000));
                sleepers.Add(npc);
            }
            beds.Clear();
        }

        Func<bool> AddBrain(string style, GameObject guard, Transform[] path)
        {
            switch (style)
            {
                case "plain":
                    var plain = guard.AddComponent<PlainGuard>();
                    (plain.player, plain.path) = (player, path);
                    return () => plain.IsChasing;
                case "lean":
                    var lean = guard.AddComponent<LeanGuard>();
                    (lean.player, lean.path) = (player.transform, path);
                    return () => lean.IsChasing;
                case "usual":
                    var usual = guard.AddComponent<UsualGuard>();
                    (usual.player, usual.path) = (player.transform, path);
                    return () => usual.IsChasing;
                default:
                    var npc = guard.AddComponent<NPCControl>();
                    (npc.player, npc.path) = (player, path);
                    return () => npc.IsIn("ChasingPlayer");
            }
        }
    }
}
