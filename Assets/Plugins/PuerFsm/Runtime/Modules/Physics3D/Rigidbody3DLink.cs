#if PUERFSM_PHYSICS_3D
using UnityEngine;

namespace PuerFsm.Modules
{
    sealed class Rigidbody3DLink : RigidbodyLink
    {
        readonly Rigidbody body;

        public Rigidbody3DLink(Rigidbody body)
            : base(body) => this.body = body;

        public override bool IsDynamic => !body.isKinematic;

        public override Vector3 Position
        {
            get => body.position;
            set => body.position = value;
        }

        public override Quaternion Rotation => body.rotation;

        public override Vector3 Velocity => RigidbodyMotor.VelocityOf(body);

        public override int Interpolation
        {
            get => (int)body.interpolation;
            set => body.interpolation = (RigidbodyInterpolation)value;
        }

        public override void MoveRotation(in Quaternion rotation) => body.MoveRotation(rotation);
    }
}
#endif
