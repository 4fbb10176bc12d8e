using PuerFsm.Hosting;
using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// A body without dynamics: one step at the end of each tick, from the last Move and what is left of
    /// any impulse. Its velocity is measured, so it also shows root motion and walls.
    /// </summary>
    class TransformMotor : Motor
    {
        const float PushDeceleration = 20;
        const float GroundGap = 0.1f;

        protected readonly Transform Transform;

        /// <summary>Null unless an agent or a controller has a Rigidbody beside it.</summary>
        readonly SecondaryRigidbody secondary;
        int secondaryTurnedInStep = -1;
        Vector3 steering;
        Vector3 push;
        Vector3 tickStart;

        /// <summary>How long the last tick was, until the next reading has used it.</summary>
        float tickLength;
        bool stepped;
        Component ownCollider;

        public TransformMotor(Npc npc, Object component, RigidbodyLink secondary = null)
            : base(npc, component)
        {
            Transform = npc.Transform;
            this.secondary = secondary is null ? null : new SecondaryRigidbody(secondary);
            NeedsEndTick = true;
        }

        public override bool IsGrounded
        {
            get
            {
                if (ownCollider == null && Npc.Physics.SolidCollidersOf(Transform) is { Count: > 0 } solids)
                    ownCollider = solids.Items[0];
                Bounds box =
                    ownCollider != null
                        ? Npc.Physics.BoundsOf(ownCollider)
                        : new Bounds(Position, Vector3.zero);
                float reach = box.extents.y + 2 * GroundGap;
                var down = new PhysicsCast(box.center + Vector3.up * GroundGap, Vector3.down, reach, 0, ~0);
                return Npc.Physics.Cast(Npc, down, out _);
            }
        }

        /// <summary>Whether it is this motor that moves the Transform, rather than the game or physics.</summary>
        public virtual bool OwnsTransform => !Npc.HasStopped;

        /// <summary>Whether it moves without being told to, in a way that this motor must follow.</summary>
        protected virtual bool IsMovingByItself => !Same(Velocity, default);

        protected bool IsPushed => !Same(push, default);

        protected bool HasSecondary => secondary != null;

        bool GoesThroughSecondary =>
            secondary != null && secondary.IsInterpolated && secondary.Body.Component != null;

        public override void Read()
        {
            secondary?.Update(this);
            if (GoesThroughSecondary)
                ReadSecondary();
            else
                ReadTransform();
            if (Npc.Facing != null)
                Rotation = Npc.Facing.Read();
            MeasureVelocity();
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            steering = velocity;
            Flying = flying;
        }

        public override void Turn(in Quaternion rotation)
        {
            if (Same(rotation, Rotation))
                return;
            if (Npc.Facing != null)
            {
                Npc.Facing.Turn(rotation);
                Rotation = Npc.Facing.Rotation;
                return;
            }
            Rotation = rotation;
            if (GoesThroughSecondary)
            {
                secondary.Body.MoveRotation(rotation);
                secondaryTurnedInStep = Npc.Session.FixedSteps;
                return;
            }
            Npc.BeginMove();
            Transform.rotation = rotation;
        }

        public override void AddImpulse(Vector3 velocity) => push += velocity;

        public override void Teleport(Vector3 position)
        {
            Transform.position = position;
            TakeTeleport(position);
        }

        public override void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt)
        {
            Npc.BeginMove();
            if (!Same(step, default))
                Shift(step);
            if (!IsTurn(turn))
                return;
            if (Npc.Facing != null)
                Rotation = Npc.Facing.Read();
            else if (GoesThroughSecondary)
                ReadSecondary();
            else
                Rotation = Transform.rotation;
            Turn((turn * Rotation).normalized);
        }

        public override void Release() => secondary?.Release();

        public override void SetVelocity(Vector3 velocity) => (Velocity, tickLength) = (velocity, 0);

        public override void Stop() => steering = push = Vector3.zero;

        public override void EndTick(float dt)
        {
            var step = new Vector3(
                (steering.x + push.x) * dt,
                (steering.y + push.y) * dt,
                (steering.z + push.z) * dt
            );
            steering = default;
            if (!Same(push, default))
                push = Vector3.MoveTowards(push, Vector3.zero, PushDeceleration * dt);
            tickStart = Position;
            tickLength = dt;
            stepped = !Same(step, default);
            if (dt > 0 && (!stepped || NpcValue.IsFinite(Position + step)))
                Step(step, dt);
        }

        public override bool TryIdle()
        {
            if (tickLength == 0 || stepped || IsMovingByItself)
                return false;
            // Otherwise, if the game moves the idle body, the whole distance would be measured as one tick's velocity.
            tickLength = 0;
            return true;
        }

        /// <summary>Call it once the Transform has been put here.</summary>
        protected void TakeTeleport(Vector3 position)
        {
            Position = position;
            if (GoesThroughSecondary)
                secondary.Body.Position = position;
        }

        protected void MeasureVelocity()
        {
            if (tickLength > 0)
            {
                Velocity.x = (Position.x - tickStart.x) / tickLength;
                Velocity.y = (Position.y - tickStart.y) / tickLength;
                Velocity.z = (Position.z - tickStart.z) / tickLength;
            }
            tickLength = 0;
        }

        /// <summary>Called in every tick in which time passes, also with a step of zero.</summary>
        protected virtual void Step(Vector3 step, float dt)
        {
            if (Same(step, default))
                return;
            Npc.BeginMove();
            Shift(step);
        }

        /// <summary>Moves the body from wherever it is now. A parent may have moved it since it was read.</summary>
        protected virtual void Shift(Vector3 step) => Transform.position += step;

        void ReadTransform()
        {
#if UNITY_2022_3_OR_NEWER
            Transform.GetPositionAndRotation(out Position, out Rotation);
#else
            Position = Transform.position;
            Rotation = Transform.rotation;
#endif
        }

        void ReadSecondary()
        {
            Position = secondary.Body.Position;
            // MoveRotation shows only after the next physics step.
            if (secondaryTurnedInStep != Npc.Session.FixedSteps)
                Rotation = secondary.Body.Rotation;
        }
    }
}
