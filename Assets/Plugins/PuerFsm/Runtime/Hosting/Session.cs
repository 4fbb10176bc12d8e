using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using PuerFsm.Modules;
using PuerFsm.Scripting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace PuerFsm.Hosting
{
    /// <summary>All NPCs and the script that runs them, from the first NPC to the end of play.</summary>
    sealed partial class Session
    {
        const string CannotStart = "No NPC can run. ";

        public readonly EntityTable Entities;
        public readonly ConsoleLog ConsoleLog = new ConsoleLog();
        public readonly PhysicsModules Physics = new PhysicsModules();
        public readonly Interpolator Interpolator;
        public readonly TagLookup Tags = new TagLookup();
        public readonly NotificationQueue Notifications = new NotificationQueue();
        public readonly UnfinishedLinks UnfinishedLinks = new UnfinishedLinks();
        public readonly BlackboardCache Blackboards = new BlackboardCache();
        public readonly SaveIds SaveIds;

        /// <summary>The studio's messages that wait for a frame.</summary>
        public readonly List<string> StudioMessages = new List<string>();

        /// <summary>The NPCs to wake because the game has answered an action, which any thread may do.</summary>
        public readonly ConcurrentQueue<Npc> AnsweredNpcs = new ConcurrentQueue<Npc>();

        /// <summary>The behaviours that were still enabled when the session ended.</summary>
        public readonly List<NpcBehaviour> StillEnabled = new List<NpcBehaviour>();

        /// <summary>Counts up before each physics step.</summary>
        public int FixedSteps;

        readonly BundleLoader loader = new BundleLoader();
        readonly TickScheduler[] schedulers = { new TickScheduler(), new TickScheduler() };
        readonly HashSet<Npc> enabled = new HashSet<Npc>();
        readonly List<Npc> newlyEnabled = new List<Npc>();
        readonly List<Noise> noises = new List<Noise>();
        List<Npc> newlyDisabled = new List<Npc>();
        List<Npc> despawning = new List<Npc>();
        Bundle bundle;
        long enabledCount;

        /// <summary>How many ticks, saves and reloads are under way, one inside another.</summary>
        int workDepth;

        /// <summary>Whether a frame is being gathered, run or applied, so that no other can begin.</summary>
        bool inFrame;
        bool ended;
        bool endsAfterWork;

        /// <summary>Loads nothing before the first tick, so that any Awake or Start can still set things up.</summary>
        public Session(Bundle bundle, Scene dontDestroyOnLoad)
        {
            this.bundle = bundle;
            Entities = new EntityTable(Physics);
            Interpolator = new Interpolator(Physics);
            SaveIds = new SaveIds(dontDestroyOnLoad);
        }

        /// <summary>Null before the first tick, and after a failure or the end.</summary>
        public LoadedBundle LoadedBundle { get; private set; }

        /// <summary>Why no NPC can run, or null.</summary>
        public string Failure { get; private set; }

        /// <summary>Whether a tick is running, with its queries and handlers.</summary>
        public bool IsBusy => workDepth > 0;

        /// <summary>Chooses another bundle. Returns false if the session has already tried to load one.</summary>
        public bool TryUse(Bundle other)
        {
            if (Failure != null || LoadedBundle != null)
                return false;
            bundle = other;
            return true;
        }

        public Npc Add(NpcBehaviour behaviour)
        {
            if (ended)
            {
                StillEnabled.Add(behaviour);
                return null;
            }
            var npc = new Npc(this, behaviour, ++enabledCount);
            enabled.Add(npc);
            if (Failure != null)
                npc.Halt();
            else
                newlyEnabled.Add(npc);
            return npc;
        }

        public void Remove(Npc npc)
        {
            if (!enabled.Remove(npc))
                return;
            bool wasRunning = npc.Status == NpcStatus.Running;
            npc.StopTicking(NpcStatus.Disabled);
            if (npc.Entity == null || Failure != null)
            {
                npc.Behaviour.Callbacks.ClearStatesOf(npc);
                return;
            }
            newlyDisabled.Add(npc);
            try
            {
                // Now, as the object may be destroyed or reused before the exit hooks run.
                if (wasRunning)
                    npc.ReadLastPose();
            }
            catch (Exception error)
            {
                ConsoleLog.ErrorOnce(npc, Npc.MotorErrorMessage, error);
            }
        }

        /// <summary>Stops the NPC's body, and removes it without its exit hooks.</summary>
        public void LoseAuthority(Npc npc)
        {
            npc.LostAuthority = true;
            // So that a client which runs no NPC loads no script.
            newlyEnabled.Remove(npc);
            npc.Halt();
            Remove(npc);
        }

        public void AddNoise(in Noise noise)
        {
            if (newlyEnabled.Count + schedulers[0].Count + schedulers[1].Count > 0)
                noises.Add(noise);
        }

        public void Tick(Phase phase, float dt)
        {
            if (phase == Phase.FixedUpdate)
            {
                FixedSteps++;
                Interpolator.BeginFixedStep();
            }
            else
                Interpolator.BeginUpdate();
            if (newlyEnabled.Count > 0)
            {
                // An NPC that has its authority back spawns with the same handle.
                if (newlyDisabled.Exists(npc => npc.LostAuthority))
                    Flush();
                ScheduleNewNpcs();
            }
            while (AnsweredNpcs.TryDequeue(out Npc answered))
            {
                if (answered.HasQueuedInputs)
                    answered.Wake();
            }
            TickScheduler scheduler = schedulers[(int)phase];
            FastList<Npc> due = scheduler.Advance(dt);
            if (due.Count > 0 || scheduler.Waits.Count > 0 || (noises.Count > 0 && scheduler.Count > 0))
                RunFrame(phase, dt);
            else if (scheduler.HasBodiesToMove)
                MoveSkippingBodies(scheduler, dt);
        }

        public void FinishFrame()
        {
            Flush();
            if (schedulers[0].Count + schedulers[1].Count + newlyEnabled.Count == 0)
                noises.Clear();
            if (!UnfinishedLinks.IsEmpty)
                UnfinishedLinks.Advance(Time.deltaTime);
            Budget.FinishFrame();
            SaveIds.ClearCache();
            loader.FinishFrame();
            Interpolator.Show();
        }

        /// <summary>Sends despawns and the studio's messages now, without a tick.</summary>
        public void Flush()
        {
            if (inFrame)
                return;
            if (StudioMessages.Count > 0)
                RunFrame();
            // A handler of one NPC's last events may disable another.
            while (newlyDisabled.Count > 0)
                RunFrame();
        }

        /// <summary>Despawns every NPC and disposes the engine, once any running tick is over.</summary>
        public void End()
        {
            ended = true;
            endsAfterWork = IsBusy;
            if (IsBusy)
                return;
            foreach (var npc in InEnableOrder())
            {
                if (enabled.Contains(npc))
                    StillEnabled.Add(npc.Behaviour);
                Remove(npc);
            }
            Flush();
            UnfinishedLinks.Advance(float.PositiveInfinity);
            Unload();
        }

        public List<Npc> InEnableOrder() => enabled.OrderBy(npc => npc.EnableOrder).ToList();

        /// <summary>Afterwards there is either a <see cref="LoadedBundle"/> or a <see cref="Failure"/>.</summary>
        public void LoadIfNeeded()
        {
            if (LoadedBundle != null || Failure != null)
                return;
            try
            {
                LoadedBundle = loader.Load(bundle ?? Bundle.LoadProjectBundle(), this);
                StudioPipe.RaiseChanged(ScriptChange.Started);
            }
            catch (Exception error)
            {
                FailAll(CannotStart, error);
            }
        }

        /// <summary>Loads the bundle if need be, and gives the newly enabled NPCs their phase.</summary>
        void ScheduleNewNpcs()
        {
            LoadIfNeeded();
            try
            {
                newlyEnabled.RemoveAll(npc =>
                    npc.Status != NpcStatus.WaitingToStart || npc.GameObject == null
                );
                SaveIds.NumberFirstNpcs(newlyEnabled);
                foreach (var npc in newlyEnabled)
                {
                    npc.Type = npc.Behaviour.NpcType ?? "";
                    Schedule(npc);
                }
            }
            catch (Exception error)
            {
                FailAll(CannotStart, error);
            }
            newlyEnabled.Clear();
        }

        void Schedule(Npc npc)
        {
            var (space, isFlier) = LoadedBundle.BodyOf(npc.Type);
            // A reload has moved its type to another space, where its body, its sensors and its memory mean nothing.
            if (space != npc.Space && npc.Status != NpcStatus.WaitingToStart)
            {
                Remove(npc);
                npc.Behaviour.JoinSession();
                return;
            }
            (npc.Space, npc.IsFlier, npc.Physics) = (space, isFlier, Physics.Use(space));
            TickScheduler scheduler = schedulers[(int)LoadedBundle.PhaseOf(npc.Type)];
            if (npc.Scheduler == scheduler)
                return;
            npc.Scheduler?.Remove(npc);
            scheduler.Add(npc);
        }

        /// <summary>A tick that every NPC skips, so the script is not called.</summary>
        void MoveSkippingBodies(TickScheduler scheduler, float dt)
        {
            workDepth++;
            inFrame = true;
            Physics.ClearCache();
            using (ProfilerMarkers.Apply.Auto())
                scheduler.MoveSkippingBodies(dt);
            inFrame = false;
            FinishWork();
        }

        /// <summary>One frame: gather, script, apply, deliver. It ticks a phase, or makes a request.</summary>
        /// <param name="only">NPCs to tick in place of the phase's, outside its time.</param>
        RequestResult RunFrame(
            Phase? phase = null,
            float dt = 0,
            FastList<Npc> only = null,
            Action<WireWriter> request = null
        )
        {
            FastList<Npc> due = only;
            RequestResult result = default;
            workDepth++;
            inFrame = true;
            Physics.ClearCache();
            (despawning, newlyDisabled) = (newlyDisabled, despawning);
            try
            {
                LoadedBundle script = LoadedBundle;
                using (ProfilerMarkers.Gather.Auto())
                {
                    WireWriter frame = script.Open();
                    if (phase != null)
                        frame.WriteStep(phase.Value, dt);
                    script.Gatherer.Begin(despawning);
                    Blackboards.ForgetReads();
                    Blackboards.WriteChanges(frame);
                    foreach (string message in StudioMessages)
                        frame.WriteStudio(message);
                    StudioMessages.Clear();
                    if (only != null)
                    {
                        script.Gatherer.BeginTicks(null);
                        script.Gatherer.WriteTicks(only, dt);
                    }
                    else if (phase != null)
                        due = WritePhaseTicks(schedulers[(int)phase], dt, frame);
                    request?.Invoke(frame);
                    script.Gatherer.End();
                }
                if (Budget.IsOn)
                    Budget.StartClock();
                using (ProfilerMarkers.Script.Auto())
                    script.Exchange();
                using (ProfilerMarkers.Apply.Auto())
                {
                    if (Budget.IsOn)
                        Budget.End(dt);
                    if (phase != null)
                        schedulers[(int)phase].MoveSkippingBodies(dt);
                    result = script.Applier.Apply(due, dt);
                }
            }
            catch (Exception error)
            {
                FailAtRuntime(error);
            }
            foreach (var npc in despawning)
            {
                if (npc.LostAuthority)
                    Entities.Unassign(npc.Entity);
                else
                    Entities.Release(npc.Entity);
                Notifications.Add(Notification.NpcRemoved, npc, null);
            }
            despawning.Clear();
            ticking = null;
            inFrame = false;
            FinishWork();
            return result;
        }

        /// <summary>Undoes <c>workDepth++</c>. The outermost piece of work calls the game's handlers.</summary>
        void FinishWork()
        {
            Interpolator.EndMoves();
            if (workDepth == 1)
            {
                using (ProfilerMarkers.Handlers.Auto())
                    Notifications.Deliver();
            }
            if (--workDepth == 0 && endsAfterWork)
                End();
        }

        void FailAtRuntime(Exception error) =>
            FailAll(
                "All NPCs have stopped, because the script runtime failed. Fix this and play again: ",
                error
            );

        void FailAll(string what, Exception error)
        {
            Failure = what + Describe(error);
            ConsoleLog.Log(LogLevel.Error, Failure);
            foreach (var npc in enabled.ToArray())
                npc.Halt();
            foreach (var npc in newlyDisabled)
                npc.Behaviour.Callbacks.ClearStatesOf(npc);
            newlyDisabled.Clear();
            Unload();
        }

        static string Describe(Exception error) =>
            error is ScriptException ? error.Message : error.ToString();

        void Unload()
        {
            LoadedBundle old = LoadedBundle;
            LoadedBundle = null;
            StudioMessages.Clear();
            old?.Dispose();
            loader.Dispose();
            Physics.Dispose();
            if (old != null)
                StudioPipe.RaiseChanged(ScriptChange.Ended);
        }
    }
}
