#if PUERFSM_PHYSICS_2D
using UnityEngine;

namespace PuerFsm.Modules
{
    sealed class Rigidbody2DLink : RigidbodyLink
    {
        readonly Rigidbody2D body;
        readonly Transform transform;

        public Rigidbody2DLink(Rigidbody2D body)
            : base(body) => (this.body, transform) = (body, body.transform);

        public override bool IsDynamic => TypeOf(body) == RigidbodyType2D.Dynamic;

        public override bool IsFreeToRotate =>
            body.bodyType == RigidbodyType2D.Dynamic && !body.freezeRotation;

        /// <summary>With its Transform's z. A body that is not simulated does not follow its Transform.</summary>
        public override Vector3 Position
        {
            get
            {
                Vector3 position = transform.position;
                if (body.simulated && body.position is var simulated)
                    (position.x, position.y) = (simulated.x, simulated.y);
                return position;
            }
            set => body.position = value;
        }

        public override Quaternion Rotation => Quaternion.AngleAxis(body.rotation, Vector3.forward);

        public override Vector3 Velocity => VelocityOf(body);

        public override int Interpolation
        {
            get => (int)body.interpolation;
            set => body.interpolation = (RigidbodyInterpolation2D)value;
        }

        /// <summary>A body that is not simulated counts as static.</summary>
        public static RigidbodyType2D TypeOf(Rigidbody2D body) =>
            body.simulated ? body.bodyType : RigidbodyType2D.Static;

#if UNITY_6000_0_OR_NEWER
        public static Vector2 VelocityOf(Rigidbody2D body) => body.linearVelocity;

        public static void SetVelocity(Rigidbody2D body, Vector2 velocity) => body.linearVelocity = velocity;

        public static float DampingOf(Rigidbody2D body) => body.linearDamping;

        public static void SetDamping(Rigidbody2D body, float damping) => body.linearDamping = damping;
#else
        public static Vector2 VelocityOf(Rigidbody2D body) => body.velocity;

        public static void SetVelocity(Rigidbody2D body, Vector2 velocity) => body.velocity = velocity;

        public static float DampingOf(Rigidbody2D body) => body.drag;

        public static void SetDamping(Rigidbody2D body, float damping) => body.drag = damping;
#endif

        public override void MoveRotation(in Quaternion rotation)
        {
            // The body's angle is not kept within one turn, and it would spin all the way to one that is.
            float from = body.rotation,
                to = from + Mathf.DeltaAngle(from, Spaces.AngleOf(rotation * Vector3.right));
            if (body.freezeRotation || TypeOf(body) == RigidbodyType2D.Static)
                body.rotation = to;
            else
                body.MoveRotation(to);
        }
    }
}
#endif
