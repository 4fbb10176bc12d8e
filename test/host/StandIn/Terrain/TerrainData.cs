namespace UnityEngine
{
    /// <summary>Its arrays are indexed by z and then by x.</summary>
    public sealed class TerrainData : Object
    {
        /// <summary>A height is kept in 15 bits.</summary>
        const float Steps = 32766;

        float[,] heights = new float[33, 33];
        bool[,] isHole = new bool[32, 32];

        public Vector3 size { get; set; }
        public int treeInstanceCount => 0;
        public int holesResolution => heightmapResolution - 1;
        public int heightmapResolution
        {
            get => heights.GetLength(0);
            set => (heights, isHole) = (new float[value, value], new bool[value - 1, value - 1]);
        }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Copy(new float[height, width], (z, x) => heights[yBase + z, xBase + x]);

        public void SetHeights(int xBase, int yBase, float[,] values) =>
            Copy(values, (z, x) => heights[yBase + z, xBase + x] = Mathf.Round(values[z, x] * Steps) / Steps);

        /// <summary>True is ground, and false is a hole.</summary>
        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Copy(new bool[height, width], (z, x) => !isHole[yBase + z, xBase + x]);

        public void SetHoles(int xBase, int yBase, bool[,] holes) =>
            Copy(holes, (z, x) => isHole[yBase + z, xBase + x] = !holes[z, x]);

        static T[,] Copy<T>(T[,] sized, System.Func<int, int, T> read)
        {
            var copy = new T[sized.GetLength(0), sized.GetLength(1)];
            for (int z = 0; z < copy.GetLength(0); z++)
            {
                for (int x = 0; x < copy.GetLength(1); x++)
                    copy[z, x] = read(z, x);
            }
            return copy;
        }
    }

    /// <summary>Holds its data for the editor to read. To the stand-in's physics it is a point.</summary>
    public class TerrainCollider : Collider
    {
        public TerrainData terrainData { get; set; }

        internal override (Vector3, float) Measure(Vector3 scale) => (Vector3.zero, 0);
    }
}
