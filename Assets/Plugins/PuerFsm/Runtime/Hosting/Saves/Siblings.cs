using System.Collections.Generic;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Names for the children of one parent, each different: "Guard", "Guard[1]", "Guard[2]".</summary>
    sealed class Siblings
    {
        public readonly Dictionary<Transform, (string name, int number)> Labels =
            new Dictionary<Transform, (string, int)>();
        readonly Dictionary<string, Transform> byStep = new Dictionary<string, Transform>();

        /// <summary>Children that <paramref name="first"/> knew keep their numbers, and others fill the gaps.</summary>
        public Siblings(IEnumerable<Transform> children, Siblings first)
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
                while (byStep.ContainsKey(Step(name, number)))
                    number++;
                Add(child, name, number);
                next[name] = number + 1;
            }
        }

        /// <summary>One step of a path, in which the characters that paths use are percent-encoded.</summary>
        public static string Step(string name, int number = 0) =>
            name.Replace("%", "%25").Replace("/", "%2F").Replace("[", "%5B").Replace("#", "%23")
            + (number == 0 ? "" : $"[{number}]");

        /// <summary>Null if the child is new, or has been renamed.</summary>
        public string StepTo(Transform child) =>
            Labels.TryGetValue(child, out var label) && label.name == child.name
                ? Step(label.name, label.number)
                : null;

        public Transform Find(string step) =>
            byStep.TryGetValue(step, out var child) && child != null && StepTo(child) != null ? child : null;

        void Add(Transform child, string name, int number)
        {
            Labels.Add(child, (name, number));
            byStep.Add(Step(name, number), child);
        }
    }
}
