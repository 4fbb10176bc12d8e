using System.Runtime.CompilerServices;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Reads and moves one kind of body.</summary>
    abstract class Motor
    {
        /// <summary>The component that it works through, which the game may destroy.</summary>
        public readonly Object Component;

        // The pose as Read found it, and as this tick's commands have changed it since. In 2D, the rotation is a facing.
        public Vector3 Position;
        public Quaternion Rotation;
        public Vector3 Velocity;

        /// <summary>Whether each tick must end with <see cref="EndTick"/>.</summary>
        public bool NeedsEndTick;
        public Driver Driver;
        protected readonly Npc Npc;

        /// <summary>Whether the last Move was a flying one.</summary>
        protected bool Flying;

        protected Motor(Npc npc, Object component)
        {
            Npc = npc;
            Component = component;
        }

        public abstract bool IsGrounded { get; }

        /// <summary>Whether the game's own moves of it start from where physics has it, and not from its Transform.</summary>
        public virtual bool MovesFromPhysicsPose => false;

        /// <summary>
        /// The velocity that other NPCs see. It must be right while the body is idle and not being read.
        /// </summary>
        public virtual Vector3 ObservedVelocity => Velocity;

        public abstract void Read();

        public abstract void Move(in Vector3 velocity, bool flying, float dt);

        public abstract void Turn(in Quaternion rotation);

        public abstract void AddImpulse(Vector3 velocity);

        /// <summary>Sets the vertical velocity, in side view.</summary>
        public virtual void Launch(float speed) => AddImpulse(Vector3.up * (speed - Velocity.y));

        public abstract void Teleport(Vector3 position);

        /// <summary>Gives the body the velocity that it was saved with. The next <see cref="Read"/> reports it.</summary>
        public abstract void SetVelocity(Vector3 velocity);

        /// <summary>Applies one update of the Animator, between ticks. Both changes are in world space.</summary>
        public abstract void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt);

        /// <summary>Takes away any velocity that root motion has left.</summary>
        public virtual void EndRootMotion() { }

        /// <summary>Puts back the settings that it has changed.</summary>
        public virtual void Release() { }

        public virtual void EndTick(float dt) { }

        /// <summary>
        /// Returns true if the body is idle: it needs no <see cref="Read"/> and <see cref="EndTick"/> while
        /// it gets no commands.
        /// </summary>
        public virtual bool TryIdle() => Same(Velocity, default);

        public virtual void Stop() => Move(Vector3.zero, Flying, 0);

        /// <summary>A point and a direction that turn with the body, and do not scale with it.</summary>
        public void ToWorld(
            in Vector3 point,
            in Vector3 direction,
            out Vector3 worldPoint,
            out Vector3 worldDirection
        )
        {
            Rotate(Rotation, direction, out worldDirection);
            Rotate(Rotation, point, out worldPoint);
            worldPoint.x += Position.x;
            worldPoint.y += Position.y;
            worldPoint.z += Position.z;
        }

        // Unity's operators pass and return their structs by value, which costs Mono more than the arithmetic.
        static void Rotate(in Quaternion q, in Vector3 v, out Vector3 turned)
        {
            float x = 2 * (q.y * v.z - q.z * v.y),
                y = 2 * (q.z * v.x - q.x * v.z),
                z = 2 * (q.x * v.y - q.y * v.x);
            turned.x = v.x + q.w * x + (q.y * z - q.z * y);
            turned.y = v.y + q.w * y + (q.z * x - q.x * z);
            turned.z = v.z + q.w * z + (q.x * y - q.y * x);
        }

        protected static bool IsTurn(in Quaternion turn) => turn.x != 0 || turn.y != 0 || turn.z != 0;

        // Unity's == is approximate, and would ignore very slow turns and speeds.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected static bool Same(in Vector3 a, in Vector3 b) => a.x == b.x && a.y == b.y && a.z == b.z;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        protected static bool Same(in Quaternion a, in Quaternion b) =>
            a.y == b.y && a.w == b.w && a.x == b.x && a.z == b.z;
    }
}
