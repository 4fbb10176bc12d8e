using System;
using System.Collections.Generic;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>
    /// Live components in calling order. Any may come or go during a pass; new ones wait for the next pass.
    /// </summary>
    sealed class ComponentList<T>
        where T : Component
    {
        readonly List<(T component, int epoch, long rank)> entries = new List<(T, int, long)>();
        uint joined;
        bool unsorted;

        public bool IsEmpty => entries.Count == 0;

        public void Add(T component, int order = 0)
        {
            long rank = ((long)order << 32) + joined++;
            unsorted |= !IsEmpty && rank < entries[entries.Count - 1].rank;
            entries.Add((component, component.epoch, rank));
        }

        /// <summary>Calls each. With <paramref name="once"/>, those called then leave.</summary>
        public void Run(Action<T> call, bool once = false)
        {
            if (unsorted)
                entries.Sort((a, b) => a.rank.CompareTo(b.rank));
            unsorted = false;
            int count = entries.Count,
                kept = 0;
            for (int i = 0; i < count; i++)
            {
                var entry = entries[i];
                if (entry.epoch != entry.component.epoch)
                    continue;
                if (!once)
                    entries[kept++] = entry;
                call(entry.component);
            }
            entries.RemoveRange(kept, count - kept);
        }
    }
}
