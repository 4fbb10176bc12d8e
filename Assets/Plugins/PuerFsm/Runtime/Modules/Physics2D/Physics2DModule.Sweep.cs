#if PUERFSM_PHYSICS_2D
using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
{
    // The wire's Sweep, by which a walker in side view finds ground and walls.
    sealed partial class Physics2DModule
    {
        /// <summary>The distance to what a box touches at its start. 0 would mean that it is inside.</summary>
        const float Touching = 1e-4f;
        const float ThinnestHalf = 0.001f;
        const int MaxCrossings = 64;

        /// <summary>Slanted, so that a ray from a whole number runs along no edge of a tile.</summary>
        static readonly Vector2 WayOut = new Vector2(0.0137f, 1).normalized;

        /// <summary>The composites of outlines that sweeps have met. They are hollow to Unity, and solid to the player.</summary>
        readonly List<CompositeCollider2D> outlines = new List<CompositeCollider2D>();

        public override bool Sweep(Npc npc, in BoxSweep sweep, bool mayBeBuried, out Surface surface)
        {
            PhysicsScene2D scene = SceneOf(npc);
            int layers = sweep.Layers & Physics2D.GetLayerCollisionMask(npc.GameObject.layer);
            // Boxes have a skin, in which they count as overlapping. So a smaller box is cast, and the distance corrected.
            float skin = 3 * Physics2D.defaultContactOffset;
            var half = new Vector2(
                Mathf.Max(ThinnestHalf, sweep.Half.x - skin),
                Mathf.Max(ThinnestHalf, sweep.Half.y - skin)
            );
            bool isRay = sweep.Half.Equals(default(Vector2));
            var shape = new BoxSweep(sweep.Centre, isRay ? default : half, sweep.Way, layers);

            surface = new Surface { Normal = -sweep.Way.normalized };
            Collider2D met = FindOverlap(npc, scene, shape, out bool isInOneWay);
            if (met is null)
            {
                Surface inside = surface;
                met = FindFirst(npc, scene, shape, sweep.Half - shape.Half, ref surface);
                // The one-way platform that its head is in and the one under its feet may be one tilemap.
                if (isInOneWay && !isRay && sweep.Way.y < 0)
                {
                    var soles = new BoxSweep(
                        sweep.Centre + Vector2.down * (half.y - ThinnestHalf),
                        new Vector2(half.x, ThinnestHalf),
                        sweep.Way,
                        layers
                    );
                    Surface below = default;
                    if (
                        FindFirst(npc, scene, soles, sweep.Half - half, ref below) is Collider2D ground
                        && (met is null || below.Distance < surface.Distance)
                    )
                        (met, surface) = (ground, below);
                }
                if (mayBeBuried && FindOutlineAround(scene, sweep.Centre, layers) is Collider2D around)
                    (met, surface) = (around, inside);
            }
            if (met is null)
                return false;
            Rigidbody2D body = met.attachedRigidbody;
            surface.Velocity = body != null ? Rigidbody2DLink.VelocityOf(body) : default;
            return true;
        }

        bool IsScenery(Npc npc, Collider2D collider) =>
            !IsOnCharacter(collider) && !IsPartOf(npc.Transform, collider);

        Collider2D FindOverlap(Npc npc, PhysicsScene2D scene, in BoxSweep shape, out bool isInOneWay)
        {
            isInOneWay = false;
            ContactFilter2D filter = Colliders2D.SolidsOn(shape.Layers);
            int count =
                shape.Half.x == 0
                    ? scene.OverlapPoint(shape.Centre, filter, colliders)
                    : scene.OverlapBox(shape.Centre, 2 * shape.Half, 0, filter, colliders);
            for (int i = 0; i < count; i++)
            {
                if (!IsScenery(npc, colliders[i]))
                    continue;
                if (!Colliders2D.IsOneWay(colliders[i]))
                    return colliders[i];
                isInOneWay = true;
            }
            return null;
        }

        /// <param name="margin">How much larger the box that was asked for is, on each side.</param>
        Collider2D FindFirst(
            Npc npc,
            PhysicsScene2D scene,
            in BoxSweep shape,
            Vector2 margin,
            ref Surface surface
        )
        {
            float range = shape.Way.magnitude;
            if (range == 0)
                return null;
            Vector2 direction = shape.Way / range;
            ContactFilter2D filter = Colliders2D.SolidsOn(shape.Layers);
            float reach = range + 2 * (Mathf.Abs(margin.x) + Mathf.Abs(margin.y));
            int count =
                shape.Half.x == 0
                    ? scene.Raycast(shape.Centre, direction, range, filter, hits)
                    : scene.BoxCast(shape.Centre, 2 * shape.Half, 0, direction, reach, filter, hits);
            Collider2D first = null;
            for (int i = 0; i < count; i++)
            {
                Vector2 normal = hits[i].normal;
                float closing = -Vector2.Dot(normal, direction);
                if (hits[i].distance <= 0 || closing <= 0)
                    continue;
                float distance =
                    hits[i].distance
                    - (margin.x * Mathf.Abs(normal.x) + margin.y * Mathf.Abs(normal.y)) / closing;
                Collider2D collider = hits[i].collider;
                if (distance > range || !IsScenery(npc, collider))
                    continue;
                bool isOneWay = Colliders2D.IsOneWay(collider);
                if (isOneWay && (direction.y >= 0 || normal.y <= 0.5f || distance < -Touching))
                    continue;
                if (
                    !isOneWay
                    && collider is CompositeCollider2D composite
                    && !outlines.Contains(composite)
                    && IsHollow(composite)
                )
                    outlines.Add(composite);
                (first, range) = (collider, distance);
                (surface.Distance, surface.Normal, surface.IsOneWay) = (
                    Mathf.Max(Touching, distance),
                    normal,
                    isOneWay
                );
            }
            return first;
        }

        static bool IsHollow(CompositeCollider2D composite) =>
            composite.geometryType == CompositeCollider2D.GeometryType.Outlines;

        /// <summary>A point is inside an outline if a ray from it crosses that an odd number of times.</summary>
        Collider2D FindOutlineAround(PhysicsScene2D scene, Vector2 point, int layers)
        {
            for (int i = outlines.Count - 1; i >= 0; i--)
            {
                CompositeCollider2D outline = outlines[i];
                if (outline == null || !IsHollow(outline))
                    outlines.RemoveAt(i);
                else if (
                    CountCrossings(scene, outline, point, layers & (1 << outline.gameObject.layer)) % 2
                    == 1
                )
                    return outline;
            }
            return null;
        }

        int CountCrossings(PhysicsScene2D scene, CompositeCollider2D outline, Vector2 from, int layers)
        {
            Bounds bounds = outline.bounds;
            if (layers == 0 || from.x < bounds.min.x || from.x > bounds.max.x || from.y < bounds.min.y)
                return 0;
            // A ray gives only its first hit on each collider, so the next starts beyond that edge and its radius.
            float beyond = 2 * outline.edgeRadius + 0.002f;
            for (int crossings = 0; crossings < MaxCrossings; crossings++)
            {
                float range = 2 * (bounds.max.y - from.y) + 1;
                int at =
                    range > 0 ? scene.Raycast(from, WayOut, range, Colliders2D.SolidsOn(layers), hits) : 0;
                while (--at >= 0 && !ReferenceEquals(hits[at].collider, outline)) { }
                if (at < 0)
                    return crossings;
                if (hits[at].distance <= 0)
                    break;
                from = hits[at].point + WayOut * beyond;
            }
            return 0;
        }
    }
}
#endif
