using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Senses
{
    /// <summary>Answers how big a body is, and what scenery is in its way. Characters are never in the way.</summary>
    static class BodyQueries
    {
        const float CentreHeightWithoutCollider = 1;

        /// <summary>The part of a body's radius that a wide cast has, so that it clears a wall that the body touches.</summary>
        const float WideCastScale = 0.8f;

        public static NpcValue Hidden(Npc npc, GameObject target, int layers)
        {
            if (target == null)
                return default;
            TryGetBounds(npc.Physics, npc.GameObject, out Bounds own);
            int points = TryGetBounds(npc.Physics, target, out Bounds other) ? View.SightPoints : 1;
            for (int i = 0; i < points; i++)
            {
                Vector3 offset = View.SightPoint(other.center, other.size.y, i) - own.center;
                var line = new PhysicsCast(own.center, offset, offset.magnitude, 0, layers);
                if (DistanceToScenery(npc, target, line).IsNothing)
                    return default;
            }
            return true;
        }

        public static NpcValue Obstacle(Npc npc, in ObstacleQuery query, GameObject ignored)
        {
            TryGetBounds(npc.Physics, npc.GameObject, out Bounds own);
            Vector3 way = query.Point - npc.Motor.Position;
            float radius = query.Wide ? WideCastScale * (RadiusOf(npc.Physics, npc.GameObject) ?? 0) : 0;
            var cast = new PhysicsCast(own.center, way, way.magnitude, radius, query.Layers);
            return DistanceToScenery(npc, ignored, cast);
        }

        public static NpcValue WallBetween(Npc npc, in WallBetweenQuery query, GameObject ignored)
        {
            Vector3 way = query.To - query.From;
            return DistanceToScenery(
                npc,
                ignored,
                new PhysicsCast(query.From, way, way.magnitude, 0, query.Layers)
            );
        }

        public static NpcValue Ground(Npc npc, in GroundQuery query) =>
            DistanceToScenery(
                npc,
                null,
                new PhysicsCast(query.Point, Vector3.down, query.Range, 0, query.Layers)
            );

        public static NpcValue Radius(PhysicsModules physics, GameObject target) =>
            RadiusOf(physics.In3D, target) is float radius ? radius : default(NpcValue);

        static float? RadiusOf(PhysicsModule physics, GameObject target)
        {
            if (target == null)
                return null;
            if (target.TryGetComponent(out NavMeshAgent agent))
                return AgentSize.Radius(agent);
            return TryGetBounds(physics, target, out Bounds box)
                ? Mathf.Min(box.extents.x, box.extents.z)
                : (float?)null;
        }

        static NpcValue DistanceToScenery(Npc npc, GameObject ignored, in PhysicsCast cast)
        {
            var passed = new PassedColliders(npc, ignored != null ? ignored.transform : null, true);
            return cast.Range > 0 && npc.Physics.Cast(passed, cast, out PhysicsHit hit)
                ? hit.Distance
                : default(NpcValue);
        }

        /// <summary>
        /// The bounds of an object's own collider, or else of all its children's. Without any it returns false, and
        /// gives a point above the pivot.
        /// </summary>
        static bool TryGetBounds(PhysicsModule physics, GameObject target, out Bounds bounds)
        {
            bounds = default;
            if (target == null)
                return false;
            bool hasAny = false;
            FastList<Component> colliders = physics.SolidCollidersOf(target.transform);
            for (int i = 0; i < colliders.Count; i++)
            {
                Component collider = colliders.Items[i];
                bool isOwn = ReferenceEquals(collider.gameObject, target);
                if (isOwn || !hasAny)
                    bounds = physics.BoundsOf(collider);
                else
                    bounds.Encapsulate(physics.BoundsOf(collider));
                if (isOwn)
                    return true;
                hasAny = true;
            }
            if (!hasAny)
                bounds.center = target.transform.position + Vector3.up * CentreHeightWithoutCollider;
            return hasAny;
        }
    }
}
