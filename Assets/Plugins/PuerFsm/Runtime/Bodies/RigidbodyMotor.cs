using System.Runtime.CompilerServices;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Sets a dynamic body's velocity, and steps a kinematic one. The game may switch between them.</summary>
    sealed class RigidbodyMotor : TransformMotor
    {
        readonly Rigidbody body;

        // MovePosition and MoveRotation show only after the next physics step, and an NPC that ticks in Update
        // may tick several times before it. Until then the pose that was asked for stands in for the body's.
        int movedInStep = -1;
        int turnedInStep = -1;
        Vector3 bodyPosition;
        Vector3 wantedPosition;

        public RigidbodyMotor(Npc npc, Rigidbody body)
            : base(npc, body)
        {
            this.body = body;
            IsKinematic = body.isKinematic;
        }

        bool IsKinematic
        {
            get => NeedsEndTick;
            set => NeedsEndTick = value;
        }

#if UNITY_6000_0_OR_NEWER
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Vector3 VelocityOf(Rigidbody body) => body.linearVelocity;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void WriteVelocity() => body.linearVelocity = Velocity;
#else
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Vector3 VelocityOf(Rigidbody body) => body.velocity;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        void WriteVelocity() => body.velocity = Velocity;
#endif

        public override void Read()
        {
            int step = Npc.Session.FixedSteps;
            Position = body.position;
            if (turnedInStep != step)
                Rotation = body.rotation;
            if (!IsKinematic || !(IsKinematic = body.isKinematic))
            {
                Velocity = VelocityOf(body);
                return;
            }
            bool unmoved = Same(Position, bodyPosition);
            bodyPosition = Position;
            if (movedInStep == step && unmoved)
                Position = wantedPosition;
            else
                movedInStep = -1;
            MeasureVelocity();
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            if (!IsKinematic)
            {
                Flying = flying;
                float y = flying ? velocity.y : Velocity.y;
                if (velocity.x == Velocity.x && velocity.z == Velocity.z && y == Velocity.y)
                    return;
                // A body that was made kinematic stands still, so isKinematic, an engine call, is read only then.
                if (!Same(Velocity, default) || !(IsKinematic = body.isKinematic))
                {
                    Velocity.x = velocity.x;
                    Velocity.y = y;
                    Velocity.z = velocity.z;
                    WriteVelocity();
                    return;
                }
                bodyPosition = Position;
            }
            base.Move(velocity, flying, dt);
        }

        public override void Turn(in Quaternion rotation)
        {
            if (Same(rotation, Rotation))
                return;
            Rotation = rotation;
            body.MoveRotation(rotation);
            turnedInStep = Npc.Session.FixedSteps;
        }

        public override void AddImpulse(Vector3 velocity)
        {
            if (IsKinematic = body.isKinematic)
                base.AddImpulse(velocity);
            else
                body.AddForce(velocity, ForceMode.VelocityChange);
        }

        public override void Teleport(Vector3 position)
        {
            base.Teleport(position);
            body.position = bodyPosition = position;
            // A move that is still waiting would take the body back.
            if (movedInStep == Npc.Session.FixedSteps)
                body.MovePosition(wantedPosition = position);
        }

        public override void SetVelocity(Vector3 velocity)
        {
            base.SetVelocity(velocity);
            if (!(IsKinematic = body.isKinematic))
                WriteVelocity();
        }

        public override bool TryIdle() => !IsKinematic || base.TryIdle();

        public override void Stop()
        {
            base.Stop();
            Move(Vector3.zero, Flying, 0);
        }

        protected override void Step(Vector3 step, float dt)
        {
            if (Same(step, default))
                return;
            body.MovePosition(wantedPosition = Position + step);
            movedInStep = Npc.Session.FixedSteps;
        }
    }
}
