using System.Collections.Generic;
using System.Linq;
using Unity.Collections;
using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    /// <summary>The triangles of a mesh, also of one that was imported without Read/Write.</summary>
    sealed class MeshExport
    {
        /// <summary>Three for each triangle.</summary>
        public readonly List<Vector3> Corners = new List<Vector3>();

        public MeshExport(Mesh mesh)
        {
            using Mesh.MeshDataArray snapshot = MeshUtility.AcquireReadOnlyMeshData(mesh);
            Mesh.MeshData data = snapshot[0];
            if (data.vertexCount == 0)
                return;
            using var vertices = new NativeArray<Vector3>(data.vertexCount, Allocator.Persistent);
            data.GetVertices(vertices);
            for (int part = 0; part < data.subMeshCount; part++)
            {
                var subMesh = data.GetSubMesh(part);
                if (subMesh.topology != MeshTopology.Triangles)
                    continue;
                using var indices = new NativeArray<int>(subMesh.indexCount, Allocator.Persistent);
                data.GetIndices(indices, part);
                for (int i = 0; i < indices.Length; i++)
                    Corners.Add(vertices[indices[i]]);
            }
        }

        public int TriangleCount => Corners.Count / 3;

        public void Describe(Json entry)
        {
            var vertices = new VertexList();
            string triangles = Json.List(
                Corners.Select(corner => vertices.NumberOf(Json.FineCoordinates(corner)))
            );
            entry.Add("vertices", vertices);
            entry.Add("triangles", triangles);
        }
    }
}
