#if PUERFSM_PHYSICS_3D
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    // Sizes come from each collider's own settings, since the bounds of one that is inactive are empty.
    sealed partial class SceneExport
    {
        static readonly Vector3[] Axes = { Vector3.right, Vector3.up, Vector3.forward };

        readonly Dictionary<Mesh, MeshExport> readMeshes = new Dictionary<Mesh, MeshExport>();
        long meshTriangles;

        partial void FindCharacters3D() =>
            characters.UnionWith(hierarchy.Components<CharacterController>().Select(each => each.transform));

        partial void AddColliders3D(Transform target, PhysicsParts parts)
        {
            if (target.TryGetComponent(out Rigidbody body))
            {
                parts.HasRigidbody = true;
                if (!body.isKinematic)
                    Notes.Add(
                        "it stands still, though it has a dynamic Rigidbody.",
                        hierarchy.PathOf(target)
                    );
            }
            foreach (Collider collider in target.GetComponents<Collider>().Where(each => each.enabled))
            {
                if (!(DescribeCollider(collider) is Json json))
                    continue;
                json.Add("trigger", collider.isTrigger, false);
                parts.Colliders.Add(json);
            }
        }

        partial void ReadBody3D(Transform target, Body body)
        {
            if (target.TryGetComponent(out Rigidbody rigidbody))
            {
                body.Components.Add("Rigidbody");
                body.Has3D = true;
                body.HasGravity = rigidbody.isKinematic ? (bool?)null : rigidbody.useGravity;
#if UNITY_6000_0_OR_NEWER
                body.Damping = rigidbody.linearDamping;
#else
                body.Damping = rigidbody.drag;
#endif
                body.Kind = rigidbody.isKinematic ? "kinematic" : "rigidbody";
            }
            if (target.TryGetComponent(out CharacterController controller))
            {
                body.Components.Add("CharacterController");
                body.Kind = "character";
                body.HasGravity = null;
            }

            // Its own colliders say how large it is. Those of its children may be a sword's.
            Collider[] solid = target
                .GetComponentsInChildren<Collider>(true)
                .Where(each => each.enabled && !each.isTrigger && CharacterOf(each.transform) == target)
                .ToArray();
            Collider[] own =
                controller != null
                    ? new Collider[] { controller }
                    : solid.Where(each => each.transform == target).ToArray();
            Quaternion unturn = Quaternion.Euler(0, -target.eulerAngles.y, 0);
            Vector3[] points = (own.Length > 0 ? own : solid)
                .SelectMany(ExtremesOf)
                .Select(point => unturn * (point - target.position))
                .ToArray();
            if (points.Length == 0)
                return;
            Vector3 low = points.Aggregate(Vector3.Min);
            Vector3 size = points.Aggregate(Vector3.Max) - low;
            body.Has3D = true;
            body.Feet = target.position + Vector3.up * low.y;
            body.Radius = Mathf.Min(size.x, Mathf.Min(size.y, size.z)) / 2;
            body.Height = size.y;
        }

        /// <summary>Null for a collider that has no shape, or one of another kind.</summary>
        Json DescribeCollider(Collider collider)
        {
            Transform pose = collider.transform;
            switch (collider)
            {
                case BoxCollider box:
                    Vector3 size = Unsigned(Vector3.Scale(box.size, pose.lossyScale));
                    return new Json
                    {
                        { "shape", Json.Text("box") },
                        { "center", Json.Point(pose.TransformPoint(box.center)) },
                        { "rotation", Json.Rotation(pose.rotation) },
                        { "size", Json.Point(Vector3.Max(size, Vector3.one * SceneLimits.MinSize)) },
                    };
                case SphereCollider _:
                case CapsuleCollider _:
                    var (from, to, radius) = RoundShapeOf(collider);
                    return new Json
                    {
                        { "shape", Json.Text(from == to ? "sphere" : "capsule") },
                        { from == to ? "center" : "from", Json.Point(from) },
                        { "to", from == to ? null : Json.Point(to) },
                        { "radius", Length(radius) },
                    };
                case MeshCollider meshCollider when meshCollider.sharedMesh != null:
                    return DescribeMesh(meshCollider);
                default:
                    return null;
            }
        }

        Json DescribeMesh(MeshCollider collider)
        {
            Mesh mesh = collider.sharedMesh;
            MeshExport read = Read(mesh);
            Vector3[] axes = Axes.Select(axis => collider.transform.TransformVector(axis)).ToArray();
            if (read.TriangleCount == 0 || axes.Count(axis => axis.sqrMagnitude == 0) > 1)
                return null;
            meshTriangles += read.TriangleCount;
            SceneLimits.Check(
                meshTriangles,
                SceneLimits.MeshTriangles,
                "triangles in mesh colliders, with all the others"
            );
            return new Json
            {
                { "shape", Json.Text("mesh") },
                { "mesh", meshes.Add(mesh, read.Describe) },
                { "axes", Json.List(axes.Select(axis => $"[{Json.FineCoordinates(axis)}]")) },
                { "convex", collider.convex, false },
            };
        }

        MeshExport Read(Mesh mesh) =>
            readMeshes.TryGetValue(mesh, out MeshExport known)
                ? known
                : readMeshes[mesh] = new MeshExport(mesh);

        /// <summary>The middles of its two round ends, in world space. A scale never makes it an ellipsoid.</summary>
        static (Vector3 from, Vector3 to, float radius) RoundShapeOf(Collider collider)
        {
            Transform pose = collider.transform;
            Vector3 scale = Unsigned(pose.lossyScale);
            if (collider is SphereCollider sphere)
            {
                Vector3 middle = pose.TransformPoint(sphere.center);
                return (
                    middle,
                    middle,
                    Mathf.Abs(sphere.radius) * Mathf.Max(scale.x, Mathf.Max(scale.y, scale.z))
                );
            }
            var (center, radius, height, axis) = collider is CapsuleCollider capsule
                ? (capsule.center, capsule.radius, capsule.height, capsule.direction)
                : (
                    ((CharacterController)collider).center,
                    ((CharacterController)collider).radius,
                    ((CharacterController)collider).height,
                    1
                );
            radius = Mathf.Abs(radius) * Mathf.Max(scale[(axis + 1) % 3], scale[(axis + 2) % 3]);
            Vector3 half = pose.rotation * Axes[axis] * Mathf.Max(0, height * scale[axis] / 2 - radius);
            center = pose.TransformPoint(center);
            return (center - half, center + half, radius);
        }

        /// <summary>Points that reach as far as the collider does, in world space.</summary>
        IEnumerable<Vector3> ExtremesOf(Collider collider)
        {
            Transform pose = collider.transform;
            switch (collider)
            {
                case BoxCollider box:
                    return from corner in Enumerable.Range(0, 8)
                        let side = new Vector3(corner & 1, corner >> 1 & 1, corner >> 2) - Vector3.one / 2
                        select pose.TransformPoint(box.center + Vector3.Scale(side, box.size));
                case SphereCollider _:
                case CapsuleCollider _:
                case CharacterController _:
                    var round = RoundShapeOf(collider);
                    Quaternion turn = Quaternion.Euler(0, CharacterOf(pose).eulerAngles.y, 0);
                    return from end in new[] { round.@from, round.to }
                        from way in Axes.Concat(Axes.Select(axis => -axis))
                        select end + turn * way * round.radius;
                case MeshCollider meshCollider when meshCollider.sharedMesh != null:
                    return Read(meshCollider.sharedMesh)
                        .Corners.Select(corner => pose.TransformPoint(corner));
                default:
                    return Enumerable.Empty<Vector3>();
            }
        }

        static Vector3 Unsigned(Vector3 vector) => Vector3.Max(vector, -vector);
    }
}
#endif
