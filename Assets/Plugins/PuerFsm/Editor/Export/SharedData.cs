using System;
using System.Collections.Generic;
using System.Linq;
using Object = UnityEngine.Object;

namespace PuerFsm.Editor.Export
{
    /// <summary>The meshes or the terrains of a scene. Each is written once, however many colliders use it.</summary>
    sealed class SharedData
    {
        readonly Dictionary<Object, string> ids = new Dictionary<Object, string>();
        readonly SortedDictionary<string, string> entries = new SortedDictionary<string, string>(
            StringComparer.Ordinal
        );

        /// <summary>Returns the asset's id as JSON. <paramref name="describe"/> adds its members, the first time.</summary>
        public string Add(Object asset, Action<Json> describe)
        {
            if (ids.TryGetValue(asset, out string known))
                return known;
            string id = Enumerable
                .Range(1, int.MaxValue)
                .Select(number => Json.Text(number == 1 ? asset.name : $"{asset.name} {number}"))
                .First(each => !entries.ContainsKey(each));
            var entry = new Json { { "id", id } };
            describe(entry);
            entries[id] = entry.ToString();
            return ids[asset] = id;
        }

        public string Write() => entries.Count == 0 ? null : Json.Lines(entries.Values);
    }

    /// <summary>Numbers the points of a mesh, and gives points that are written alike the same number.</summary>
    sealed class VertexList
    {
        readonly Dictionary<string, int> numbers = new Dictionary<string, int>();
        readonly List<string> all = new List<string>();

        public int NumberOf(string coordinates)
        {
            if (numbers.TryAdd(coordinates, all.Count))
                all.Add(coordinates);
            return numbers[coordinates];
        }

        public override string ToString() => Json.List(all);
    }
}
