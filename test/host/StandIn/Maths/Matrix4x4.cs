namespace UnityEngine
{
    /// <summary>Only holds what it was made from.</summary>
    public partial struct Matrix4x4
    {
        Vector3 position;

        public Quaternion rotation { get; private set; }
        public Vector3 lossyScale { get; private set; }

        public static Matrix4x4 TRS(Vector3 pos, Quaternion q, Vector3 s) =>
            new Matrix4x4
            {
                position = pos,
                rotation = q,
                lossyScale = s,
            };

        public Vector3 GetPosition() => position;

        public Vector3 MultiplyPoint3x4(Vector3 point) =>
            position + rotation * Vector3.Scale(lossyScale, point);
    }
}
