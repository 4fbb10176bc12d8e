using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>Steers and pushes a NavMeshAgent along the navmesh. Paths are the <see cref="Navigator"/>'s.</summary>
    sealed class AgentMotor : TransformMotor
    {
        const float LeastSpeedToTurn = 0.05f;

        readonly NavMeshAgent agent;

        /// <summary>What the last step added, which the agent leaves out of its own velocity.</summary>
        Vector3 steppedVelocity;

        /// <summary>Whether <see cref="Motor.Velocity"/> is still the one that a load gave it.</summary>
        bool hasLoadedVelocity;

        public AgentMotor(Npc npc, NavMeshAgent agent, RigidbodyLink secondary)
            : base(npc, agent, secondary) => this.agent = agent;

        public override bool IsGrounded =>
            Is2D || (!IsCrossing && agent.isOnNavMesh && !agent.isOnOffMeshLink);

        public override Vector3 ObservedVelocity =>
            (Npc.IsSkippingTicks || Npc.IsWaiting) && !IsMeasured && agent != null
                ? agent.velocity + steppedVelocity
                : Velocity;

        public override bool OwnsTransform =>
            base.OwnsTransform && agent.enabled && (agent.updatePosition || IsCrossing);

        /// <summary>Whether the agent alone moves the Transform, so that <see cref="Motor.EndTick"/> would do nothing.</summary>
        public bool IsLeftToAgent =>
            !Is2D
            && !IsMeasured
            && !hasLoadedVelocity
            && !HasSecondary
            && !IsPushed
            && Same(steppedVelocity, default);

        protected override bool IsMovingByItself =>
            IsMeasured ? base.IsMovingByItself : Is2D && Npc.Navigator.HasGoal;

        /// <summary>If so, the agent cannot turn its Transform, and each tick does that for it.</summary>
        bool Is2D => Npc.Facing != null;

        bool IsCrossing => Npc.Navigator?.IsCrossing == true;

        /// <summary>Whether something other than the agent moves the Transform.</summary>
        bool IsMeasured => Driver != Driver.Script || Npc.Navigator?.IsOnLink == true;

        public override void Read()
        {
            base.Read();
            // An agent moves once a frame, so measuring it from tick to tick would jitter.
            if (!IsMeasured && !hasLoadedVelocity)
            {
                Velocity = agent.velocity;
                if (!Same(steppedVelocity, default))
                    Velocity += steppedVelocity;
            }
            if (Is2D)
                Velocity.z = 0;
        }

        public override void AddImpulse(Vector3 velocity)
        {
            if (!IsCrossing)
                base.AddImpulse(velocity);
        }

        public override void SetVelocity(Vector3 velocity)
        {
            base.SetVelocity(velocity);
            hasLoadedVelocity = true;
            Npc.Navigator?.SetVelocity(velocity);
        }

        public override void Teleport(Vector3 position)
        {
            if (agent.enabled && agent.Warp(position))
                TakeTeleport(Transform.position);
            else
                base.Teleport(position);
        }

        public override void Stop()
        {
            base.Stop();
            if (agent.isOnNavMesh)
                agent.velocity = Vector3.zero;
        }

        protected override void Step(Vector3 step, float dt)
        {
            steppedVelocity = default;
            hasLoadedVelocity = false;
            if (Is2D)
                FaceTheWay(dt);
            if (Same(step, default) || Npc.Navigator?.IsOnLink == true || !agent.isOnNavMesh)
                return;
            Vector3 before = agent.nextPosition;
            Npc.BeginMove();
            agent.Move(Is2D ? Navigator.OffVertical(step, 0) : step);
            steppedVelocity = (agent.nextPosition - before) / dt;
        }

        protected override void Shift(Vector3 step)
        {
            if (agent.isOnNavMesh && agent.updatePosition && !agent.isOnOffMeshLink)
                agent.Move(step);
            else
                base.Shift(step);
        }

        void FaceTheWay(float dt)
        {
            if (Driver != Driver.Script || Npc.Navigator.IsTurnedByScript)
                return;
            Vector2 way = agent.velocity;
            if (way.sqrMagnitude > LeastSpeedToTurn * LeastSpeedToTurn)
                Turn(Npc.Facing.Toward(way, agent.angularSpeed * dt));
        }
    }
}
