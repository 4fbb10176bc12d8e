using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Modules;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>Writes a frame's inputs: all that the script needs to know of the world.</summary>
    sealed class InputGatherer
    {
        /// <summary>Those that were due in this frame, but stopped before their ticks were written.</summary>
        public readonly List<Npc> LeftOut = new List<Npc>();

        readonly EntityTable entities;
        readonly PhysicsModules physics;
        readonly WireWriter frame;
        readonly Dictionary<string, NpcValue> scratchParams = new Dictionary<string, NpcValue>();

        public InputGatherer(Session session, WireWriter frame)
        {
            entities = session.Entities;
            physics = session.Physics;
            this.frame = frame;
        }

        public void Begin(List<Npc> despawning)
        {
            entities.BeginFrame(frame);
            foreach (var npc in despawning)
            {
                if (npc.LostAuthority)
                {
                    frame.WriteLoseAuthority(npc.Handle);
                    continue;
                }
                if (!npc.HadFailed)
                    WritePose(npc);
                frame.WriteDespawn(npc.Handle);
            }
            // After the loop above, so that their last events name each other by their old handles.
            foreach (var npc in despawning)
            {
                if (!npc.LostAuthority)
                    entities.Detach(npc.Entity);
            }
            entities.Sweep(frame);
        }

        public void Resync() => entities.BeginResync();

        /// <summary>Writes what comes before a frame's ticks.</summary>
        public void BeginTicks(List<Noise> noises)
        {
            if (NpcProfiler.Timer != null)
            {
                NpcProfiler.Timer.BeginFrame();
                frame.WriteProfile();
            }
            for (int i = 0; i < noises?.Count; i++)
                noises[i].Write(frame, entities);
            noises?.Clear();
            LeftOut.Clear();
        }

        public void WriteTicks(FastList<Npc> npcs, float dt)
        {
            for (int i = 0; i < npcs.Count; i++)
            {
                if (!TryWriteTick(npcs.Items[i], dt))
                    LeftOut.Add(npcs.Items[i]);
            }
            physics.FlushRays(frame);
        }

        /// <summary>Returns false if the NPC has stopped instead. The rays must be flushed afterwards.</summary>
        public bool TryWriteTick(Npc npc, float dt)
        {
            npc.HasMove = false;
            try
            {
                bool hasSample = npc.Wait != null && npc.Wait.Stage == WaitStage.Over && npc.Wait.HasSample;
                if (hasSample ? npc.Status != NpcStatus.Running : !Prepare(npc))
                    return false;
                WriteTick(npc, dt, hasSample);
                return true;
            }
            catch (Exception error)
            {
                Fail(npc, error);
                return false;
            }
        }

        /// <summary>Ends the wait of an NPC that a reload is about to save.</summary>
        public void EndWait(Npc npc)
        {
            if (npc.Wait != null && npc.Wait.Stage != WaitStage.None)
                WritePose(npc);
        }

        /// <summary>Brings NPCs up to date for a save or a load, without ticking them.</summary>
        public void WritePoses(List<Npc> npcs)
        {
            foreach (var npc in npcs)
            {
                try
                {
                    // Before the pose is read again, which is no part of the wait.
                    npc.WriteEndOfWait(frame);
                    if (npc.Status == NpcStatus.Failed && npc.Entity != null)
                        npc.ReadPose();
                    else if (!Prepare(npc))
                        continue;
                    WritePose(npc);
                }
                catch (Exception error)
                {
                    Fail(npc, error);
                }
            }
        }

        /// <summary>Tells a new bundle of an NPC that the old one knew.</summary>
        public void Respawn(Npc npc) => frame.WriteSpawn(npc.Handle, npc.Type, npc.Parts, ParamsOf(npc));

        public void End()
        {
            entities.WriteWatched(frame);
            entities.WriteDescriptions(frame);
        }

        static void Fail(Npc npc, Exception error) =>
            npc.Fail(
                npc.Status == NpcStatus.WaitingToStart ? "cannot start. Fix this:" : Npc.MotorErrorMessage,
                error
            );

        /// <summary>
        /// Reads the NPC's pose, or spawns it. Returns whether it is running, as the game's motor may disable
        /// it.
        /// </summary>
        bool Prepare(Npc npc)
        {
            if (npc.Status == NpcStatus.Running)
                npc.ReadPose();
            else if (npc.Status == NpcStatus.WaitingToStart)
                Spawn(npc);
            return npc.Status == NpcStatus.Running;
        }

        void WritePose(Npc npc)
        {
            npc.WriteEndOfWait(frame);
            if (npc.HasQueuedInputs)
                npc.WriteQueuedInputs(frame);
            frame.WritePose(npc.Handle, npc.Motor.Position, npc.Motor.Rotation, npc.Motor.Velocity);
        }

        NpcValue ParamsOf(Npc npc)
        {
            scratchParams.Clear();
            return npc.Behaviour.CollectParams(scratchParams);
        }

        void Spawn(Npc npc)
        {
            // NpcBehaviour.Send can add an NPC before its OnEnable, and OnEnable may then never run.
            if (npc.Behaviour == null || !npc.Behaviour.isActiveAndEnabled)
            {
                npc.Session.Remove(npc);
                return;
            }
            NpcValue values = ParamsOf(npc);
            npc.Parts = npc.FindComponents();
            npc.ReadPose();
            if (npc.Status != NpcStatus.WaitingToStart)
                return;
            Entity entity = entities.GetOrAdd(npc.GameObject);
            if (entity.Npc != null)
            {
                npc.Fail("shares its GameObject with another NpcBehaviour. Remove one of them.");
                return;
            }
            frame.WriteSpawn(entity.Handle, npc.Type, npc.Parts, values);
            entities.Assign(entity, npc);
            npc.Status = NpcStatus.Running;
        }

        void WriteTick(Npc npc, float dt, bool hasSample)
        {
            Motor motor = npc.Motor;
            int steps = 1;
            if (npc.SkippedSeconds > 0 && dt > 0)
                steps += (int)Math.Min(Math.Round(npc.SkippedSeconds / dt), short.MaxValue);
            if (!hasSample)
            {
                npc.Navigator?.Read(motor.Position);
                npc.Sensors.Scan(steps);
            }
            if (npc.Wait != null)
                npc.WriteEndOfWait(frame);
            if (npc.HasQueuedInputs)
                npc.WriteQueuedInputs(frame);
            if (npc.LateTicks > 0)
                frame.WriteBehind(npc.Handle, (float)npc.SkippedSeconds);
            frame.WriteTick(
                npc.Handle,
                (float)(dt + npc.SkippedSeconds),
                motor.Position,
                motor.Rotation,
                motor.Velocity
            );
            npc.HasStarted = true;
            npc.IsRestingInScript = false;
            npc.SkippedSeconds = npc.LateTicks = 0;
            npc.Navigator?.Write(frame);
            npc.Pathfinder?.Write(frame);
            npc.Sensors.Write(npc, frame);
            for (int i = 0; i < npc.KeptNoises?.Count; i++)
                npc.KeptNoises[i].WriteMissed(frame, entities, npc.Handle);
            npc.KeptNoises?.Clear();
        }
    }
}
