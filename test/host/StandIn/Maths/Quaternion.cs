using System;
using UnityStandIn;

namespace UnityEngine
{
    [Serializable]
    public struct Quaternion : IEquatable<Quaternion>
    {
        public float x,
            y,
            z,
            w;

        public Quaternion(float x, float y, float z, float w)
        {
            this.x = x;
            this.y = y;
            this.z = z;
            this.w = w;
        }

        Quaternion(Vector3 axis, float w)
            : this(axis.x, axis.y, axis.z, w) { }

        public static Quaternion identity => new Quaternion(0, 0, 0, 1);
        public Quaternion normalized
        {
            get
            {
                float length = Mathf.Sqrt(Dot(this, this));
                return length > 0 ? new Quaternion(Axis / length, w / length) : identity;
            }
        }
        public Vector3 eulerAngles
        {
            get
            {
                EngineCalls.Count++;
                Vector3 ahead = this * Vector3.forward,
                    side = this * Vector3.right;
                float level = ahead.Flat.magnitude;
                bool vertical = level < 1e-4f;
                float yaw = vertical ? Mathf.Atan2(-side.z, side.x) : Mathf.Atan2(ahead.x, ahead.z);
                float roll = vertical ? 0 : Mathf.Atan2(side.y, (this * Vector3.up).y);
                return new Vector3(Degrees(Mathf.Atan2(-ahead.y, level)), Degrees(yaw), Degrees(roll));
            }
        }

        Vector3 Axis => new Vector3(x, y, z);
        internal Quaternion Conjugate => new Quaternion(-x, -y, -z, w);

        public static float Dot(Quaternion a, Quaternion b) => Vector3.Dot(a.Axis, b.Axis) + a.w * b.w;

        public static Quaternion Inverse(Quaternion rotation) => EngineCalls.Counted(rotation.Conjugate);

        public static Quaternion AngleAxis(float angle, Vector3 axis) =>
            EngineCalls.Counted(About(axis.normalized, angle).normalized);

        public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);

        public static Quaternion Euler(float x, float y, float z) =>
            EngineCalls.Counted(About(Vector3.up, y) * About(Vector3.right, x) * About(Vector3.forward, z));

        public static float Angle(Quaternion a, Quaternion b)
        {
            float cosine = Mathf.Abs(Dot(a, b));
            return cosine > 0.999999f ? 0 : 2 * Mathf.Acos(cosine) * Mathf.Rad2Deg;
        }

        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

        public static Quaternion LookRotation(Vector3 forward, Vector3 upwards)
        {
            EngineCalls.Count++;
            if (forward.normalized == Vector3.zero)
            {
                Log.Write(LogType.Log, "Look rotation viewing vector is zero");
                return identity;
            }
            var aimed =
                Heading(forward)
                * About(Vector3.right, Mathf.Atan2(-forward.y, forward.Flat.magnitude) * Mathf.Rad2Deg);
            var up = aimed.Conjugate * upwards;
            bool rolls = up.x * up.x + up.y * up.y > 1e-10f;
            return rolls ? aimed * About(Vector3.forward, Mathf.Atan2(-up.x, up.y) * Mathf.Rad2Deg) : aimed;
        }

        public static Quaternion Lerp(Quaternion a, Quaternion b, float t) =>
            EngineCalls.Counted(Mix(a, 1 - Mathf.Clamp01(t), b, Mathf.Clamp01(t)));

        public static Quaternion Slerp(Quaternion a, Quaternion b, float t) =>
            SlerpUnclamped(a, b, Mathf.Clamp01(t));

        public static Quaternion SlerpUnclamped(Quaternion a, Quaternion b, float t) =>
            EngineCalls.Counted(Arc(a, b, t));

        public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
            EngineCalls.Counted(Towards(from, to, maxDegreesDelta));

        public static Quaternion operator *(Quaternion a, Quaternion b) =>
            new Quaternion(
                a.w * b.Axis + b.w * a.Axis + Vector3.Cross(a.Axis, b.Axis),
                a.w * b.w - Vector3.Dot(a.Axis, b.Axis)
            );

        // In plain numbers: on Mono, vector arithmetic would make it several times slower than Unity's.
        public static Vector3 operator *(Quaternion q, Vector3 v)
        {
            float x = 2 * (q.y * v.z - v.y * q.z),
                y = 2 * (q.z * v.x - v.z * q.x),
                z = 2 * (q.x * v.y - v.x * q.y);
            return new Vector3(
                v.x + q.w * x + (q.y * z - y * q.z),
                v.y + q.w * y + (q.z * x - z * q.x),
                v.z + q.w * z + (q.x * y - x * q.y)
            );
        }

        /// <summary>True within about 0.16°, unlike <see cref="Equals(Quaternion)"/>.</summary>
        public static bool operator ==(Quaternion a, Quaternion b) => Dot(a, b) > 0.999999f;

        public static bool operator !=(Quaternion a, Quaternion b) => !(a == b);

        public bool Equals(Quaternion other) => Axis.Equals(other.Axis) && w == other.w;

        public override bool Equals(object other) => other is Quaternion rotation && Equals(rotation);

        public override int GetHashCode() => HashCode.Combine(x, y, z, w);

        public override string ToString() => FormattableString.Invariant($"({x:F5}, {y:F5}, {z:F5}, {w:F5})");

        internal static Quaternion About(Vector3 unit, float degrees)
        {
            float half = degrees * Mathf.Deg2Rad / 2;
            return new Quaternion(unit * Mathf.Sin(half), Mathf.Cos(half));
        }

        internal static Quaternion Heading(Vector3 direction) =>
            About(Vector3.up, Mathf.Atan2(direction.x, direction.z) * Mathf.Rad2Deg);

        internal static Quaternion Towards(Quaternion from, Quaternion to, float degrees)
        {
            float angle = Angle(from, to);
            return angle <= degrees ? to : Arc(from, to, degrees / angle);
        }

        internal static Quaternion Arc(Quaternion a, Quaternion b, float t)
        {
            float cosine = Mathf.Abs(Dot(a, b));
            if (cosine > 0.99999f)
                return Mix(a, 1 - t, b, t);
            float angle = Mathf.Acos(cosine);
            return Mix(a, Mathf.Sin((1 - t) * angle), b, Mathf.Sin(t * angle));
        }

        static Quaternion Mix(Quaternion a, float ofA, Quaternion b, float ofB)
        {
            ofB *= Mathf.Sign(Dot(a, b));
            return new Quaternion(a.Axis * ofA + b.Axis * ofB, a.w * ofA + b.w * ofB).normalized;
        }

        static float Degrees(float radians) => (radians * Mathf.Rad2Deg + 360) % 360;
    }
}
