using System;
using System.Collections.Generic;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// The NPCs of one phase, and which of them are due. An NPC that skips ticks and stands still costs
    /// nothing.
    /// </summary>
    sealed class TickScheduler
    {
        static readonly Comparison<Npc> ByEnableOrder = (a, b) => a.EnableOrder.CompareTo(b.EnableOrder);

        public readonly WaitList Waits = new WaitList();

        readonly WakeTimers timers = new WakeTimers();

        // These lists keep an NPC that no longer belongs until their next pass, so that any change takes
        // constant time and is safe in the middle of a tick.
        readonly List<Npc> becomingDue = new List<Npc>();
        readonly FastList<SkippedTicks> moving = new FastList<SkippedTicks>();
        FastList<Npc> due = new FastList<Npc>();
        FastList<Npc> nextDue = new FastList<Npc>();
        bool hasRemovals;

        /// <summary>Null unless an NPC that has yet to start was added since the last tick.</summary>
        Npc newNpc;

        /// <summary>The sum of this phase's ticks, in seconds.</summary>
        double now;
        float latestDt;

        /// <summary>Includes the NPCs that are skipping ticks.</summary>
        public int Count { get; private set; }

        public double Now => now;

        public bool HasBodiesToMove => moving.Count > 0;

        public void Add(Npc npc)
        {
            npc.Scheduler = this;
            becomingDue.Add(npc);
            Count++;
            if (!npc.HasStarted)
                newNpc = npc;
        }

        public void Remove(Npc npc)
        {
            EndSkipping(npc);
            if (npc.IsWaiting)
                Waits.End(npc.Wait, now, isInTick: false);
            if (npc.Wait != null)
                Waits.NoteRemoval();
            npc.Scheduler = null;
            hasRemovals = true;
            Count--;
        }

        public void BeginSkipping(Npc npc, in RestCommand command)
        {
            SkippedTicks skipped = npc.SkippedTicks ??= new SkippedTicks(npc);
            if (skipped.IsActive)
                return;
            skipped.Begin(command, now);
            npc.IsRestingInScript = true;
            if (command.Seconds >= 0)
                timers.Add(skipped, now + command.Seconds);
            moving.Add(skipped);
            hasRemovals = true;
        }

        public void BeginWait(Npc npc, float seconds)
        {
            Waits.Begin(npc, seconds, now);
            hasRemovals = true;
        }

        /// <summary>Makes a waiting NPC due: in the tick that has begun, or else in the next.</summary>
        public void EndWait(Npc npc, bool isInTick)
        {
            Waits.End(npc.Wait, isInTick ? now - latestDt : now, isInTick);
            becomingDue.Add(npc);
        }

        /// <summary>After <see cref="Advance"/>, adds the waiting NPCs for whom something has changed to those due.</summary>
        public FastList<Npc> WakeChanged(EntityTable entities)
        {
            Waits.Advance(this, now, entities);
            if (hasRemovals || becomingDue.Count > 0)
                RebuildDueList();
            return due;
        }

        /// <summary>Under a budget, each NPC hears a noise in its own tick. The script spreads it only to those that rest.</summary>
        public void KeepNoise(in Noise noise)
        {
            Waits.KeepNoise(noise);
            for (int i = 0; i < due.Count + becomingDue.Count; i++)
            {
                Npc npc = i < due.Count ? due.Items[i] : becomingDue[i - due.Count];
                bool isAwake = npc.Status == NpcStatus.Running && !npc.IsRestingInScript && !npc.IsWaiting;
                if (
                    isAwake
                    && npc.Space.DropDepth(npc.Motor.Position - noise.Position).sqrMagnitude
                        <= noise.Range * noise.Range
                )
                    noise.KeepFor(npc);
            }
        }

        /// <summary>Where an NPC belongs among those due in the tick that is running.</summary>
        public int PlaceAmongDue(Npc npc)
        {
            int low = 0;
            for (int high = due.Count; low < high; )
            {
                int middle = (low + high) / 2;
                (low, high) =
                    due.Items[middle].EnableOrder < npc.EnableOrder ? (middle + 1, high) : (low, middle);
            }
            return low;
        }

        /// <summary>Ends a wait in the middle of a tick, and puts the NPC at that place.</summary>
        public void JoinTick(Npc npc, int place)
        {
            Waits.End(npc.Wait, now - latestDt, isInTick: true);
            due.Add(npc);
            Array.Copy(due.Items, place, due.Items, place + 1, due.Count - 1 - place);
            due.Items[place] = npc;
        }

        /// <summary>Makes an NPC that is skipping ticks due at the next tick.</summary>
        public void Wake(SkippedTicks skipped)
        {
            if (!skipped.IsActive || skipped.IsWoken)
                return;
            skipped.IsWoken = true;
            timers.Cancel(skipped);
            becomingDue.Add(skipped.Npc);
        }

        /// <summary>Makes it due, and forgets the time that it has skipped, as a load does.</summary>
        public void Restart(Npc npc)
        {
            npc.Wake();
            EndSkipping(npc);
            (npc.SkippedSeconds, npc.LateTicks) = (0, 0);
        }

        /// <summary>0 unless the NPC has skipped ticks.</summary>
        public float SecondsSinceLastTick(Npc npc) =>
            npc.IsSkippingTicks ? (float)(now - npc.SkippedTicks.StartedAt) : (float)npc.SkippedSeconds;

        /// <summary>Begins a tick, and returns who is due in it, in the order in which they were enabled.</summary>
        public FastList<Npc> Advance(float dt)
        {
            while (timers.DueBy(now + 1.5 * dt) is SkippedTicks skipped)
                Wake(skipped);
            for (int i = 0; i < becomingDue.Count; i++)
            {
                if (becomingDue[i].Scheduler == this && becomingDue[i].SkippedTicks?.IsWoken == true)
                    EndSkipping(becomingDue[i]);
            }
            now += latestDt = dt;
            // With waits, WakeChanged does it.
            if (Waits.Count == 0 && (hasRemovals || becomingDue.Count > 0))
                RebuildDueList();
            // If a new NPC's Transform was moved after Instantiate, physics still has its old position.
            if (Count > 0)
                newNpc?.Session.Physics.SyncTransforms();
            newNpc = null;
            return due;
        }

        /// <summary>
        /// Moves the bodies that skip this tick. Call it before this tick's Rest commands are applied.
        /// </summary>
        public void MoveSkippingBodies(float dt)
        {
            int kept = 0;
            for (int i = 0; i < moving.Count; i++)
            {
                SkippedTicks skipped = moving.Items[i];
                try
                {
                    if (skipped.IsActive && skipped.Npc.Scheduler == this && skipped.MoveBody(now, dt))
                        moving.Items[kept++] = skipped;
                }
                catch (Exception error)
                {
                    skipped.Npc.Fail(Npc.MotorErrorMessage, error);
                }
            }
            moving.Truncate(kept);
            Waits.EndTicks(dt);
        }

        void EndSkipping(Npc npc)
        {
            if (!npc.IsSkippingTicks)
                return;
            timers.Cancel(npc.SkippedTicks);
            npc.SkippedTicks.IsActive = false;
            npc.SkippedSeconds = now - npc.SkippedTicks.StartedAt;
        }

        void RebuildDueList()
        {
            becomingDue.Sort(ByEnableOrder);
            Npc last = null;
            for (int i = 0, j = 0; i < due.Count || j < becomingDue.Count; )
            {
                bool stays =
                    j == becomingDue.Count
                    || (i < due.Count && due.Items[i].EnableOrder < becomingDue[j].EnableOrder);
                Npc npc = stays ? due.Items[i++] : becomingDue[j++];
                if (npc != last && npc.Scheduler == this && !npc.IsSkippingTicks && !npc.IsWaiting)
                    nextDue.Add(last = npc);
            }
            (due, nextDue) = (nextDue, due);
            nextDue.Truncate(0);
            becomingDue.Clear();
            hasRemovals = false;
        }
    }
}
