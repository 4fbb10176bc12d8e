using System.Collections.Generic;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Names for the children of one parent, each different: "Guard", "Guard[1]", "Guard[2]".</summary>
    sealed class SiblingNames
    {
        public readonly Dictionary<Transform, (string name, int number)> Labels =
            new Dictionary<Transform, (string, int)>();
        readonly Dictionary<string, Transform> bySegment = new Dictionary<string, Transform>();

        /// <summary>Children that <paramref name="first"/> knew keep their numbers, and others fill the gaps.</summary>
        public SiblingNames(IEnumerable<Transform> children, SiblingNames first)
        {
            var others = new List<(Transform child, string name)>();
            foreach (var child in children)
            {
                string name = child.name;
                if (first != null && first.Labels.TryGetValue(child, out var label) && label.name == name)
                    Add(child, name, label.number);
                else
                    others.Add((child, name));
            }
            var next = new Dictionary<string, int>();
            foreach (var (child, name) in others)
            {
                next.TryGetValue(name, out int number);
                while (bySegment.ContainsKey(Segment(name, number)))
                    number++;
                Add(child, name, number);
                next[name] = number + 1;
            }
        }

        /// <summary>One segment of a path, in which the characters that paths use are percent-encoded.</summary>
        public static string Segment(string name, int number = 0) =>
            name.Replace("%", "%25").Replace("/", "%2F").Replace("[", "%5B").Replace("#", "%23")
            + (number == 0 ? "" : $"[{number}]");

        /// <summary>Null if the child is new, or has been renamed.</summary>
        public string SegmentOf(Transform child) =>
            Labels.TryGetValue(child, out var label) && label.name == child.name
                ? Segment(label.name, label.number)
                : null;

        public Transform Find(string segment) =>
            bySegment.TryGetValue(segment, out var child) && child != null && SegmentOf(child) != null
                ? child
                : null;

        void Add(Transform child, string name, int number)
        {
            Labels.Add(child, (name, number));
            bySegment.Add(Segment(name, number), child);
        }
    }
}
