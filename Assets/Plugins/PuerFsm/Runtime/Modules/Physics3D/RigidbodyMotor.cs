#if PUERFSM_PHYSICS_3D
using System.Runtime.CompilerServices;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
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

        /// <summary>Whether physics has turned the body, which is known without asking for its angular velocity.</summary>
        bool maySpin;

        public RigidbodyMotor(Npc npc, Rigidbody body)
            : base(npc, body)
        {
            this.body = body;
            IsKinematic = body.isKinematic;
            if (
                (body.constraints & RigidbodyConstraints.FreezeRotation)
                    != RigidbodyConstraints.FreezeRotation
                && !IsKinematic
            )
                BumpRelay.Attach(npc);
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
            ReadPose();
            if (IsKinematic)
                MeasureVelocity();
            else
                Velocity = VelocityOf(body);
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            if (!IsKinematic)
            {
                Flying = flying;
                EndSpin();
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
            EndSpin();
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
            if (IsKinematic = body.isKinematic)
                return;
            WriteVelocity();
            body.angularVelocity = Vector3.zero;
        }

        public override void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt)
        {
            IsKinematic = body.isKinematic;
            ReadPose();
            if (IsKinematic)
                Step(step, dt);
            else
            {
                bool falls = step.y == 0 && body.useGravity;
                Velocity = new Vector3(step.x / dt, falls ? VelocityOf(body).y : step.y / dt, step.z / dt);
                WriteVelocity();
            }
            Turn(IsTurn(turn) ? (turn * Rotation).normalized : Rotation);
        }

        public override void EndRootMotion()
        {
            if (body.isKinematic)
                return;
            Velocity = body.useGravity ? Vector3.up * VelocityOf(body).y : Vector3.zero;
            WriteVelocity();
        }

        /// <summary>A walker may still tip over, if the game has left it free to.</summary>
        public void EndSpinFromBump()
        {
            if (body == null || body.isKinematic)
                return;
            Vector3 spin = body.angularVelocity;
            Vector3 kept = Flying ? Vector3.zero : new Vector3(spin.x, 0, spin.z);
            if (!Same(spin, kept))
                body.angularVelocity = kept;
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

        void ReadPose()
        {
            int step = Npc.Session.FixedSteps;
            Position = body.position;
            if (turnedInStep != step)
            {
                Quaternion rotation = body.rotation;
                maySpin |= !IsKinematic && !Same(rotation, Rotation);
                Rotation = rotation;
            }
            if (!IsKinematic || !(IsKinematic = body.isKinematic))
                return;
            bool unmoved = Same(Position, bodyPosition);
            bodyPosition = Position;
            if (movedInStep == step && unmoved)
                Position = wantedPosition;
            else
                movedInStep = -1;
        }

        /// <summary>A body that is steered turns only as it is told to.</summary>
        void EndSpin()
        {
            if (maySpin && !body.isKinematic)
                body.angularVelocity = Vector3.zero;
            maySpin = false;
        }
    }
}
#endif
