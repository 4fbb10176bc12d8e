using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;

namespace PuerFsm.Tests
{
    /// <summary>The objects and the navmesh of one test. Nothing has a renderer, so any render pipeline will do.</summary>
    sealed partial class Level : IDisposable
    {
        readonly List<GameObject> objects = new List<GameObject>();
        Bounds[] baked = Array.Empty<Bounds>();
        NavMeshData navMesh;
        NavMeshDataInstance navMeshInstance;

        public GameObject Add(string name, Vector3 position)
        {
            var added = new GameObject(name);
            added.transform.position = position;
            objects.Add(added);
            return added;
        }

        /// <summary>Brings the navmesh up to date with the floors and boxes.</summary>
        public void Bake() => Bake3D();

        public void Dispose()
        {
            foreach (var each in objects.Where(each => each != null))
                Object.DestroyImmediate(each);
            if (navMesh == null)
                return;
            NavMesh.RemoveNavMeshData(navMeshInstance);
            Object.DestroyImmediate(navMesh);
        }

        partial void Bake3D();

        /// <param name="boxes">In the navmesh's own space, in which Y is up.</param>
        void Bake(Bounds[] boxes, Quaternion rotation, float agentRadius)
        {
            if (boxes.SequenceEqual(baked))
                return;
            baked = boxes;
            if (navMesh == null)
            {
                navMesh = new NavMeshData();
                navMeshInstance = NavMesh.AddNavMeshData(navMesh);
            }
            // The project may have changed the size of its first agent type.
            NavMeshBuildSettings settings = NavMesh.GetSettingsByID(0);
            (settings.agentRadius, settings.agentHeight, settings.agentClimb) = (agentRadius, 2, 0.4f);
            var sources = boxes.Select(box => new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Box,
                transform = Matrix4x4.TRS(box.center, Quaternion.identity, Vector3.one),
                size = box.size,
            });
            var bounds = new Bounds(Vector3.zero, new Vector3(128, 32, 128));
            if (!NavMeshBuilder.UpdateNavMeshData(navMesh, settings, sources.ToList(), bounds))
                throw new InvalidOperationException("Unity could not build the test's navmesh.");
        }
    }
}
