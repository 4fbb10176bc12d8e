#if PUERFSM_PHYSICS_2D
using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>
    /// Unity's module "Physics 2D". Its answers do not depend on the project's Queries Hit Triggers and Queries Start In
    /// Colliders, and it changes neither.
    /// </summary>
    sealed partial class Physics2DModule : PhysicsModule
    {
        readonly PhysicsScenes<PhysicsScene2D> scenes = new PhysicsScenes<PhysicsScene2D>(
            () => Physics2D.defaultPhysicsScene,
            scene => scene.GetPhysicsScene2D()
        );
        readonly List<RaycastHit2D> hits = new List<RaycastHit2D>();
        readonly List<Collider2D> colliders = new List<Collider2D>();
        readonly FastList<Component> solids = new FastList<Component>();
        readonly FastList<Component> overlaps = new FastList<Component>();

        /// <summary>What this frame has found out. In side view, every walker asks about the same ground in every step.</summary>
        readonly Dictionary<Component, bool> isOnCharacter = new Dictionary<Component, bool>(
            new ByReference<Component>()
        );

        public Physics2DModule()
            : base(is2D: true) { }

        public override RigidbodyLink RigidbodyOf(GameObject target) =>
            target.TryGetComponent(out Rigidbody2D body) ? new Rigidbody2DLink(body) : null;

        public override bool HasBodyOrCollider(GameObject target) =>
            target.TryGetComponent(out Rigidbody2D _) || target.TryGetComponent(out Collider2D _);

        public override Motor CreateMotor(Npc npc, RigidbodyLink body) =>
            body != null ? new Rigidbody2DMotor(npc, body) : base.CreateMotor(npc, null);

        public override void RelayContacts(Npc npc) => ContactRelay2D.Attach(npc);

        public override Component OwnerOf(Component collider)
        {
            Rigidbody2D body = ((Collider2D)collider).attachedRigidbody;
            return body != null ? body : collider;
        }

        public override FastList<Component> SolidCollidersOf(Transform root)
        {
            root.GetComponentsInChildren(colliders);
            solids.Count = 0;
            foreach (var collider in colliders)
            {
                if (Colliders2D.IsSolid(collider))
                    solids.Add(collider);
            }
            return solids;
        }

        public override Bounds BoundsOf(Component collider)
        {
            Bounds bounds = ((Collider2D)collider).bounds;
            return new Bounds((Vector2)bounds.center, (Vector2)bounds.size);
        }

        public override bool IsInSceneOf(Npc npc, GameObject target) => scenes.Of(target) == SceneOf(npc);

        public override bool Cast(in PassedColliders passed, in PhysicsCast cast, out PhysicsHit hit)
        {
            hit = default;
            Vector2 origin = cast.Origin,
                direction = ((Vector2)cast.Direction).normalized;
            if (direction == Vector2.zero || cast.Range <= 0)
                return false;
            PhysicsScene2D scene = SceneOf(passed.Self);
            ContactFilter2D filter = Colliders2D.SolidsOn(cast.Layers);
            // A circle is blind to what it starts in touch with, and that may be a whole tilemap.
            int count =
                cast.Radius > 0 && !StartsInTouch(passed, scene, cast)
                    ? scene.CircleCast(origin, cast.Radius, direction, cast.Range, filter, hits)
                    : scene.Raycast(origin, direction, cast.Range, filter, hits);
            // The nearest come first. Distance 0 marks what it starts in, if the project has such hits.
            for (int i = 0; i < count; i++)
            {
                RaycastHit2D each = hits[i];
                Collider2D collider = each.collider;
                if (each.distance <= 0 || Passes(passed, collider))
                    continue;
                var point = new Vector3(each.point.x, each.point.y, passed.Self.Motor.Position.z);
                hit = new PhysicsHit
                {
                    Collider = collider,
                    Distance = each.distance,
                    Point = point,
                    Normal = each.normal,
                };
                return true;
            }
            return false;
        }

        public override ArraySegment<Component> Overlap(Npc self, Vector3 centre, float radius, int layers)
        {
            int count = SceneOf(self).OverlapCircle(centre, radius, Colliders2D.SolidsOn(layers), colliders);
            overlaps.Count = 0;
            for (int i = 0; i < count; i++)
                overlaps.Add(colliders[i]);
            return new ArraySegment<Component>(overlaps.Items, 0, count);
        }

        public override BodyBox Measure(Npc npc)
        {
            // Bounds are where physics has the colliders, which may be before a move or a flip.
            Physics2D.SyncTransforms();
            bool hasBody = npc.GameObject.TryGetComponent(out Rigidbody2D body);
            BodyBox box = BodyBox.Default;
            box.Gravity = -Physics2D.gravity.y * (hasBody ? body.gravityScale : 1);
            if (SolidCollidersOf(npc.Transform).Count == 0)
                return box;
            if (hasBody && body.bodyType == RigidbodyType2D.Dynamic)
                box.CollidesWith = Physics2D.GetLayerCollisionMask(solids.Items[0].gameObject.layer);
            Bounds bounds = BoundsOf(solids.Items[0]);
            for (int i = 1; i < solids.Count; i++)
                bounds.Encapsulate(BoundsOf(solids.Items[i]));
            Vector2 pivot = hasBody ? body.position : (Vector2)npc.Transform.position;
            (box.Offset, box.Half) = ((Vector2)bounds.center - pivot, bounds.extents);
            return box;
        }

        public override void SyncTransforms() => Physics2D.SyncTransforms();

        public override void ClearCache()
        {
            scenes.ClearCache();
            isOnCharacter.Clear();
        }

        protected override bool IsOnCharacter(Component collider) =>
            isOnCharacter.TryGetValue(collider, out bool known)
                ? known
                : isOnCharacter[collider] = base.IsOnCharacter(collider);

        PhysicsScene2D SceneOf(Npc npc) => scenes.Of(npc.GameObject, npc.LastScene);

        bool Passes(in PassedColliders passed, Collider2D collider) =>
            IsPassed(passed, collider)
            || (
                passed.OneWayPlatforms
                && passed.Self.Space == SpaceKind.SideView
                && Colliders2D.IsOneWay(collider)
            );

        bool StartsInTouch(in PassedColliders passed, PhysicsScene2D scene, in PhysicsCast cast)
        {
            int count = scene.OverlapCircle(
                cast.Origin,
                cast.Radius,
                Colliders2D.SolidsOn(cast.Layers),
                colliders
            );
            for (int i = 0; i < count; i++)
            {
                if (!Passes(passed, colliders[i]))
                    return true;
            }
            return false;
        }
    }
}
#endif
