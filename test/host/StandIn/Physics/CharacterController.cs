using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    [Flags]
    public enum CollisionFlags
    {
        None = 0,
        Sides = 1,
        Above = 2,
        Below = 4,
    }

    /// <summary>Moves from where physics last saw it, so an unsynced write to its Transform is lost.</summary>
    public class CharacterController : Collider
    {
        readonly List<Collider> near = new List<Collider>(8);
        readonly ControllerColliderHit hit = new ControllerColliderHit();

        [SerializeField]
        float localRadius = 0.5f,
            length = 2;
        CollisionFlags touched;
        Vector3 speed;

        public Vector3 center
        {
            get => Native(middle);
            set => Resize(ref middle, value);
        }
        public float radius
        {
            get => Native(localRadius);
            set => Resize(ref localRadius, value);
        }
        public float height
        {
            get => Native(length);
            set => Resize(ref length, value);
        }
        public float skinWidth => Native(0f);
        public Vector3 velocity => Native(speed);
        public CollisionFlags collisionFlags => Native(touched);

        /// <summary>True only if the last move pressed into the ground.</summary>
        public bool isGrounded => (collisionFlags & CollisionFlags.Below) != 0;

        public CollisionFlags Move(Vector3 motion)
        {
            if (!Native(live))
                Log.Write(LogType.Error, "CharacterController.Move called on inactive controller", this);
            if (!live || !Log.RequireFinite(motion, this))
                return CollisionFlags.None;
            var start = shape.Centre;
            touched = CollisionFlags.None;
            int steps = Mathf.Clamp(Mathf.CeilToInt(2 * motion.magnitude / shape.Radius), 1, 1000);
            for (int i = 0; i < steps && live; i++)
                Slide(motion / steps);
            speed =
                Time.deltaTime > 0
                    ? (shape.Centre - start) / (Time.InFixedStep ? Time.Step : Time.Delta)
                    : Vector3.zero;
            owner.pose.Position += shape.Centre - owner.pose.ToWorld(middle);
            owner.pose.MarkMoved();
            return touched;
        }

        internal override (Vector3, float) Measure(Vector3 scale) => Capsule(localRadius, length, scale);

        internal override void Activate()
        {
            base.Activate();
            Simulation.Controllers.Add(this);
        }

        void Slide(Vector3 motion)
        {
            MoveTo(shape.Centre + motion, Quaternion.identity);
            foreach (var other in BroadPhase.Query(box, near))
            {
                if (
                    !live
                    || other.trigger
                    || other.owner.pose.Top == owner.pose
                    || !Simulation.Meet(this, other)
                )
                    continue;
                float depth = shape.Penetration(other.shape, out var normal);
                if (depth <= 1e-6f)
                    continue;
                MoveTo(shape.Centre + normal * depth, Quaternion.identity);
                touched |=
                    normal.y > 0.7f ? CollisionFlags.Below
                    : normal.y < -0.7f ? CollisionFlags.Above
                    : CollisionFlags.Sides;
                (hit.controller, hit.collider, hit.normal, hit.point) = (
                    this,
                    other,
                    normal,
                    other.shape.Nearest(shape.Centre)
                );
                Scripts.Broadcast(owner, Message.OnControllerColliderHit, hit);
            }
        }
    }
}
