namespace UnityEngine
{
    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size)
        {
            this.center = center;
            extents = size / 2;
        }

        public Vector3 center { get; set; }
        public Vector3 extents { get; set; }
        public Vector3 size => extents * 2;
        public Vector3 min => center - extents;
        public Vector3 max => center + extents;

        public bool Intersects(Bounds bounds)
        {
            var room = extents + bounds.extents - (center - bounds.center).Unsigned;
            return room.x >= 0 && room.y >= 0 && room.z >= 0;
        }

        public void Encapsulate(Bounds bounds)
        {
            Vector3 low = Vector3.Min(min, bounds.min),
                high = Vector3.Max(max, bounds.max);
            this = new Bounds((low + high) / 2, high - low);
        }
    }

    public struct Ray
    {
        public Ray(Vector3 origin, Vector3 direction)
        {
            this.origin = origin;
            this.direction = direction.normalized;
        }

        public Vector3 origin { get; }
        public Vector3 direction { get; }

        public Vector3 GetPoint(float distance) => origin + direction * distance;
    }
}
