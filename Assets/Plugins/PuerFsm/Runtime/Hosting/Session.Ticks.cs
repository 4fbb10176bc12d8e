using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    // Who ticks in a frame: those that are due, those whose waits end, and as many of them as a budget allows.
    sealed partial class Session
    {
        public readonly TickBudget Budget = new TickBudget();

        /// <summary>From the wire's ReportPoses.</summary>
        public float PoseSpacing = -1;

        /// <summary>While the script runs a phase's tick: that phase's scheduler. Otherwise null.</summary>
        TickScheduler ticking;
        float tickSeconds;

        /// <summary>Answers the wire's WaitingNear.</summary>
        public void WriteWaitingNear(in WaitingNearQuery query, WireWriter answer)
        {
            foreach (TickScheduler scheduler in schedulers)
                scheduler.Waits.WriteNear(query.Center, query.Radius, answer);
        }

        /// <summary>Answers the wire's WakeNow.</summary>
        public void WakeNow(in WakeNowQuery query, InputGatherer gatherer, WireWriter answer)
        {
            Npc npc = Entities.NpcOf(query.Npc);
            npc?.Wake();
            if (npc == null || !npc.IsWaiting || npc.Scheduler != ticking || Budget.IsOn)
                return;
            int place = ticking.PlaceAmongDue(npc);
            int before = place;
            foreach (Npc absent in LoadedBundle.Gatherer.LeftOut)
                before -= absent.EnableOrder < npc.EnableOrder ? 1 : 0;
            if (before < query.Ticked)
                return;
            ticking.JoinTick(npc, place);
            if (gatherer.TryWriteTick(npc, tickSeconds))
                answer.WriteAnswer(before);
            else
                LoadedBundle.Gatherer.LeftOut.Add(npc);
            Physics.FlushRays(answer);
        }

        /// <summary>Answers the wire's NextTicks.</summary>
        public void WriteNextTicks(InputGatherer gatherer)
        {
            gatherer.LeftOut.Clear();
            if (Budget.IsOn)
                gatherer.WriteTicks(Budget.NextBatch(), tickSeconds);
        }

        /// <summary>Writes the ticks of a phase's frame, and returns all that are due in it.</summary>
        FastList<Npc> WritePhaseTicks(TickScheduler scheduler, float dt, WireWriter frame)
        {
            (ticking, tickSeconds) = (scheduler, dt);
            bool hasBudget = NpcHost.BudgetMilliseconds > 0;
            for (int i = 0; hasBudget && i < noises.Count; i++)
            {
                foreach (TickScheduler each in schedulers)
                    each.KeepNoise(noises[i]);
            }
            FastList<Npc> due = scheduler.WakeChanged(Entities);
            FastList<Npc> first = hasBudget ? Budget.Begin(due) : due;
            if (hasBudget)
                frame.WriteBudget(Budget.HasMore);
            LoadedBundle.Gatherer.BeginTicks(noises);
            LoadedBundle.Gatherer.WriteTicks(first, dt);
            if (PoseSpacing >= 0)
                scheduler.Waits.WriteMoved(PoseSpacing, frame);
            return due;
        }
    }
}
