using System;
using System.Collections.Generic;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The NPCs of one phase, and which of them are due. A tick never visits one that rests and is still.</summary>
    sealed class Roster
    {
        static readonly Comparison<Npc> BySerial = (a, b) => a.Serial.CompareTo(b.Serial);

        readonly Alarms alarms = new Alarms();

        // These lists keep an NPC that no longer belongs until their next pass, so that any change takes
        // constant time and is safe in the middle of a tick.
        readonly List<Npc> joining = new List<Npc>();
        readonly Pile<Rest> coasting = new Pile<Rest>();
        Pile<Npc> due = new Pile<Npc>();
        Pile<Npc> spare = new Pile<Npc>();
        bool hasLeavers;
        bool hasNewcomers;

        /// <summary>The sum of this phase's ticks, in seconds.</summary>
        double now;

        /// <summary>Resting NPCs count too.</summary>
        public int Count { get; private set; }

        public bool HasCoasters => coasting.Count > 0;

        public void Add(Npc npc)
        {
            npc.Roster = this;
            joining.Add(npc);
            Count++;
            hasNewcomers |= !npc.HasStarted;
        }

        public void Drop(Npc npc)
        {
            EndRest(npc);
            npc.Roster = null;
            hasLeavers = true;
            Count--;
        }

        public void BeginRest(Npc npc, in RestCommand command)
        {
            Rest rest = npc.Rest ??= new Rest(npc);
            if (rest.IsOn)
                return;
            rest.Begin(command, now);
            if (command.Seconds >= 0)
                alarms.Set(rest, now + command.Seconds);
            coasting.Add(rest);
            hasLeavers = true;
        }

        /// <summary>Makes a resting NPC due at the next tick.</summary>
        public void Wake(Rest rest)
        {
            if (!rest.IsOn || rest.IsWoken)
                return;
            rest.IsWoken = true;
            alarms.Cancel(rest);
            joining.Add(rest.Npc);
        }

        /// <summary>Makes it due, and forgets the time that it has skipped, as a load does.</summary>
        public void Restart(Npc npc)
        {
            npc.Wake();
            EndRest(npc);
            npc.Skipped = 0;
        }

        /// <summary>Seconds since its last tick.</summary>
        public float Behind(Npc npc) => npc.IsResting ? (float)(now - npc.Rest.Since) : (float)npc.Skipped;

        /// <summary>Begins a tick, and returns who is due in it, in the order in which they were enabled.</summary>
        public Pile<Npc> Advance(float dt)
        {
            while (alarms.DueBy(now + 1.5 * dt) is Rest rest)
                Wake(rest);
            for (int i = 0; i < joining.Count; i++)
            {
                if (joining[i].Roster == this && joining[i].Rest?.IsWoken == true)
                    EndRest(joining[i]);
            }
            now += dt;
            if (hasLeavers || joining.Count > 0)
                Merge();
            // An NPC that was placed after Instantiate has a body that is still elsewhere.
            if (hasNewcomers && due.Count > 0)
                Physics.SyncTransforms();
            hasNewcomers = false;
            return due;
        }

        /// <summary>Moves the bodies that skip this tick. Call it before the tick's commands begin any new rest.</summary>
        public void Coast(float dt)
        {
            int kept = 0;
            for (int i = 0; i < coasting.Count; i++)
            {
                Rest rest = coasting.Items[i];
                try
                {
                    if (rest.IsOn && rest.Npc.Roster == this && rest.Coast(now, dt))
                        coasting.Items[kept++] = rest;
                }
                catch (Exception error)
                {
                    rest.Npc.Fail(Npc.MotorThrew, error);
                }
            }
            coasting.Cut(kept);
        }

        void EndRest(Npc npc)
        {
            if (!npc.IsResting)
                return;
            alarms.Cancel(npc.Rest);
            npc.Rest.IsOn = false;
            npc.Skipped = now - npc.Rest.Since;
        }

        void Merge()
        {
            joining.Sort(BySerial);
            Npc last = null;
            for (int i = 0, j = 0; i < due.Count || j < joining.Count; )
            {
                bool stays = j == joining.Count || (i < due.Count && due.Items[i].Serial < joining[j].Serial);
                Npc npc = stays ? due.Items[i++] : joining[j++];
                if (npc != last && npc.Roster == this && !npc.IsResting)
                    spare.Add(last = npc);
            }
            (due, spare) = (spare, due);
            spare.Cut(0);
            joining.Clear();
            hasLeavers = false;
        }
    }
}
