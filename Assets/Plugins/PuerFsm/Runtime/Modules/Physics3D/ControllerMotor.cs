#if PUERFSM_PHYSICS_3D
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Moves a CharacterController, and gives it the gravity that it lacks.</summary>
    sealed class ControllerMotor : TransformMotor
    {
        const float SupportGap = 0.02f;

        readonly CharacterController controller;
        float verticalSpeed;

        /// <summary>Whether the controller's isGrounded is from before a teleport.</summary>
        bool isGroundedStale;

        /// <summary>Where physics is known to have the controller.</summary>
        Vector3 syncedPosition;

        public ControllerMotor(Npc npc, CharacterController controller, RigidbodyLink secondary)
            : base(npc, controller, secondary) => this.controller = controller;

        public override bool IsGrounded => HasLanded || (verticalSpeed <= 0 && base.IsGrounded);

        public override bool OwnsTransform => base.OwnsTransform && controller.enabled;

        public override bool MovesFromPhysicsPose => true;

        protected override bool IsMovingByItself => verticalSpeed != 0 || base.IsMovingByItself;

        bool HasLanded => !isGroundedStale && controller.isGrounded;

        public override void AddImpulse(Vector3 velocity)
        {
            if (!Flying)
            {
                verticalSpeed += velocity.y;
                velocity.y = 0;
            }
            base.AddImpulse(velocity);
        }

        public override void Teleport(Vector3 position)
        {
            // An enabled controller would start its next move from where it was.
            bool wasEnabled = controller.enabled;
            controller.enabled = false;
            base.Teleport(position);
            controller.enabled = wasEnabled;
            syncedPosition = position;
            verticalSpeed = 0;
            isGroundedStale = true;
        }

        public override void SetVelocity(Vector3 velocity)
        {
            base.SetVelocity(velocity);
            // Walking up a slope or a step is no jump.
            verticalSpeed = velocity.y > 0 && IsSupported() ? 0 : velocity.y;
        }

        protected override void Step(Vector3 step, float dt)
        {
            bool steered = !Same(step, default);
            bool falls = !Flying && Driver == Driver.Script;
            bool standing = falls && verticalSpeed <= 0 && HasLanded;
            if (!falls || standing)
                verticalSpeed = 0;
            // isGrounded is as old as the last move, and the floor may have gone since.
            if (!(steered || (falls && !(standing && base.IsGrounded))) || !controller.enabled)
                return;
            if (falls)
            {
                verticalSpeed += Physics.gravity.y * dt;
                step.y += verticalSpeed * dt;
            }
            Npc.BeginMove();
            if ((MoveController(step) & CollisionFlags.Above) != 0 && verticalSpeed > 0)
                verticalSpeed = 0;
        }

        protected override void Shift(Vector3 step)
        {
            if (controller.enabled)
                MoveController(step);
            else
                base.Shift(step);
        }

        CollisionFlags MoveController(Vector3 step)
        {
            // A move starts from where physics has the controller, which would undo the game's or a parent's move.
            if (!Same(Transform.position, syncedPosition))
                Physics.SyncTransforms();
            isGroundedStale = false;
            CollisionFlags touched = controller.Move(step);
            syncedPosition = Transform.position;
            return touched;
        }

        /// <summary>Whether any of its round base rests on something. After a teleport, isGrounded does not say.</summary>
        bool IsSupported()
        {
            Bounds box = controller.bounds;
            float reach = Mathf.Max(0, box.extents.y - box.extents.x) + SupportGap;
            var down = new PhysicsCast(
                box.center,
                Vector3.down,
                reach,
                box.extents.x + controller.skinWidth,
                ~0
            );
            return Npc.Physics.Cast(Npc, down, out _);
        }
    }
}
#endif
