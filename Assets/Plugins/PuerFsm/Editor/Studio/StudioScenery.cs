using System.Collections.Generic;
using System.Linq;
using PuerFsm.Hosting;
using PuerFsm.Senses;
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
            var solids = new List<string>();
            AddSolids3D(roots, solids);
            NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
            var triangles = mesh.indices.Take(3 * MaxTriangles).Select(index => mesh.vertices[index]);
            var places = PlaceRegistry.Current.All.Take(MaxSolids).Select(Place);
            return $"{{\"is\":\"level\",\"solids\":{List(solids)},\"navmesh\":{Flat(triangles)},"
                + $"\"places\":{List(places)}}}";
        }

        /// <summary>The corners of the paths that these NPCs' agents are following.</summary>
        public static string AgentPaths(IEnumerable<int> handles)
        {
            var paths = new List<string>();
            foreach (int handle in handles)
            {
                GameObject npc = NpcHost.Current.Entities.ObjectOf(handle);
                if (npc != null && npc.TryGetComponent(out NavMeshAgent agent) && agent.hasPath)
                    paths.Add($"[{handle},{Flat(agent.path.corners.Skip(1))}]");
            }
            return $"{{\"is\":\"routes\",\"routes\":{List(paths)}}}";
        }

        /// <summary>Each open slot is its position, and then the way that it faces.</summary>
        static string Place(NpcPlace place)
        {
            var slots = Enumerable
                .Range(0, place.SlotCount)
                .Select(place.OpenSlot)
                .Where(slot => slot != null)
                .SelectMany(slot => new[] { slot.position, slot.forward });
            return $"{{\"name\":\"{Escaped(place.name)}\",\"kind\":\"{Escaped(place.Kind)}\",\"slots\":{Flat(slots)}}}";
        }

        // Without its physics module, it has no body, and the call is left out.
        static partial void AddSolids3D(IEnumerable<GameObject> roots, List<string> solids);
    }
}
