#if PUERFSM_PHYSICS_3D
using System;
using System.Linq;
using PuerFsm.Demo;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    /// <summary>Lays out a level for the classic guard and enemy, with no script of the project's.</summary>
    static class DemoScene
    {
        /// <summary>Returns the root, inactive. <paramref name="paint"/> gives a shape its colour.</summary>
        public static GameObject Build(TextAsset bundle, Action<GameObject, Color> paint)
        {
            var root = new GameObject("Demo");
            root.SetActive(false);

            GameObject Shape(string name, PrimitiveType type, Vector3 position, Color colour)
            {
                var shape = GameObject.CreatePrimitive(type);
                shape.name = name;
                shape.transform.SetParent(root.transform);
                shape.transform.position = position;
                paint(shape, colour);
                return shape;
            }

            Transform Box(string name, Vector3 centre, Vector3 size, float grey)
            {
                Transform box = Shape(
                    name,
                    PrimitiveType.Cube,
                    centre,
                    new Color(grey, grey, grey)
                ).transform;
                box.localScale = size;
                return box;
            }

            GameObject Person(string name, float x, float z, Color colour) =>
                Shape(name, PrimitiveType.Capsule, new Vector3(x, 1, z), colour);

            Transform[] Waypoints(string name, params (float x, float z)[] points)
            {
                Transform route = Marker(name, root.transform, Vector3.zero);
                return points
                    .Select((at, i) => Marker($"{i + 1}", route, new Vector3(at.x, 1, at.z)))
                    .ToArray();
            }

            var director = root.AddComponent<DemoDirector>();
            director.bundle = bundle;
            director.boxes = new[]
            {
                Box("Floor", new Vector3(0, -0.5f, 0), new Vector3(76, 1, 34), 0.35f),
                Box("Wall", new Vector3(24, 1.5f, -5), new Vector3(1, 3, 24), 0.8f),
            };
            GameObject player = Person("Player", -7, 2, new Color(0.2f, 0.9f, 0.3f));
            player.tag = "Player";
            // Physics takes a collider without a body for scenery that never moves.
            player.AddComponent<Rigidbody>().isKinematic = true;
            director.player = player.transform;
            // It waits in the guard's line of sight, so that the chase does not depend on friction or the frame rate.
            director.stroll = Waypoints("Player's stroll", (-11, 11));
            director.escape = Waypoints("Player's escape", (1, 9), (10, -7), (17, -12));
            director.guard = Guard(
                Person("Guard", -32, -5, new Color(0.2f, 0.5f, 1)),
                player,
                Waypoints("Guard's path", (-32, 11), (-15, 11), (-15, -12), (-32, -12))
            );
            director.enemy = Enemy(Person("Enemy", 33, -11, new Color(1, 0.25f, 0.2f)));
            return root;
        }

        /// <summary>Shows the whole floor to a camera of 60 degrees, on a screen of 4:3 or wider.</summary>
        public static void Aim(Transform camera)
        {
            camera.position = new Vector3(0, 50, -32);
            camera.LookAt(Vector3.zero);
        }

        static NpcBehaviour Guard(GameObject body, GameObject player, Transform[] path)
        {
            var rigidbody = body.AddComponent<Rigidbody>();
            rigidbody.constraints =
                RigidbodyConstraints.FreezeRotationX | RigidbodyConstraints.FreezeRotationZ;
            rigidbody.interpolation = RigidbodyInterpolation.Interpolate;
            var npc = body.AddComponent<NpcBehaviour>();
            npc.NpcType = "Guard";
            ParamTable table = npc.paramTable;
            table.objects[0] = Stored(new NpcParam("player", NpcParamKind.Entity, player));
            table.objects[1] = Stored(new NpcParam("path", NpcParamKind.Path, NpcValue.List(path)));
            table.values[0] = new NpcParam("speed", NpcParamKind.Number, 5).Format(out _);
            return npc;
        }

        static ParamTable.ObjectEntry Stored(NpcParam param) =>
            new ParamTable.ObjectEntry { entry = param.Format(out var targets), targets = targets };

        static NpcBehaviour Enemy(GameObject body)
        {
            var agent = body.AddComponent<NavMeshAgent>();
            agent.baseOffset = 1;
            // The director enables it once there is a navmesh.
            agent.enabled = false;
            var npc = body.AddComponent<NpcBehaviour>();
            npc.NpcType = "Enemy";
            return npc;
        }

        static Transform Marker(string name, Transform parent, Vector3 position)
        {
            Transform marker = new GameObject(name).transform;
            marker.SetParent(parent);
            marker.position = position;
            return marker;
        }
    }
}
#endif
