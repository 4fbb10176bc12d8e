using System;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public enum RigidbodyType2D
    {
        Dynamic,
        Kinematic,
        Static,
    }

    public enum ForceMode2D
    {
        Force,
        Impulse,
    }

    public enum RigidbodyInterpolation2D
    {
        None,
        Interpolate,
        Extrapolate,
    }

    [Flags]
    public enum RigidbodyConstraints2D
    {
        None = 0,
        FreezePositionX = 1,
        FreezePositionY = 2,
        FreezeRotation = 4,
        FreezePosition = 3,
        FreezeAll = 7,
    }

    /// <summary>
    /// Has friction and no bounce. It has only the names that are not obsolete in each version. It writes its Transform
    /// after a step, and leaves its z alone.
    /// </summary>
    [DisallowMultipleComponent]
    public sealed partial class Rigidbody2D : Component
    {
        internal readonly List<Collider2D> colliders = new List<Collider2D>();
        internal Vector2 place,
            speed;
        internal float angle,
            spin;

        [SerializeField]
        internal RigidbodyType2D kind;

        [SerializeField]
        internal bool takesPart = true;

        [SerializeField]
        internal bool touchesAll;

        [SerializeField]
        float weight = 1;

        [SerializeField]
        float kilograms = 1;

        [SerializeField]
        float damping;

        [SerializeField]
        RigidbodyConstraints2D frozen;

        [SerializeField]
        RigidbodyInterpolation2D smoothing;
        Vector2? movingTo;
        float? turningTo;

        /// <summary>The pose before the last step, and the one that the Transform was given last.</summary>
        (Vector2 place, float angle) before,
            shown;
        Quaternion shownRotation;

        public RigidbodyType2D bodyType
        {
            get => Native(kind);
            set => (kind, speed) = (Native(value), value == RigidbodyType2D.Static ? default : speed);
        }
        public bool simulated
        {
            get => Native(takesPart);
            set => takesPart = Native(value);
        }
        public bool useFullKinematicContacts
        {
            get => Native(touchesAll);
            set => touchesAll = Native(value);
        }
        public float gravityScale
        {
            get => Native(weight);
            set => weight = Native(value);
        }
        public float mass
        {
            get => Native(kilograms);
            set => kilograms = Native(value);
        }
        public float angularVelocity
        {
            get => Native(spin);
            set => spin = Native(value);
        }
        public RigidbodyConstraints2D constraints
        {
            get => Native(frozen);
            set => frozen = Native(value);
        }
        public RigidbodyInterpolation2D interpolation
        {
            get => Native(smoothing);
            set => smoothing = Native(value);
        }
        public bool freezeRotation
        {
            get => Native(IsFrozen(RigidbodyConstraints2D.FreezeRotation));
            set =>
                constraints = value
                    ? frozen | RigidbodyConstraints2D.FreezeRotation
                    : frozen & ~RigidbodyConstraints2D.FreezeRotation;
        }
        public Vector2 position
        {
            get => Native(place);
            set => Put(Native(value), angle);
        }

        /// <summary>In degrees, anticlockwise. It is not kept within one turn.</summary>
        public float rotation
        {
            get => Native(angle);
            set => Put(place, Native(value));
        }

#if UNITY_6000_0_OR_NEWER
        public Vector2 linearVelocity
        {
            get => Native(speed);
            set => SetVelocity(value);
        }
        public float linearDamping
        {
            get => Native(damping);
            set => damping = Native(value);
        }
#else
        public Vector2 velocity
        {
            get => Native(speed);
            set => SetVelocity(value);
        }
        public float drag
        {
            get => Native(damping);
            set => damping = Native(value);
        }
        public bool isKinematic
        {
            get => bodyType == RigidbodyType2D.Kinematic;
            set => bodyType = value ? RigidbodyType2D.Kinematic : RigidbodyType2D.Dynamic;
        }
#endif

        internal bool IsDynamic => kind == RigidbodyType2D.Dynamic;
        internal float ShownAngle => shown.angle;

        /// <summary>Only the last call before a step counts. The body has no velocity from it afterwards.</summary>
        public void MovePosition(Vector2 position)
        {
            if (CanMove(nameof(MovePosition)) && Log.RequireFinite(position, this))
                movingTo = position;
        }

        /// <summary>Does nothing to a body whose rotation is frozen.</summary>
        public void MoveRotation(float angle)
        {
            if (CanMove(nameof(MoveRotation)))
                turningTo = angle;
        }

        /// <summary>Unlike in 3D, an impulse shows in the velocity at once, and there is no mode that ignores the mass.</summary>
        public void AddForce(Vector2 force, ForceMode2D mode = ForceMode2D.Force)
        {
            if (Native(IsDynamic))
                speed += force / kilograms * (mode == ForceMode2D.Impulse ? 1 : Time.Step);
        }

        internal override void Activate()
        {
            Simulation2D.Add(this);
            TakePose();
            Collider2D.Reattach(owner);
        }

        internal override void Deactivate()
        {
            (speed, spin, movingTo, turningTo) = (default, 0, null, null);
            Collider2D.Reattach(owner);
        }

        internal override void SyncPose()
        {
            if (
                Vector2.Distance(shown.place, owner.pose.Position) > 1e-5f
                || !shownRotation.Equals(owner.pose.Rotation)
            )
                TakePose();
        }

        internal void Accelerate(float dt)
        {
            before = (place, angle);
            if (IsDynamic && takesPart)
                speed = Free((speed + Simulation2D.Gravity * (weight * dt)) / (1 + damping * dt));
        }

        internal void Integrate(float dt)
        {
            if (takesPart)
            {
                if (!IsFrozen(RigidbodyConstraints2D.FreezeRotation))
                    angle = turningTo ?? angle + spin * dt;
                Shift(movingTo - place ?? speed * dt);
            }
            (movingTo, turningTo) = (null, null);
        }

        internal Vector2 Free(Vector2 change) =>
            new Vector2(
                IsFrozen(RigidbodyConstraints2D.FreezePositionX) ? 0 : change.x,
                IsFrozen(RigidbodyConstraints2D.FreezePositionY) ? 0 : change.y
            );

        internal void Shift(Vector2 distance)
        {
            place += Free(distance);
            foreach (var collider in colliders)
                collider.FollowBody();
        }

        internal void ShowStep() => Show(place, angle);

        internal void ShowBetweenSteps(float fraction)
        {
            if (smoothing != RigidbodyInterpolation2D.None)
                Show(
                    before.place + (place - before.place) * fraction,
                    Mathf.Lerp(before.angle, angle, fraction)
                );
        }

        void Show(Vector2 at, float degrees)
        {
            Transform pose = owner.pose;
            if (!takesPart)
                return;
            if (!at.Equals(shown.place))
                pose.Position = new Vector3(at.x, at.y, pose.Position.z);
            if (degrees != shown.angle)
                shownRotation = pose.Rotation =
                    Quaternion.About(Vector3.forward, degrees - shown.angle) * pose.Rotation;
            shown = (at, degrees);
        }

        void TakePose()
        {
            // A half turn about Y mirrors the shapes, and is no rotation.
            Vector3 up = (shownRotation = owner.pose.Rotation) * Vector3.up;
            Put(owner.pose.Position, Mathf.Atan2(-up.x, up.y) * Mathf.Rad2Deg);
            shown = before;
        }

        void Put(Vector2 at, float degrees)
        {
            before = (place, angle) = (at, degrees);
            Shift(default);
        }

        void SetVelocity(Vector2 value)
        {
            if (CanMove("velocity") && Log.RequireFinite(value, this))
                speed = value;
        }

        bool CanMove(string member)
        {
            if (Native(kind) == RigidbodyType2D.Static)
                Log.Write(LogType.Warning, $"Cannot use '{member}' on a static body.", this);
            return kind != RigidbodyType2D.Static;
        }

        bool IsFrozen(RigidbodyConstraints2D axis) => (frozen & axis) != 0;
    }
}
