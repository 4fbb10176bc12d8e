using System;
using System.Collections.Generic;
using Unity.Collections;

namespace UnityEngine
{
    public enum MeshTopology
    {
        Triangles = 0,
        Lines = 3,
    }

    /// <summary>Its data can only be set. The editor reads it through MeshUtility, also once it is not readable.</summary>
    public sealed class Mesh : Object
    {
        internal Vector3[] points = { };
        readonly List<(int[] indices, MeshTopology topology, int baseVertex)> parts =
            new List<(int[], MeshTopology, int)>();

        public bool isReadable { get; private set; } = true;

        public Vector3[] vertices
        {
            set => points = Native(value);
        }

        public void SetIndices(
            int[] indices,
            MeshTopology topology,
            int submesh,
            bool calculateBounds = true,
            int baseVertex = 0
        ) => parts.Insert(submesh, (indices, topology, baseVertex));

        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        public struct MeshData
        {
            internal Mesh mesh;

            public int vertexCount => mesh.points.Length;
            public int subMeshCount => mesh.parts.Count;

            public Rendering.SubMeshDescriptor GetSubMesh(int index) =>
                new Rendering.SubMeshDescriptor
                {
                    topology = mesh.parts[index].topology,
                    indexCount = mesh.parts[index].indices.Length,
                };

            public void GetVertices(NativeArray<Vector3> outVertices)
            {
                for (int i = 0; i < vertexCount; i++)
                    outVertices[i] = mesh.points[i];
            }

            public void GetIndices(NativeArray<int> outIndices, int submesh, bool applyBaseVertex = true)
            {
                var (indices, _, baseVertex) = mesh.parts[submesh];
                for (int i = 0; i < indices.Length; i++)
                    outIndices[i] = indices[i] + (applyBaseVertex ? baseVertex : 0);
            }
        }

        public struct MeshDataArray : IDisposable
        {
            readonly Mesh[] meshes;

            internal MeshDataArray(Mesh mesh) => meshes = new[] { mesh };

            public MeshData this[int index] =>
                new MeshData
                {
                    mesh = meshes[index] ?? throw new ObjectDisposedException(nameof(MeshDataArray)),
                };

            public void Dispose() => Array.Clear(meshes, 0, meshes.Length);
        }
    }
}

namespace UnityEngine.Rendering
{
    public struct SubMeshDescriptor
    {
        public MeshTopology topology { get; set; }
        public int indexCount { get; set; }
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    public static class MeshUtility
    {
        public static UnityEngine.Mesh.MeshDataArray AcquireReadOnlyMeshData(UnityEngine.Mesh mesh) =>
            new UnityEngine.Mesh.MeshDataArray(mesh);
    }
}
#endif
