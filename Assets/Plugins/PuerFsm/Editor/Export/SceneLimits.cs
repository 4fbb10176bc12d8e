using System;

namespace PuerFsm.Editor.Export
{
    /// <summary>What the test world can load. ts-src/testing/scene has the same limits.</summary>
    static class SceneLimits
    {
        public const int Megabytes = 100;
        public const int Objects = 100_000;
        public const int MeshTriangles = 5_000_000;
        public const int NavMeshTriangles = 500_000;
        public const int NavMeshMetres = 1400;
        public const int LinkMetres = 48;

        /// <summary>The world doubles the size of a navmesh in 2D, which halves the two limits above.</summary>
        public const int ScaleIn2D = 2;

        /// <summary>In metres. A collider that is thinner, such as a box that is scaled to 0, gets this size.</summary>
        public const float MinSize = 0.001f;

        public static void Check(double count, int limit, string what)
        {
            if (count > limit)
            {
                throw new ExportException(
                    FormattableString.Invariant($"It has more than {limit:N0} {what}. ")
                        + "Export a smaller part of the level."
                );
            }
        }
    }

    /// <summary>Says why a scene cannot be exported.</summary>
    sealed class ExportException : Exception
    {
        public ExportException(string message, Exception cause = null)
            : base(message, cause) { }
    }
}
