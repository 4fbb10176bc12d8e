using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// Times each NPC's tick for the profiler. The script sends a Lap query whenever it moves on to another
    /// NPC.
    /// </summary>
    sealed class NpcTimer
    {
        readonly Dictionary<(string type, string state), (long ticks, long time)> sums =
            new Dictionary<(string, string), (long, long)>();
        bool inFrame;
        Npc timed;
        long startedAt;

        /// <summary>
        /// The cost of the Lap query itself: the shortest time measured between two with no NPC ticking.
        /// </summary>
        long overhead = long.MaxValue;

        public void BeginFrame() => inFrame = false;

        /// <summary>Stops timing the previous NPC, and starts timing this one. Null measures the overhead.</summary>
        public void SwitchTo(Npc npc)
        {
            long time = Stopwatch.GetTimestamp() - startedAt;
            if (inFrame && timed == null)
                overhead = Math.Min(overhead, time);
            else if (inFrame)
            {
                Add((timed.Type, null), time);
                // ActiveStates changes only after the tick, so these are the states in which the tick began.
                foreach (string state in timed.Behaviour.Callbacks.ActiveStates)
                    Add((timed.Type, state), time);
            }
            (inFrame, timed) = (true, npc);
            startedAt = Stopwatch.GetTimestamp();
        }

        public NpcCost[] Costs() =>
            sums.Select(sum => new NpcCost(sum.Key.type, sum.Key.state, sum.Value.ticks, Seconds(sum.Value)))
                .OrderByDescending(cost => cost.Seconds)
                .ToArray();

        double Seconds((long ticks, long time) sum) =>
            Math.Max(0, sum.time - sum.ticks * (overhead == long.MaxValue ? 0 : overhead))
            / (double)Stopwatch.Frequency;

        void Add((string, string) key, long time)
        {
            sums.TryGetValue(key, out var sum);
            sums[key] = (sum.ticks + 1, sum.time + time);
        }
    }
}
