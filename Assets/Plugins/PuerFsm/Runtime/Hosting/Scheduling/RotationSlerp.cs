using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// Interpolates between two rotations the short way. Unlike Quaternion.Slerp, it makes no engine call.
    /// </summary>
    readonly struct RotationSlerp
    {
        /// <summary>
        /// For nearly equal rotations, linear interpolation is as good, and the sines would lose precision.
        /// </summary>
        const float LinearAboveCosine = 0.9995f;

        readonly Quaternion from;
        readonly Quaternion to;

        /// <summary>
        /// q and -q are the same rotation. This is -1 if the way to the negated goal is shorter, otherwise 1.
        /// </summary>
        readonly float sign;

        /// <summary>Radians between the quaternions, or 0 for linear interpolation.</summary>
        readonly float angle;

        public RotationSlerp(in Quaternion from, in Quaternion to)
        {
            this.from = from;
            this.to = to;
            float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
            sign = cosine < 0 ? -1 : 1;
            angle = cosine * sign < LinearAboveCosine ? Mathf.Acos(cosine * sign) : 0;
        }

        /// <summary>From 0 at the start to 1 at the goal, where it stays.</summary>
        public Quaternion At(float fraction)
        {
            // Exactly the goal, so that a body that has arrived is not written to again.
            if (!(fraction < 1) || (from.y == to.y && from.w == to.w && from.x == to.x && from.z == to.z))
                return to;
            float a = angle > 0 ? Mathf.Sin((1 - fraction) * angle) : 1 - fraction,
                b = sign * (angle > 0 ? Mathf.Sin(fraction * angle) : fraction),
                x = a * from.x + b * to.x,
                y = a * from.y + b * to.y,
                z = a * from.z + b * to.z,
                w = a * from.w + b * to.w,
                scale = 1 / Mathf.Sqrt(x * x + y * y + z * z + w * w);
            return new Quaternion(x * scale, y * scale, z * scale, w * scale);
        }
    }
}
