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
                Vector3 offset =
                    View.SightPoint(npc.Space, own.center, other.center, other.extents, i) - own.center;
                var line = new PhysicsCast(own.center, offset, offset.magnitude, 0, layers);
                if (DistanceToScenery(npc, target, line).IsNothing)
                    return default;
            }
            return true;
        }

        public static NpcValue Obstacle(Npc npc, in ObstacleQuery query, GameObject ignored)
        {
            TryGetBounds(npc.Physics, npc.GameObject, out Bounds own);
            Vector3 way = npc.Space.DropDepth(query.Point - npc.Motor.Position);
            float radius = query.Wide
                ? WideCastScale * (RadiusOf(npc.Physics, npc.Space, npc.GameObject) ?? 0)
                : 0;
            var cast = new PhysicsCast(own.center, way, way.magnitude, radius, query.Layers);
            return DistanceToScenery(npc, ignored, cast);
        }

        public static NpcValue WallBetween(Npc npc, in WallBetweenQuery query, GameObject ignored)
        {
            Vector3 way = npc.Space.DropDepth(query.To - query.From);
            return DistanceToScenery(
                npc,
                ignored,
                new PhysicsCast(query.From, way, way.magnitude, query.Radius, query.Layers)
            );
        }

        public static NpcValue Ground(Npc npc, in GroundQuery query) =>
            npc.Space == SpaceKind.TopDown
                ? default
                : DistanceToScenery(
                    npc,
                    null,
                    new PhysicsCast(query.Point, Vector3.down, query.Range, 0, query.Layers),
                    isForWalls: false
                );

        /// <summary>An object that is no NPC has the radius of whichever colliders it has.</summary>
        public static NpcValue Radius(PhysicsModules physics, Entity entity)
        {
            float? found = entity?.Npc is Npc npc
                ? RadiusOf(npc.Physics, npc.Space, npc.GameObject)
                : RadiusOf(physics.In3D, SpaceKind.ThreeD, entity?.GameObject)
                    ?? (
                        physics.Uses2D ? RadiusOf(physics.In2D, SpaceKind.TopDown, entity?.GameObject) : null
                    );
            return found is float radius ? radius : default(NpcValue);
        }

        /// <summary>The middle of its colliders, from which a 2D NPC looks.</summary>
        public static Vector3 CentreOf(Npc npc)
        {
            TryGetBounds(npc.Physics, npc.GameObject, out Bounds own);
            return own.center;
        }

        static float? RadiusOf(PhysicsModule physics, SpaceKind space, GameObject target)
        {
            if (target == null)
                return null;
            if (space != SpaceKind.SideView && target.TryGetComponent(out NavMeshAgent agent))
                return AgentSize.Radius(agent);
            if (!TryGetBounds(physics, target, out Bounds box))
                return null;
            Vector3 half = box.extents;
            return space == SpaceKind.SideView
                ? half.x
                : Mathf.Min(half.x, space == SpaceKind.TopDown ? half.y : half.z);
        }

        static NpcValue DistanceToScenery(
            Npc npc,
            GameObject ignored,
            in PhysicsCast cast,
            bool isForWalls = true
        )
        {
            var passed = new PassedColliders(
                npc,
                ignored != null ? ignored.transform : null,
                allCharacters: true,
                oneWayPlatforms: isForWalls
            );
            return cast.Range > 0 && npc.Physics.Cast(passed, cast, out PhysicsHit hit)
                ? hit.Distance
                : default(NpcValue);
        }

        /// <summary>
        /// The bounds of an object's own collider, or else of all its children's. Without any it returns false, and
        /// gives a point above the pivot, or in 2D the pivot.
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
            if (!hasAny && physics.Is2D)
                bounds.center = (Vector2)target.transform.position;
            else if (!hasAny)
                bounds.center = target.transform.position + Vector3.up * CentreHeightWithoutCollider;
            return hasAny;
        }
    }
}
