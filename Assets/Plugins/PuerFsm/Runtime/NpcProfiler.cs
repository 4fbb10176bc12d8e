using System;
using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>Times the scripts by NPC type and state. It costs nothing while it is off.</summary>
    public static class NpcProfiler
    {
        /// <summary>Null while it is off.</summary>
        internal static NpcTimer Timer { get; private set; }

        /// <summary>Begins afresh, from the next tick on.</summary>
        public static void Start() => Timer = new NpcTimer();

        /// <summary>
        /// Ends, and returns a row for each NPC type and for each of its states, the most expensive first.
        /// </summary>
        /// <exception cref="InvalidOperationException">It has not been started.</exception>
        public static IReadOnlyList<NpcCost> Stop()
        {
            NpcTimer ended =
                Timer ?? throw new InvalidOperationException("Call NpcProfiler.Start before Stop.");
            Timer = null;
            return ended.Costs();
        }

        // With domain reload off, it would run on into the next play.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void ResetStatics() => Timer = null;
    }
}
