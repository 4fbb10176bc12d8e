namespace UnityEngine
{
    /// <summary>Holds its mesh for the editor to read. To the stand-in's physics it is a point.</summary>
    public class MeshCollider : Collider
    {
        public Mesh sharedMesh { get; set; }
        public bool convex { get; set; }

        internal override (Vector3, float) Measure(Vector3 scale) => (Vector3.zero, 0);
    }
}
