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

        /// <summary>"3d", "topDown" or "sideView". Set it before anything is added.</summary>
        public string Space { get; set; } = "3d";

        public bool Is2D => Space != "3d";

        public static bool HasPhysicsFor(string space)
        {
#if !PUERFSM_PHYSICS_3D
            if (space == "3d")
                return false;
#endif
#if !PUERFSM_PHYSICS_2D
            if (space != "3d")
                return false;
#endif
            return true;
        }

        /// <summary>In 2D, all art faces right. It rotates in top-down, and its scale flips in side view.</summary>
        public void Turn(Transform thing, float yaw)
        {
            if (Space != "sideView")
                thing.rotation = Is2D ? Quaternion.Euler(0, 0, 90 - yaw) : Quaternion.Euler(0, yaw, 0);
            else if (Mathf.DeltaAngle(0, yaw) * thing.TransformVector(Vector3.right).x < 0)
                thing.localScale = Vector3.Scale(thing.localScale, new Vector3(-1, 1, 1));
        }

        public float YawOf(Transform thing)
        {
            Vector3 right = thing.TransformVector(Vector3.right);
            return Is2D ? Mathf.Atan2(right.x, right.y) * Mathf.Rad2Deg : thing.eulerAngles.y;
        }

        /// <summary>An offset from an object that faces this way.</summary>
        public Vector3 Turned(Vector3 offset, float yaw) =>
            Space switch
            {
                "topDown" => Quaternion.Euler(0, 0, -yaw) * offset,
                "sideView" => Quaternion.Euler(0, yaw - 90, 0) * offset,
                _ => Quaternion.Euler(0, yaw, 0) * offset,
            };

        public void SyncTransforms()
        {
#if PUERFSM_PHYSICS_3D
            Physics.SyncTransforms();
#endif
#if PUERFSM_PHYSICS_2D
            Physics2D.SyncTransforms();
#endif
        }

        public GameObject Add(string name, Vector3 position)
        {
            var added = new GameObject(name);
            added.transform.position = position;
            objects.Add(added);
            return added;
        }

        /// <summary>Brings the navmesh up to date with the floors and boxes.</summary>
        public void Bake()
        {
            if (Is2D)
                Bake2D();
            else
                Bake3D();
        }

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

        partial void Bake2D();

        /// <param name="boxes">In the navmesh's own space, in which Y is up.</param>
        void Bake(Bounds[] boxes, Quaternion rotation, float agentRadius)
        {
            if (boxes.SequenceEqual(baked))
                return;
            baked = boxes;
            if (navMesh == null)
            {
                navMesh = new NavMeshData();
                navMeshInstance = NavMesh.AddNavMeshData(navMesh, Vector3.zero, rotation);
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
