#if PUERFSM_PHYSICS_3D
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static PuerFsm.Editor.StudioMessage;

namespace PuerFsm.Editor
{
    static partial class StudioScenery
    {
        static readonly Vector3[] Corners =
        {
            new Vector3(-0.5f, 0, -0.5f),
            new Vector3(-0.5f, 0, 0.5f),
            new Vector3(0.5f, 0, 0.5f),
            new Vector3(0.5f, 0, -0.5f),
        };

        static partial void AddSolids3D(IEnumerable<GameObject> roots, List<string> solids) =>
            solids.AddRange(
                roots
                    .SelectMany(root => root.GetComponentsInChildren<Collider>())
                    .Where(IsScenery)
                    .Take(MaxSolids)
                    .Select(solid => $"{{\"kind\":\"{KindOf(solid)}\",\"outline\":{Flat(Outline(solid))}}}")
            );

        static bool IsScenery(Collider collider) =>
            collider.enabled
            && collider.gameObject.activeInHierarchy
            && collider.attachedRigidbody == null
            && !(collider is CharacterController)
            && !collider.CompareTag("Player")
            && collider.GetComponentInParent<NpcBehaviour>() == null;

        /// <summary>What is low, or much wider than it is high, counts as ground.</summary>
        static string KindOf(Collider collider)
        {
            Vector3 size = collider.bounds.size;
            if (collider is BoxCollider box)
                size = Vector3.Scale(box.size, box.transform.lossyScale);
            bool flat = size.y < 0.3f || Mathf.Min(size.x, size.z) > Mathf.Max(3, 2 * size.y);
            return collider.isTrigger ? "trigger"
                : flat ? "floor"
                : "wall";
        }

        /// <summary>An upright box keeps its rotation. All else is drawn as its bounds.</summary>
        static IEnumerable<Vector3> Outline(Collider collider)
        {
            Transform pose = collider.transform;
            if (collider is BoxCollider box && Mathf.Abs(pose.up.y) > 0.7f)
                return Corners.Select(corner =>
                    pose.TransformPoint(box.center + Vector3.Scale(corner, box.size))
                );
            Bounds bounds = collider.bounds;
            return Corners.Select(corner => bounds.center + Vector3.Scale(corner, bounds.size));
        }
    }
}
#endif
