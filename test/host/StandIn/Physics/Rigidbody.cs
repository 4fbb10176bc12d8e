using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public enum ForceMode
    {
        Force = 0,
        Impulse = 1,
        VelocityChange = 2,
        Acceleration = 5,
    }

    public enum RigidbodyInterpolation
    {
        None,
        Interpolate,
        Extrapolate,
    }

    [Flags]
    public enum RigidbodyConstraints
    {
        None = 0,
        FreezePositionX = 2,
        FreezePositionY = 4,
        FreezePositionZ = 8,
        FreezePosition = 14,
        FreezeRotationX = 16,
        FreezeRotationY = 32,
        FreezeRotationZ = 64,
        FreezeRotation = 112,
        FreezeAll = 126,
    }

    /// <summary>Has no bounce, and friction only spins it. Interpolated, it ignores a write to its Transform that Physics.SyncTransforms does not follow.</summary>
    public class Rigidbody : Component
    {
        internal readonly List<Collider> colliders = new List<Collider>();
        internal Vector3 place,
            speed,
            spin;
        internal Quaternion facing = Quaternion.identity;

        [SerializeField]
        internal bool kinematic;

        [SerializeField]
        bool falls = true;

        [SerializeField]
        float kilograms = 1;

        [SerializeField]
        float spinDamping = 0.05f;

        [SerializeField]
        RigidbodyInterpolation smoothing;

        [SerializeField]
        RigidbodyConstraints frozen;
        Vector3 lastPlace,
            kick;
        Quaternion lastFacing;
        Vector3? nextPlace;
        Quaternion? nextFacing;

#if UNITY_6000_0_OR_NEWER
        public Vector3 linearVelocity
        {
            get => Native(speed);
            set => SetMotion(ref speed, value);
        }

        [Obsolete("Use Rigidbody.linearVelocity.")]
#endif
        public Vector3 velocity
        {
            get => Native(speed);
            set => SetMotion(ref speed, value);
        }
        public Vector3 angularVelocity
        {
            get => Native(spin);
            set => SetMotion(ref spin, value);
        }
#if UNITY_6000_0_OR_NEWER
        public float angularDamping
#else
        public float angularDrag
#endif
        {
            get => Native(spinDamping);
            set => spinDamping = Native(value);
        }

        /// <summary>The stand-in's bodies have none.</summary>
#if UNITY_6000_0_OR_NEWER
        public float linearDamping => Native(0f);
#else
        public float drag => Native(0f);
#endif
        public Vector3 position
        {
            get => Native(place);
            set
            {
                if (Log.RequireFinite(Native(value), this))
                    Shift((lastPlace = value) - place);
            }
        }
        public Quaternion rotation
        {
            get => Native(facing);
            set
            {
                if (Accepts(value))
                {
                    lastFacing = facing = value;
                    Shift(Vector3.zero);
                }
            }
        }
        public bool isKinematic
        {
            get => Native(kinematic);
            set
            {
                kinematic = Native(value);
                if (value)
                    speed = spin = Vector3.zero;
            }
        }
        public bool useGravity
        {
            get => Native(falls);
            set => falls = Native(value);
        }
        public float mass
        {
            get => Native(kilograms);
            set => kilograms = Native(value);
        }
        public RigidbodyInterpolation interpolation
        {
            get => Native(smoothing);
            set => smoothing = Native(value);
        }
        public RigidbodyConstraints constraints
        {
            get => Native(frozen);
            set => frozen = Native(value);
        }
        public bool freezeRotation
        {
            get => (constraints & RigidbodyConstraints.FreezeRotation) == RigidbodyConstraints.FreezeRotation;
            set =>
                frozen = Native(value)
                    ? frozen | RigidbodyConstraints.FreezeRotation
                    : frozen & ~RigidbodyConstraints.FreezeRotation;
        }

        public void MovePosition(Vector3 position)
        {
            if (!Log.RequireFinite(Native(position), this))
                return;
            if (kinematic)
                nextPlace = position;
            else
                Shift(position - place);
        }

        public void MoveRotation(Quaternion rot)
        {
            if (!Accepts(rot))
                return;
            if (kinematic)
                nextFacing = rot;
            else
                facing = rot;
        }

        /// <summary>Shows in the velocity only after the next step.</summary>
        public void AddForce(Vector3 force, ForceMode mode = ForceMode.Force)
        {
            if (!Log.RequireFinite(Native(force), this) || kinematic)
                return;
            bool lasts = mode == ForceMode.Force || mode == ForceMode.Acceleration,
                weighed = mode == ForceMode.Force || mode == ForceMode.Impulse;
            kick += force * (lasts ? Time.Step : 1) / (weighed ? kilograms : 1);
        }

        internal override void Activate()
        {
            Simulation.Bodies.Add(this);
            SyncPose();
            Collider.Reattach(owner);
        }

        internal override void Deactivate()
        {
            speed = spin = kick = Vector3.zero;
            Collider.Reattach(owner);
        }

        internal override void SyncPose()
        {
            lastPlace = place = owner.pose.Position;
            lastFacing = facing = owner.pose.Rotation;
        }

        internal void Integrate(float dt)
        {
            (lastPlace, lastFacing) = (place, facing);
            if (kinematic)
            {
                place = nextPlace ?? place;
                facing = nextFacing ?? facing;
                speed = (place - lastPlace) / dt;
            }
            else
            {
                speed = Free(speed + kick + (falls ? Simulation.Gravity * dt : Vector3.zero));
                place += speed * dt;
                if (spin != Vector3.zero)
                {
                    spin = Unfrozen(spin, (int)frozen >> 3) * Mathf.Max(0, 1 - spinDamping * dt);
                    facing = Quaternion.About(spin.normalized, spin.magnitude * dt * Mathf.Rad2Deg) * facing;
                }
            }
            (kick, nextPlace, nextFacing) = (Vector3.zero, null, null);
            Shift(Vector3.zero);
        }

        internal void Shift(Vector3 by)
        {
            place += by;
            foreach (var collider in colliders)
                collider.FollowBody();
        }

        internal Vector3 Free(Vector3 motion) => Unfrozen(motion, (int)frozen);

        internal void ShowStep()
        {
            if (smoothing == RigidbodyInterpolation.None)
                (owner.pose.Position, owner.pose.Rotation) = (place, facing);
        }

        internal void ShowBetweenSteps(float fraction)
        {
            if (smoothing == RigidbodyInterpolation.None)
                return;
            owner.pose.Position = Vector3.Lerp(lastPlace, place, fraction);
            owner.pose.Rotation = Quaternion.Arc(lastFacing, facing, Mathf.Clamp01(fraction));
            owner.pose.unsynced = false;
        }

        static Vector3 Unfrozen(Vector3 motion, int bits) =>
            new Vector3(
                (bits & 2) == 0 ? motion.x : 0,
                (bits & 4) == 0 ? motion.y : 0,
                (bits & 8) == 0 ? motion.z : 0
            );

        void SetMotion(ref Vector3 field, Vector3 value)
        {
            if (!Log.RequireFinite(Native(value), this))
                return;
            if (!kinematic)
                field = value;
#if UNITY_2022_1_OR_NEWER
            else
                Log.Write(
                    LogType.Warning,
                    "Setting the velocity of a kinematic body is not supported.",
                    this
                );
#endif
        }

        bool Accepts(Quaternion value)
        {
            bool unit = Mathf.Abs(Quaternion.Dot(value, Native(value)) - 1) < 0.01f;
            if (!unit)
                Log.Write(LogType.Error, "Rotation quaternions must be unit length.", this);
            return unit;
        }
    }
}
