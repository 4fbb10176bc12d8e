#if PUERFSM_TERRAIN_PHYSICS
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    // A terrain has its object's position, and neither its rotation nor its scale.
    sealed partial class SceneExport
    {
        partial void AddTerrain(Transform target, PhysicsParts parts)
        {
            if (
                !target.TryGetComponent(out TerrainCollider collider)
                || !collider.enabled
                || collider.terrainData == null
            )
                return;
            TerrainData data = collider.terrainData;
            if (data.treeInstanceCount > 0)
                Notes.Add(
                    "the trees of its terrain have no colliders, so they hide nothing.",
                    hierarchy.PathOf(target)
                );
            string id = terrains.Add(
                data,
                entry =>
                {
                    entry.Add("size", Json.Point(Vector3.Max(data.size, Vector3.one * SceneLimits.MinSize)));
                    entry.Add("heights", Json.Lines(RowsOfHeights(data)));
                    entry.Add("holes", Json.ListOrNull(RunsOfHoles(data).ToList()));
                }
            );
            parts.Colliders.Add(new Json { { "shape", Json.Text("terrain") }, { "terrain", id } });
        }

        static IEnumerable<string> RowsOfHeights(TerrainData data)
        {
            int side = data.heightmapResolution;
            float[,] heights = data.GetHeights(0, 0, side, side);
            var row = new byte[2 * side];
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++)
                {
                    int sample = Mathf.RoundToInt(Mathf.Clamp01(heights[z, x]) * ushort.MaxValue);
                    (row[2 * x], row[2 * x + 1]) = ((byte)sample, (byte)(sample >> 8));
                }
                yield return $"\"{Convert.ToBase64String(row)}\"";
            }
        }

        /// <summary>Each is a row, a first column and a count of cells.</summary>
        static IEnumerable<string> RunsOfHoles(TerrainData data)
        {
            int side = data.holesResolution;
            bool[,] isSurface = data.GetHoles(0, 0, side, side);
            for (int z = 0; z < side; z++)
            {
                for (int x = 0; x < side; x++)
                {
                    int first = x;
                    while (x < side && !isSurface[z, x])
                        x++;
                    if (x > first)
                        yield return $"{z},{first},{x - first}";
                }
            }
        }
    }
}
#endif
