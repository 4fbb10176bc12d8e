#if PUERFSM_PHYSICS_2D
using System.Linq;
using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    sealed partial class SceneExport
    {
        partial void FindPhysics2D()
        {
            has2D |= hierarchy.Components<Collider2D>().Any() || hierarchy.Components<Rigidbody2D>().Any();
            // A collider that was moved in this frame still has its old shapes.
            Physics2D.SyncTransforms();
        }

        partial void AddColliders2D(Transform target, PhysicsParts parts)
        {
            if (target.TryGetComponent(out Rigidbody2D body) && body.bodyType == RigidbodyType2D.Dynamic)
                Notes.Add("it stands still, though it has a dynamic Rigidbody2D.", hierarchy.PathOf(target));
            foreach (Collider2D collider in target.GetComponents<Collider2D>().Where(each => each.enabled))
            {
                Outline2D[] outlines = Outline2D.Of(collider).ToArray();
                if (outlines.Length == 0 && !target.gameObject.activeInHierarchy)
                    Notes.Add(
                        "its tilemap or composite has no shape while it is inactive. Export it active, and disable it in the test.",
                        hierarchy.PathOf(target)
                    );
                parts.Colliders2D.AddRange(
                    from outline in outlines
                    let paths = outline.Paths.Select(path =>
                        Json.List(path.Select(point => $"{Json.Number(point.x)},{Json.Number(point.y)}"))
                    )
                    select new Json
                    {
                        { "paths", Json.List(paths) },
                        { "open", outline.IsOpen, false },
                        { "oneWay", Colliders2D.IsOneWay(collider), false },
                        { "trigger", collider.isTrigger, false },
                    }
                );
            }
        }

        partial void ReadBody2D(Transform target, Body body)
        {
            if (target.TryGetComponent(out Rigidbody2D rigidbody))
            {
                bool isDynamic = rigidbody.bodyType == RigidbodyType2D.Dynamic;
                body.Components.Add("Rigidbody");
                body.Has2D = true;
                body.Kind = isDynamic ? "rigidbody" : "kinematic";
                body.GravityScale = rigidbody.gravityScale;
                if (isDynamic || rigidbody.gravityScale <= 0)
                    body.HasGravity = rigidbody.gravityScale > 0;
#if UNITY_6000_0_OR_NEWER
                body.Damping = rigidbody.linearDamping;
#else
                body.Damping = rigidbody.drag;
#endif
            }
            Vector3[] points = (
                from collider in target.GetComponentsInChildren<Collider2D>(true)
                where !collider.isTrigger && CharacterOf(collider.transform) == target
                from outline in Outline2D.Of(collider)
                from point in outline.Paths.SelectMany(path => path)
                select new Vector3(point.x, point.y, target.position.z)
            ).ToArray();
            if (points.Length == 0)
                return;
            Vector3 low = points.Aggregate(Vector3.Min);
            Vector3 size = points.Aggregate(Vector3.Max) - low;
            body.Has2D = true;
            body.Feet = low + Vector3.right * (size.x / 2);
            body.Radius = Mathf.Min(size.x, size.y) / 2;
            body.Height = size.y;
        }
    }
}
#endif
