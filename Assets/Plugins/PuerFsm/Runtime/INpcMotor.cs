using UnityEngine;

namespace PuerFsm
{
    /// <summary>
    /// The game's own way to move an NPC. A component that implements it, on the NPC's GameObject, is used
    /// in place of the Rigidbody, CharacterController or Transform. All is in world space, metres and seconds.
    /// In 2D the host shows the facing itself, so it ignores the motor's rotation and never calls <see cref="Turn"/>.
    /// </summary>
    public interface INpcMotor
    {
        /// <summary>Whether it stands on something. Read only when a state asks.</summary>
        bool IsGrounded { get; }

        /// <summary>Reports where the body is, before each tick.</summary>
        void GetPose(out Vector3 position, out Quaternion rotation, out Vector3 velocity);

        /// <summary>
        /// Moves for one tick; not called in a tick in which no state steers. Unless <paramref name="flying"/>,
        /// it is along the ground, and falling is up to the motor. An NPC that fails gets one call with zero. During root
        /// motion it is called for each update of the Animator, and with zero at the end.
        /// </summary>
        void Move(Vector3 velocity, bool flying, float deltaTime);

        /// <summary>Takes this rotation now. The script has already limited the rate of turn.</summary>
        void Turn(Quaternion rotation);

        /// <summary>Adds to the velocity, whatever the mass. In side view, a jump comes as an impulse too.</summary>
        void AddImpulse(Vector3 velocity);

        /// <summary>Jumps to a position without passing through what lies between.</summary>
        void Teleport(Vector3 position);
    }
}
