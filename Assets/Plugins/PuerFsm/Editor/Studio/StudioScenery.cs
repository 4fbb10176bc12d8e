using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using static PuerFsm.Editor.StudioMessage;

namespace PuerFsm.Editor
{
    /// <summary>What the studio's map needs and scripts do not know.</summary>
    static partial class StudioScenery
    {
        const int MaxSolids = 20_000;
        const int MaxTriangles = 50_000;

        /// <summary>The navmesh, the enabled places, and the colliders of the open scenes that are not bodies.</summary>
        public static string Level()
        {
            var roots = Enumerable
                .Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects());
            var (solids, solids2D) = (new List<string>(), new List<string>());
            AddSolids3D(roots, solids);
            AddSolids2D(roots, solids2D);
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            ILookup<bool, Vector3[]> triangles = Enumerable
                .Range(0, Mathf.Min(mesh.indices.Length / 3, MaxTriangles))
                .Select(i =>
                    mesh.indices[(3 * i)..(3 * i + 3)].Select(index => mesh.vertices[index]).ToArray()
                )
                .ToLookup(LiesInXY);
            string View(List<string> shapes, bool is2D) =>
                $"\"solids\":{List(shapes)},\"navmesh\":{Flat(triangles[is2D].SelectMany(corners => corners), is2D)},"
                + $"\"places\":{List(PlaceRegistry.Current.All.Take(MaxSolids).Select(place => Place(place, is2D)))}";
            string level2D =
                solids2D.Count > 0 || triangles.Contains(true)
                    ? ",\"level2d\":{" + View(solids2D, true) + "}"
                    : "";
            return "{\"is\":\"level\"," + View(solids, false) + level2D + "}";
        }

        /// <summary>The corners of the paths that these NPCs' agents are following.</summary>
        public static string AgentPaths(IEnumerable<int> handles)
        {
            var paths = new List<string>();
            foreach (int handle in handles)
            {
                GameObject npc = NpcHost.Current.Entities.ObjectOf(handle);
                if (npc != null && npc.TryGetComponent(out NavMeshAgent agent) && agent.hasPath)
                {
                    bool is2D = NpcHost.Current.Entities.NpcOf(handle)?.Space == SpaceKind.TopDown;
                    paths.Add($"[{handle},{Flat(agent.path.corners.Skip(1), is2D)}]");
                }
            }
            return $"{{\"is\":\"routes\",\"routes\":{List(paths)}}}";
        }

        /// <summary>No slope that Unity bakes in 3D faces so nearly along Z.</summary>
        static bool LiesInXY(Vector3[] corners) =>
            Mathf.Abs(Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]).normalized.z) > 0.9f;

        /// <summary>Each open slot is its position, and then the way that it faces.</summary>
        static string Place(NpcPlace place, bool is2D)
        {
            var slots = Enumerable
                .Range(0, place.SlotCount)
                .Select(place.OpenSlot)
                .Where(slot => slot != null)
                .SelectMany(slot => new[] { slot.position, is2D ? Art2D.DirectionOf(slot) : slot.forward });
            return $"{{\"name\":\"{Escaped(place.name)}\",\"kind\":\"{Escaped(place.Kind)}\",\"slots\":{Flat(slots, is2D)}}}";
        }

        // Without its physics module, it has no body, and the call is left out.
        static partial void AddSolids3D(IEnumerable<GameObject> roots, List<string> solids);

        static partial void AddSolids2D(IEnumerable<GameObject> roots, List<string> solids);
    }
}
