using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Steps a Transform in the XY plane. In side view it lets a walker fall, and keeps it out of walls.</summary>
    class TransformMotor2D : TransformMotor
    {
        /// <summary>Null in top-down.</summary>
        readonly Fall fall;
        bool isSteered;

        /// <summary>Whether the last step was in the air, and has yet to be reported.</summary>
        bool hasFallen;

        public TransformMotor2D(Npc npc, Object component)
            : base(npc, component)
        {
            fall = npc.Space == SpaceKind.SideView ? new Fall(npc) : null;
            Flying = npc.IsFlier;
        }

        public override bool IsGrounded => fall == null || fall.IsGrounded(Position, Velocity);

        // The ground may go from under it at any time.
        protected override bool IsMovingByItself => Falls || base.IsMovingByItself;

        /// <summary>Whether y is left to gravity.</summary>
        protected bool IsWalker => fall != null && !Flying;

        bool Falls => IsWalker && Driver != Driver.Game;

        public override void Read()
        {
            base.Read();
            AddFallToVelocity();
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            isSteered = true;
            base.Move(velocity, flying, dt);
        }

        public override void AddImpulse(Vector3 velocity)
        {
            if (IsWalker)
                (fall.Speed, velocity.y) = (fall.Speed + velocity.y, 0);
            base.AddImpulse(velocity);
        }

        public override void Launch(float speed)
        {
            if (fall != null)
                fall.Speed = speed;
        }

        public override void Teleport(Vector3 position)
        {
            base.Teleport(position);
            fall?.Reset();
        }

        public override void SetVelocity(Vector3 velocity)
        {
            base.SetVelocity(velocity);
            hasFallen = false;
            if (!IsWalker)
                return;
            fall.Reset();
            // A step of no length finds the ground, so that a body which was saved on a slope walks on as it did.
            if (IsGrounded)
                fall.Step(Position, 0, 0);
            else
                fall.Speed = velocity.y;
        }

        /// <summary>Call it once the velocity has been measured.</summary>
        protected void AddFallToVelocity()
        {
            if (hasFallen)
                Velocity.y = fall.Speed;
            (Velocity.z, hasFallen) = (0, false);
        }

        protected sealed override void Step(Vector3 step, float dt)
        {
            step.z = 0;
            if (Falls)
            {
                step = fall.Step(Position, step.x + (isSteered ? 0 : fall.GroundSpeed * dt), dt);
                hasFallen = !fall.HasLanded;
            }
            else
                fall?.Reset();
            isSteered = false;
            if (!Same(step, default))
                StepBy(step);
        }

        protected virtual void StepBy(Vector3 step)
        {
            Npc.BeginMove();
            Shift(step);
        }
    }
}
