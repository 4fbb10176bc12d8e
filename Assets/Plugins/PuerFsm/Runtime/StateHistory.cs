#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>An NPC's latest changes of state, kept so that the Inspector can show what led up to now.</summary>
    sealed class StateHistory
    {
        readonly (double time, string state, bool entered)[] ring = new (double, string, bool)[48];
        long count;

        public StateHistory(NpcCallbacks callbacks)
        {
            callbacks.Entered.Add(state => Add(state, entered: true));
            callbacks.Exited.Add(state => Add(state, entered: false));
        }

        /// <summary>The latest first. Exits and the entries that follow them in one tick are one transition.</summary>
        public List<(double time, List<string> left, List<string> entered)> Transitions()
        {
            var all = new List<(double time, List<string> left, List<string> entered)>();
            for (long i = Math.Max(0, count - ring.Length); i < count; i++)
            {
                var (time, state, entered) = ring[i % ring.Length];
                if (all.Count == 0 || all[0].time != time || (!entered && all[0].entered.Any()))
                    all.Insert(0, (time, new List<string>(), new List<string>()));
                (entered ? all[0].entered : all[0].left).Add(state);
            }
            // The ring may have lost its beginning.
            if (count > ring.Length)
                all.RemoveAt(all.Count - 1);
            return all;
        }

        void Add(string state, bool entered) =>
            ring[count++ % ring.Length] = (Time.timeAsDouble, state, entered);
    }
}
#endif
