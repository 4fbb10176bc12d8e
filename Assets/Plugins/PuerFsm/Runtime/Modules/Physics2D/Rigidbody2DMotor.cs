#if PUERFSM_PHYSICS_2D
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>
    /// Sets a dynamic body's velocity, and steps a kinematic one. The game may switch between them. A body that is static
    /// or not simulated is left where it is.
    /// </summary>
    sealed class Rigidbody2DMotor : TransformMotor2D
    {
        readonly Rigidbody2D body;
        readonly RigidbodyLink link;
        readonly bool maySpin;
        RigidbodyType2D type = RigidbodyType2D.Static;
        int teleportedInStep = -1;

        // MovePosition shows only after the next physics step, and an NPC that ticks in Update may tick several
        // times before it. Until then the position that was asked for stands in for the body's.
        int movedInStep = -1;
        Vector3 bodyPosition;
        Vector3 wantedPosition;

        // Unity adds an impulse to the velocity at once, where a Move before the next physics step would erase it.
        int pushedInStep = -1;
        Vector2 impulses;

        public Rigidbody2DMotor(Npc npc, RigidbodyLink link)
            : base(npc, link.Component)
        {
            (this.link, body) = (link, (Rigidbody2D)link.Component);
            ReadType();
            maySpin = link.IsFreeToRotate;
            if (maySpin)
                BumpRelay2D.Attach(npc);
            if (
                IsDynamic
                && npc.Space == SpaceKind.TopDown
                && (Physics2D.gravity * body.gravityScale) != Vector2.zero
            )
            {
                npc.Session.ConsoleLog.ErrorOnce(
                    npc,
                    "is top-down, but its Rigidbody2D has gravity, which pulls it down the screen. Set its Gravity Scale to 0."
                );
            }
        }

        bool IsDynamic => type == RigidbodyType2D.Dynamic;

        Vector2 PendingImpulses => pushedInStep == Npc.Session.FixedSteps ? impulses : default;

        public override void Read()
        {
            ReadPosition();
            Rotation = Npc.Facing.Read();
            if (IsDynamic)
                Velocity = Rigidbody2DLink.VelocityOf(body);
            else if (type == RigidbodyType2D.Kinematic)
            {
                MeasureVelocity();
                AddFallToVelocity();
            }
            else
                Velocity = default;
        }

        public override void Move(in Vector3 velocity, bool flying, float dt)
        {
            base.Move(IsDynamic ? default : velocity, flying, dt);
            if (!IsDynamic)
                return;
            EndSpin();
            Vector2 wanted = (Vector2)velocity + PendingImpulses;
            WriteVelocity(new Vector2(wanted.x, IsWalker ? Velocity.y : wanted.y));
        }

        public override void Turn(in Quaternion rotation)
        {
            EndSpin();
            base.Turn(rotation);
            if (teleportedInStep == Npc.Session.FixedSteps)
                Npc.Facing.ShowOnTransform();
        }

        public override void AddImpulse(Vector3 velocity)
        {
            if (IsDynamic)
            {
                (impulses, pushedInStep) = (PendingImpulses + (Vector2)velocity, Npc.Session.FixedSteps);
                WriteVelocity(Velocity + velocity);
            }
            else if (type == RigidbodyType2D.Kinematic)
                base.AddImpulse(velocity);
        }

        public override void Launch(float speed)
        {
            if (IsDynamic)
                WriteVelocity(new Vector2(Velocity.x, speed));
            else
                base.Launch(speed);
        }

        public override void Teleport(Vector3 position)
        {
            base.Teleport(position);
            Npc.Facing.ShowOnTransform();
            teleportedInStep = Npc.Session.FixedSteps;
            body.position = bodyPosition = position;
            // A move that is still waiting would take the body back.
            if (movedInStep == Npc.Session.FixedSteps)
                body.MovePosition(wantedPosition = position);
        }

        public override void SetVelocity(Vector3 velocity)
        {
            if (!IsDynamic)
            {
                base.SetVelocity(velocity);
                return;
            }
            pushedInStep = -1;
            WriteVelocity(velocity);
            EndSpin();
        }

        public override void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt)
        {
            Read();
            if (IsDynamic)
                WriteVelocity(new Vector2(step.x / dt, IsWalker && step.y == 0 ? Velocity.y : step.y / dt));
            else if (type == RigidbodyType2D.Kinematic)
                StepBy(step);
            if (IsTurn(turn))
                Turn((turn * Rotation).normalized);
        }

        public override void EndRootMotion() => Stop();

        public override bool TryIdle() => !NeedsEndTick || base.TryIdle();

        public override void Stop()
        {
            base.Stop();
            ReadType();
            if (!IsDynamic)
                return;
            (Velocity, pushedInStep) = (Rigidbody2DLink.VelocityOf(body), -1);
            Move(Vector3.zero, Flying, 0);
        }

        /// <summary>A body that is steered, or bumped, turns only as it is told to.</summary>
        public void EndSpin()
        {
            if (maySpin && IsDynamic && body != null && body.angularVelocity != 0)
                body.angularVelocity = 0;
        }

        protected override void StepBy(Vector3 step)
        {
            body.MovePosition(wantedPosition = Position + step);
            movedInStep = Npc.Session.FixedSteps;
        }

        void ReadType()
        {
            bool wasDynamic = IsDynamic;
            type = Rigidbody2DLink.TypeOf(body);
            // Unlike in 3D, a body that is made kinematic keeps its velocity, and nothing would ever slow it.
            if (wasDynamic && type == RigidbodyType2D.Kinematic && Driver == Driver.Script)
                Rigidbody2DLink.SetVelocity(body, Velocity = default);
            NeedsEndTick = type == RigidbodyType2D.Kinematic;
        }

        void ReadPosition()
        {
            ReadType();
            Position = link.Position;
            bool unmoved = Same(Position, bodyPosition);
            bodyPosition = Position;
            if (NeedsEndTick && movedInStep == Npc.Session.FixedSteps && unmoved)
                Position = wantedPosition;
            else
                movedInStep = -1;
        }

        // A write wakes a sleeping body, so the same velocity is not written again.
        void WriteVelocity(Vector2 velocity)
        {
            if (Same(velocity, Velocity))
                return;
            Velocity = velocity;
            Rigidbody2DLink.SetVelocity(body, velocity);
        }
    }
}
#endif
