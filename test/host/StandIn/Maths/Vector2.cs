using System;

namespace UnityEngine
{
    [Serializable]
    public struct Vector2 : IEquatable<Vector2>
    {
        public float x,
            y;

        public Vector2(float x, float y)
        {
            this.x = x;
            this.y = y;
        }

        public static Vector2 zero => default;
        public static Vector2 one => new Vector2(1, 1);
        public static Vector2 right => new Vector2(1, 0);
        public static Vector2 left => new Vector2(-1, 0);
        public static Vector2 up => new Vector2(0, 1);
        public static Vector2 down => new Vector2(0, -1);

        public float sqrMagnitude => x * x + y * y;
        public float magnitude => Mathf.Sqrt(sqrMagnitude);
        public Vector2 normalized => ((Vector3)this).normalized;

        public static float Dot(Vector2 lhs, Vector2 rhs) => lhs.x * rhs.x + lhs.y * rhs.y;

        public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;

        // Both ways are implicit, so a z is lost without a word.
        public static implicit operator Vector2(Vector3 v) => new Vector2(v.x, v.y);

        public static implicit operator Vector3(Vector2 v) => new Vector3(v.x, v.y, 0);

        public static Vector2 operator +(Vector2 a, Vector2 b) => new Vector2(a.x + b.x, a.y + b.y);

        public static Vector2 operator -(Vector2 a, Vector2 b) => new Vector2(a.x - b.x, a.y - b.y);

        public static Vector2 operator -(Vector2 a) => new Vector2(-a.x, -a.y);

        public static Vector2 operator *(Vector2 a, float d) => new Vector2(a.x * d, a.y * d);

        public static Vector2 operator *(float d, Vector2 a) => a * d;

        public static Vector2 operator /(Vector2 a, float d) => new Vector2(a.x / d, a.y / d);

        /// <summary>Approximate, unlike <see cref="Equals(Vector2)"/>.</summary>
        public static bool operator ==(Vector2 a, Vector2 b) => (Vector3)a == (Vector3)b;

        public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);

        public bool Equals(Vector2 other) => x == other.x && y == other.y;

        public override bool Equals(object other) => other is Vector2 vector && Equals(vector);

        public override int GetHashCode() => HashCode.Combine(x, y);

        public override string ToString() => FormattableString.Invariant($"({x:F2}, {y:F2})");

        internal Vector2 Left => new Vector2(-y, x);

        internal Vector2 Turned(float degrees) =>
            degrees == 0
                ? this
                : this * Mathf.Cos(degrees * Mathf.Deg2Rad) + Left * Mathf.Sin(degrees * Mathf.Deg2Rad);
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) => (this.x, this.y, this.z) = (x, y, z);

        public int x { get; set; }
        public int y { get; set; }
        public int z { get; set; }
    }
}
