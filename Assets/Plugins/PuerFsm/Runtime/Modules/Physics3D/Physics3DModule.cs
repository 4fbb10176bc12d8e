#if PUERFSM_PHYSICS_3D
using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Unity's module "Physics".</summary>
    sealed class Physics3DModule : PhysicsModule
    {
        const QueryTriggerInteraction NoTriggers = QueryTriggerInteraction.Ignore;

        readonly PhysicsScenes<PhysicsScene> scenes = new PhysicsScenes<PhysicsScene>(
            () => Physics.defaultPhysicsScene,
            scene => scene.GetPhysicsScene()
        );
        readonly RayBatch rays;
        readonly List<Collider> colliders = new List<Collider>();
        readonly FastList<Component> solids = new FastList<Component>();
        RaycastHit[] hits = new RaycastHit[16];
        Collider[] overlaps = new Collider[64];

        public Physics3DModule()
            : base(is2D: false) => rays = new RayBatch(this);

        public static PhysicsHit Describe(in RaycastHit hit, Collider collider) =>
            new PhysicsHit
            {
                Collider = collider,
                Distance = hit.distance,
                Point = hit.point,
                Normal = hit.normal,
            };

        public PhysicsScene SceneOf(Npc npc) => scenes.Of(npc.GameObject, npc.LastScene);

        public override RigidbodyLink RigidbodyOf(GameObject target) =>
            target.TryGetComponent(out Rigidbody body) ? new Rigidbody3DLink(body) : null;

        public override bool HasBodyOrCollider(GameObject target) =>
            target.TryGetComponent(out Rigidbody _) || target.TryGetComponent(out Collider _);

        public override bool HasCharacterController(GameObject target) =>
            target.TryGetComponent(out CharacterController _);

        public override Motor CreateMotor(Npc npc, RigidbodyLink body) =>
            npc.GameObject.TryGetComponent(out CharacterController controller)
                ? new ControllerMotor(npc, controller, body)
            : body != null ? new RigidbodyMotor(npc, (Rigidbody)body.Component)
            : base.CreateMotor(npc, body);

        public override void RelayContacts(Npc npc) => ContactRelay3D.Attach(npc);

        public override Component OwnerOf(Component collider)
        {
            Rigidbody body = ((Collider)collider).attachedRigidbody;
            return body != null ? body : collider;
        }

        public override FastList<Component> SolidCollidersOf(Transform root)
        {
            root.GetComponentsInChildren(colliders);
            solids.Count = 0;
            foreach (var collider in colliders)
            {
                if (collider.enabled && !collider.isTrigger)
                    solids.Add(collider);
            }
            return solids;
        }

        public override Bounds BoundsOf(Component collider) => ((Collider)collider).bounds;

        public override bool IsInSceneOf(Npc npc, GameObject target) => scenes.Of(target) == SceneOf(npc);

        public override bool Cast(in PassedColliders passed, in PhysicsCast cast, out PhysicsHit hit)
        {
            hit = default;
            PhysicsScene scene = SceneOf(passed.Self);
            RaycastHit first;
            bool any =
                cast.Radius > 0
                    ? scene.SphereCast(
                        cast.Origin,
                        cast.Radius,
                        cast.Direction,
                        out first,
                        cast.Range,
                        cast.Layers,
                        NoTriggers
                    )
                    : scene.Raycast(
                        cast.Origin,
                        cast.Direction,
                        out first,
                        cast.Range,
                        cast.Layers,
                        NoTriggers
                    );
            if (!any)
                return false;
            Collider collider = first.collider;
            if (IsPassed(passed, collider))
                return CastPast(passed, scene, cast, ref hit);
            hit = Describe(first, collider);
            return true;
        }

        public override ArraySegment<Component> Overlap(Npc self, Vector3 centre, float radius, int layers)
        {
            PhysicsScene scene = SceneOf(self);
            int count;
            while (
                (count = scene.OverlapSphere(centre, radius, overlaps, layers, NoTriggers)) == overlaps.Length
            )
                overlaps = new Collider[2 * count];
            return new ArraySegment<Component>(overlaps, 0, count);
        }

        public override void QueueRay(Npc npc, int ray, WireWriter frame) => rays.Add(npc, ray, frame);

        public override void FlushRays(WireWriter frame) => rays.Flush(frame);

        public override void SyncTransforms() => Physics.SyncTransforms();

        public override void ClearCache() => scenes.ClearCache();

        public override void Dispose() => rays.Dispose();

        bool CastPast(
            in PassedColliders passed,
            PhysicsScene scene,
            in PhysicsCast cast,
            ref PhysicsHit nearest
        )
        {
            // The hits come in no order, and a full buffer may have dropped the nearest.
            int count;
            while ((count = CastAll(scene, cast)) == hits.Length)
                hits = new RaycastHit[2 * count];
            float best = float.PositiveInfinity;
            for (int i = 0; i < count; i++)
            {
                // Distance 0 marks what a sphere overlaps at its start, which a single cast leaves out.
                float distance = hits[i].distance;
                if (distance <= 0 || distance >= best)
                    continue;
                Collider collider = hits[i].collider;
                if (!IsPassed(passed, collider))
                    (best, nearest) = (distance, Describe(hits[i], collider));
            }
            return nearest.Collider is object;
        }

        int CastAll(PhysicsScene scene, in PhysicsCast cast) =>
            cast.Radius > 0
                ? scene.SphereCast(
                    cast.Origin,
                    cast.Radius,
                    cast.Direction,
                    hits,
                    cast.Range,
                    cast.Layers,
                    NoTriggers
                )
                : scene.Raycast(cast.Origin, cast.Direction, hits, cast.Range, cast.Layers, NoTriggers);
    }
}
#endif
