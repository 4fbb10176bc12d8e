using System;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The NPCs of one phase that wait, or have waited.</summary>
    sealed class WaitList
    {
        /// <summary>An NPC keeps its place between two waits, so that a pass goes through memory in order.</summary>
        readonly FastList<Wait> waits = new FastList<Wait>();
        readonly FastList<Wait> needingEndTick = new FastList<Wait>();

        /// <summary>Each wait's position, side by side, since a tick may have many searches for neighbours.</summary>
        readonly FastList<Vector3> positions = new FastList<Vector3>();
        bool hasRemovals;

        /// <summary>How many are waiting now.</summary>
        public int Count { get; private set; }

        public void Begin(Npc npc, float seconds, double now)
        {
            Wait wait = npc.Wait ??= new Wait(npc);
            if (wait.Stage != WaitStage.None)
                return;
            if (wait.List != this)
            {
                (wait.List, wait.Index) = (this, waits.Count);
                waits.Add(wait);
                positions.Add(default);
            }
            wait.Begin(seconds, now);
            positions.Items[wait.Index] = wait.Position;
            Count++;
        }

        public void End(Wait wait, double at, bool isInTick)
        {
            wait.End(at, isInTick);
            Count--;
        }

        /// <summary>Call it when an NPC that has ever waited leaves the phase.</summary>
        public void NoteRemoval() => hasRemovals = true;

        /// <summary>Reads a tick for each that waits, and has the scheduler wake those for whom something has changed.</summary>
        public void Advance(TickScheduler scheduler, double now, EntityTable entities)
        {
            if (hasRemovals)
                DropRemoved(scheduler);
            Wait[] items = waits.Items;
            for (int i = 0, count = waits.Count; i < count; i++)
            {
                Wait wait = items[i];
                if (wait.Stage != WaitStage.Waiting || wait.List != this)
                    continue;
                try
                {
                    WaitTick tick = wait.Advance(now, entities);
                    positions.Items[i] = wait.Position;
                    if (tick == WaitTick.Changed)
                        scheduler.EndWait(wait.Npc, isInTick: true);
                    else if (tick == WaitTick.Moving)
                        needingEndTick.Add(wait);
                }
                catch (Exception error)
                {
                    wait.Npc.Fail(Npc.MotorErrorMessage, error);
                }
            }
        }

        /// <summary>Finishes the tick for the bodies that fall, slide or are measured.</summary>
        public void EndTicks(float dt)
        {
            for (int i = 0; i < needingEndTick.Count; i++)
            {
                Wait wait = needingEndTick.Items[i];
                try
                {
                    if (wait.Stage == WaitStage.Waiting)
                        wait.Npc.EndTick(dt);
                }
                catch (Exception error)
                {
                    wait.Npc.Fail(Npc.MotorErrorMessage, error);
                }
            }
            needingEndTick.Truncate(0);
        }

        /// <summary>Answers the wire's WaitingNear.</summary>
        public void WriteNear(in Vector3 centre, float radius, WireWriter writer)
        {
            float squared = radius < 0 ? float.PositiveInfinity : SquaredReach(radius);
            for (int i = NextNear(0, centre, squared); i < waits.Count; i = NextNear(i + 1, centre, squared))
            {
                Wait wait = waits.Items[i];
                WritePose(wait, writer);
                if (wait.Stage == WaitStage.Waiting)
                    wait.Npc.Navigator?.WritePath(writer);
            }
        }

        /// <summary>Writes the pose of each that has moved by more than this since the script last heard of it.</summary>
        public void WriteMoved(float metres, WireWriter writer)
        {
            for (int i = 0; i < waits.Count; i++)
            {
                Wait wait = waits.Items[i];
                if (
                    wait.Stage != WaitStage.Waiting
                    || wait.List != this
                    || (wait.Position - wait.ReportedAt).sqrMagnitude <= metres * metres
                )
                    continue;
                wait.ReportedAt = wait.Position;
                WritePose(wait, writer);
            }
        }

        /// <summary>Wakes those whom a noise reaches, and keeps it for their next tick.</summary>
        public void KeepNoise(in Noise noise)
        {
            float squared = noise.Range * noise.Range;
            for (
                int i = NextNear(0, noise.Position, squared);
                i < waits.Count;
                i = NextNear(i + 1, noise.Position, squared)
            )
                noise.KeepFor(waits.Items[i].Npc);
        }

        // The script compares in other numbers than these, so the sphere is a little larger.
        static float SquaredReach(float radius) => (radius * 1.001f + 0.01f) * (radius * 1.001f + 0.01f);

        /// <summary>The first from this index on that is in the sphere, and that the script takes to be waiting.</summary>
        int NextNear(int from, in Vector3 centre, float squared)
        {
            Vector3[] all = positions.Items;
            float centreX = centre.x;
            for (int i = from, count = waits.Count; i < count; i++)
            {
                float x = all[i].x - centreX;
                if (x * x > squared)
                    continue;
                float y = all[i].y - centre.y,
                    z = all[i].z - centre.z;
                if (
                    x * x + y * y <= squared
                    && (x * x + y * y + z * z <= squared || waits.Items[i].Npc.Space != SpaceKind.ThreeD)
                    && waits.Items[i].Stage != WaitStage.None
                    && waits.Items[i].List == this
                )
                    return i;
            }
            return waits.Count;
        }

        static void WritePose(Wait wait, WireWriter writer)
        {
            wait.CatchUp();
            var motor = wait.Npc.Motor;
            writer.WritePose(wait.Npc.Handle, motor.Position, motor.Rotation, motor.Velocity);
        }

        void DropRemoved(TickScheduler scheduler)
        {
            int kept = 0;
            for (int i = 0; i < waits.Count; i++)
            {
                Wait wait = waits.Items[i];
                if (wait.List == this && wait.Npc.Scheduler == scheduler)
                {
                    positions.Items[wait.Index = kept] = wait.Position;
                    waits.Items[kept++] = wait;
                }
                else if (wait.List == this)
                    wait.List = null;
            }
            waits.Truncate(kept);
            positions.Truncate(kept);
            hasRemovals = false;
        }
    }
}
