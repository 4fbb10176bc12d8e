using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Hands everything to the game's own <see cref="INpcMotor"/>, apart from the facing in 2D.</summary>
    sealed class GameMotor : Motor
    {
        readonly INpcMotor motor;

        /// <summary>Reported in place of the motor's until the end of the first tick after a load.</summary>
        Vector3? loadedVelocity;

        public GameMotor(Npc npc, INpcMotor motor)
            : base(npc, (Object)motor) => this.motor = motor;

        public override bool IsGrounded => motor.IsGrounded;

        public override void Read()
        {
            motor.GetPose(out Position, out Rotation, out Velocity);
            Velocity = loadedVelocity ?? Velocity;
            if (Npc.Facing != null)
                (Rotation, Velocity.z) = (Npc.Facing.Read(), 0);
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            Flying = flying;
            motor.Move(velocity, flying, dt);
        }

        public override void Turn(in Quaternion rotation)
        {
            if (Npc.Facing != null)
                Npc.Facing.Turn(rotation);
            else
                motor.Turn(rotation);
        }

        public override void AddImpulse(Vector3 velocity) => motor.AddImpulse(velocity);

        public override void Teleport(Vector3 position) => motor.Teleport(position);

        /// <summary>
        /// Only the vertical part is passed on. Steering sets the rest anew in each tick, and a motor may add an
        /// impulse to its steering, which would double its speed.
        /// </summary>
        public override void SetVelocity(Vector3 velocity)
        {
            motor.GetPose(out Position, out Rotation, out Vector3 current);
            Rotation = Npc.Facing?.Rotation ?? Rotation;
            if (velocity.y != current.y && !Flying && Npc.Space != SpaceKind.TopDown)
                motor.AddImpulse(Vector3.up * (velocity.y - current.y));
            loadedVelocity = Velocity = velocity;
            NeedsEndTick = true;
        }

        public override void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt)
        {
            motor.Move((Flying ? step : Npc.Space.Flatten(step)) / dt, Flying, dt);
            if (!IsTurn(turn))
                return;
            motor.GetPose(out _, out Quaternion rotation, out _);
            Turn((turn * (Npc.Facing?.Rotation ?? rotation)).normalized);
        }

        public override void EndRootMotion() => Stop();

        public override void EndTick(float dt) => (loadedVelocity, NeedsEndTick) = (null, false);
    }
}
