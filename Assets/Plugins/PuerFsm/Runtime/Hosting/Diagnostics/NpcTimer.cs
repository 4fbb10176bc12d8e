using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace PuerFsm.Hosting
{
    /// <summary>Adds up the time from each NPC's turn to the next, as the script announces them.</summary>
    sealed class NpcTimer
    {
        readonly Dictionary<(string type, string state), (long ticks, long time)> sums =
            new Dictionary<(string, string), (long, long)>();
        bool inFrame;
        Npc timed;
        long startedAt;

        /// <summary>The shortest lap with no NPC in it: what each of the others spent on crossing over.</summary>
        long overhead = long.MaxValue;

        public void BeginFrame() => inFrame = false;

        /// <summary>Ends the lap that is running, and begins this NPC's, or an empty one.</summary>
        public void SwitchTo(Npc npc)
        {
            long time = Stopwatch.GetTimestamp() - startedAt;
            if (inFrame && timed == null)
                overhead = Math.Min(overhead, time);
            else if (inFrame)
            {
                Add((timed.Type, null), time);
                // The game hears of this tick's changes only after it.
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
