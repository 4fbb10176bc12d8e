using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace PuerFsm.Hosting
{
    /// <summary>Adds up the time from each NPC's turn to the next, as the script announces them.</summary>
    sealed class Laps
    {
        readonly Dictionary<(string type, string state), (long laps, long time)> sums =
            new Dictionary<(string, string), (long, long)>();
        bool inFrame;
        Npc running;
        long began;

        /// <summary>The shortest lap with no NPC in it: what each of the others spent on crossing over.</summary>
        long overhead = long.MaxValue;

        public void BeginFrame() => inFrame = false;

        /// <summary>Ends the lap that is running, and begins this NPC's, or an empty one.</summary>
        public void Next(Npc npc)
        {
            long time = Stopwatch.GetTimestamp() - began;
            if (inFrame && running == null)
                overhead = Math.Min(overhead, time);
            else if (inFrame)
            {
                Add((running.Type, null), time);
                // The game hears of this tick's changes only after it.
                foreach (string state in running.Behaviour.Listeners.ActiveStates)
                    Add((running.Type, state), time);
            }
            (inFrame, running) = (true, npc);
            began = Stopwatch.GetTimestamp();
        }

        public NpcCost[] Costs() =>
            sums.Select(sum => new NpcCost(sum.Key.type, sum.Key.state, sum.Value.laps, Seconds(sum.Value)))
                .OrderByDescending(cost => cost.Seconds)
                .ToArray();

        double Seconds((long laps, long time) sum) =>
            Math.Max(0, sum.time - sum.laps * (overhead == long.MaxValue ? 0 : overhead))
            / (double)Stopwatch.Frequency;

        void Add((string, string) key, long time)
        {
            sums.TryGetValue(key, out var sum);
            sums[key] = (sum.laps + 1, sum.time + time);
        }
    }
}
