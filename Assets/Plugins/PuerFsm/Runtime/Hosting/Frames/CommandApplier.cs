using System;
using System.Collections.Generic;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Carries out a reply's commands, and queues the events and state changes for the game.</summary>
    sealed class CommandApplier
    {
        readonly Session session;
        readonly EntityTable entities;
        readonly NotificationQueue notifications;
        readonly WireReader reply;
        readonly HashSet<CommandCode> loggedAsUnhandled = new HashSet<CommandCode>();

        public CommandApplier(Session session, WireReader reply)
        {
            this.session = session;
            entities = session.Entities;
            notifications = session.Notifications;
            this.reply = reply;
        }

        /// <summary><paramref name="ticked"/> is null for a frame without a Step.</summary>
        public RequestResult Apply(FastList<Npc> ticked, float dt)
        {
            notifications.Reserve(ticked?.Count ?? 0);
            RequestResult result = default;
            Npc npc = null;
            for (CommandCode code; (code = (CommandCode)reply.Next()) != 0; )
            {
                if (code != CommandCode.Move && code != CommandCode.Turn)
                {
                    ApplyOther(code, ref result);
                    continue;
                }
                // Nearly every NPC sends these two in every tick, one after the other, so they have a fast path.
                int handle = reply.Peek();
                if (npc == null || npc.Handle != handle)
                    npc = entities.NpcOf(handle);
                if (npc != null)
                    MoveOrTurn(npc, code, dt);
            }
            if (ticked != null)
                EndTicks(ticked, dt);
            return result;
        }

        /// <summary>
        /// Every command but Move and Turn has a case here. To work on an NPC's components, a case gets the NPC
        /// from <see cref="TryGetMovable"/> or <see cref="TryGetRunning"/>. An exception then stops only that NPC.
        /// </summary>
        void ApplyOther(CommandCode code, ref RequestResult result)
        {
            Npc npc = null;
            try
            {
                switch (code)
                {
                    case CommandCode.Welcome:
                        // LoadedBundle reads it, before any reply is applied.
                        break;
                    case CommandCode.Log:
                        var log = new LogCommand(reply);
                        ConsoleLog.Log(log.Level, log.Message, entities.ObjectOf(log.Npc));
                        break;
                    case CommandCode.Watch:
                        var watch = new WatchCommand(reply);
                        entities.Watch(watch.Entity, watch.Detail);
                        break;
                    case CommandCode.Halt:
                        entities.NpcOf(new HaltCommand(reply).Npc)?.Halt();
                        break;
                    case CommandCode.Entered:
                        QueueEntered(new EnteredCommand(reply));
                        break;
                    case CommandCode.Exited:
                        var exited = new ExitedCommand(reply);
                        if (entities.NpcOf(exited.Npc) is Npc exiting)
                            notifications.Add(Notification.StateExited, exiting, exited.State);
                        break;
                    case CommandCode.Emit:
                        var emit = new EmitCommand(reply);
                        if (entities.NpcOf(emit.Npc) is Npc sender && CheckNumbers(sender, code))
                            notifications.Add(Notification.Event, sender, emit.Name, emit.Payload);
                        break;
                    case CommandCode.StartAction:
                        var start = new StartActionCommand(reply);
                        if (TryGetRunning(start.Npc, code, out npc))
                            (npc.Actions ??= new ActionCalls(npc)).Start(start);
                        break;
                    case CommandCode.CancelAction:
                        var cancel = new CancelActionCommand(reply);
                        entities.NpcOf(cancel.Npc)?.Actions?.Cancel(cancel.Call);
                        break;
                    case CommandCode.Impulse:
                        var impulse = new ImpulseCommand(reply);
                        if (TryGetMovable(impulse.Npc, code, out npc))
                            npc.Motor.AddImpulse(impulse.Velocity);
                        break;
                    case CommandCode.Launch:
                        var launch = new LaunchCommand(reply);
                        if (TryGetMovable(launch.Npc, code, out npc))
                            npc.Motor.Launch(launch.Speed);
                        break;
                    case CommandCode.Teleport:
                        var teleport = new TeleportCommand(reply);
                        if (TryGetMovable(teleport.Npc, code, out npc))
                            npc.Teleport(teleport.Position);
                        break;
                    case CommandCode.Velocity:
                        var velocity = new VelocityCommand(reply);
                        if (TryGetMovable(velocity.Npc, code, out npc))
                            npc.Motor.SetVelocity(velocity.Velocity);
                        break;
                    case CommandCode.Animate:
                        var animate = new AnimateCommand(reply);
                        if (TryGetMovable(animate.Npc, code, out npc))
                            npc.Animator?.Write(animate);
                        break;
                    case CommandCode.CrossFade:
                        var fade = new CrossFadeCommand(reply);
                        if (TryGetMovable(fade.Npc, code, out npc))
                            npc.Animator?.CrossFade(fade);
                        break;
                    case CommandCode.Rest:
                        var rest = new RestCommand(reply);
                        if (TryGetRunning(rest.Npc, code, out npc))
                            npc.SkipTicks(rest);
                        break;
                    case CommandCode.Wait:
                        var wait = new WaitCommand(reply);
                        if (TryGetRunning(wait.Npc, code, out npc))
                            npc.BeginWait(wait);
                        break;
                    case CommandCode.WaitOnPath:
                        var onPath = new WaitOnPathCommand(reply);
                        if (TryGetWaiting(onPath.Npc, code, out npc) && npc.Navigator != null)
                            npc.Wait.Path = new PathWatch(onPath, npc.Navigator, npc.Scheduler.Now);
                        break;
                    case CommandCode.WaitOnDistance:
                        var onDistance = new WaitOnDistanceCommand(reply);
                        if (TryGetWaiting(onDistance.Npc, code, out npc))
                            npc.Wait.Conditions.Add(onDistance, npc.Space);
                        break;
                    case CommandCode.WaitOnEntity:
                        var onEntity = new WaitOnEntityCommand(reply);
                        if (TryGetWaiting(onEntity.Npc, code, out npc))
                            npc.Wait.Conditions.Add(onEntity);
                        break;
                    case CommandCode.WaitOnPose:
                        var onPose = new WaitOnPoseCommand(reply);
                        if (TryGetWaiting(onPose.Npc, code, out npc))
                            npc.Wait.Conditions.Add(onPose);
                        break;
                    case CommandCode.WaitOnClock:
                        var onClock = new WaitOnClockCommand(reply);
                        if (TryGetWaiting(onClock.Npc, code, out npc))
                            npc.Wait.Conditions.Add(onClock);
                        break;
                    case CommandCode.ReportPoses:
                        session.PoseSpacing = new ReportPosesCommand(reply).Metres;
                        break;
                    case CommandCode.Wake:
                        if (TryGetRunning(new WakeCommand(reply).Npc, code, out npc))
                        {
                            npc.IsRestingInScript = false;
                            npc.Wake();
                        }
                        break;
                    case CommandCode.Control:
                        var control = new ControlCommand(reply);
                        if (TryGetRunning(control.Npc, code, out npc))
                            npc.SetDriver(control.Driver);
                        break;
                    case CommandCode.Agent:
                        var settings = new AgentCommand(reply);
                        if (TryGetRunning(settings.Npc, code, out npc))
                            npc.Navigator?.Configure(settings);
                        break;
                    case CommandCode.GoTo:
                        var goTo = new GoToCommand(reply);
                        if (TryGetRunning(goTo.Npc, code, out npc))
                            npc.Navigator?.GoTo(goTo.Goal, goTo.Position);
                        break;
                    case CommandCode.StopPath:
                        if (!TryGetRunning(new StopPathCommand(reply).Npc, code, out npc))
                            break;
                        npc.Navigator?.Stop();
                        npc.Pathfinder?.Cancel();
                        break;
                    case CommandCode.FindPath:
                        var findPath = new FindPathCommand(reply);
                        if (TryGetRunning(findPath.Npc, code, out npc))
                            npc.Pathfinder?.FindPath(findPath);
                        break;
                    case CommandCode.Cross:
                        var cross = new CrossCommand(reply);
                        if (TryGetRunning(cross.Npc, code, out npc))
                            npc.Navigator?.Cross(cross.Position);
                        break;
                    case CommandCode.EndCross:
                        var endCross = new EndCrossCommand(reply);
                        if (TryGetRunning(endCross.Npc, code, out npc))
                            npc.Navigator?.EndCross(endCross.Position);
                        break;
                    case CommandCode.Ray:
                        var ray = new RayCommand(reply);
                        if (TryGetRunning(ray.Npc, code, out npc))
                            npc.Sensors.Start(ray);
                        break;
                    case CommandCode.Scan:
                        var scan = new ScanCommand(reply);
                        if (TryGetRunning(scan.Npc, code, out npc))
                            npc.Sensors.Start(npc, scan);
                        break;
                    case CommandCode.Track:
                        var track = new TrackCommand(reply);
                        if (TryGetRunning(track.Npc, code, out npc))
                            npc.Sensors.Track(track);
                        break;
                    case CommandCode.Contacts:
                        var contacts = new ContactsCommand(reply);
                        if (TryGetRunning(contacts.Npc, code, out npc))
                            npc.Sensors.Start(npc, contacts);
                        break;
                    case CommandCode.StopSensor:
                        var stop = new StopSensorCommand(reply);
                        if (TryGetRunning(stop.Npc, code, out npc))
                            npc.Sensors.Stop(stop.Sensor);
                        break;
                    case CommandCode.Saved:
                        result.Save = new SavedCommand(reply).Save;
                        break;
                    case CommandCode.Restored:
                        ResumeRestored(new RestoredCommand(reply), ref result);
                        break;
                    case CommandCode.SetClock:
                        NpcClock.Seconds = new SetClockCommand(reply).Seconds.AsDouble();
                        break;
                    case CommandCode.Shared:
                        result.Shared = new SharedCommand(reply).Value;
                        break;
                    case CommandCode.Refused:
                        result.Error = new RefusedCommand(reply).Message;
                        break;
                    case CommandCode.Recording:
                        var recording = new RecordingCommand(reply);
                        if (recording.Asked)
                            result.Recording = recording.File;
                        else
                            RecordingFiles.WriteForError(recording.File);
                        break;
                    case CommandCode.Studio:
                        notifications.Add(Notification.StudioMessage, null, new StudioCommand(reply).Message);
                        break;
                    default:
                        if (loggedAsUnhandled.Add(code))
                            ConsoleLog.Log(LogLevel.Error, WireReader.UnhandledMessage($"command {code}"));
                        break;
                }
            }
            catch (Exception error) when (npc != null)
            {
                npc.Fail(Npc.MotorErrorMessage, error);
            }
        }

        /// <summary>For a command whose effect lasts, such as a path or a sensor. Call it after reading the command.</summary>
        bool TryGetRunning(int handle, CommandCode code, out Npc npc)
        {
            npc = entities.NpcOf(handle);
            return npc != null && npc.Status == NpcStatus.Running && CheckNumbers(npc, code);
        }

        bool TryGetWaiting(int handle, CommandCode code, out Npc npc) =>
            TryGetRunning(handle, code, out npc) && npc.IsWaiting;

        /// <summary>
        /// For a command that acts once, which a disabled NPC's exit hooks may send too. Call it after reading
        /// the command.
        /// </summary>
        bool TryGetMovable(int handle, CommandCode code, out Npc npc)
        {
            npc = entities.NpcOf(handle);
            return npc != null
                && (npc.Status == NpcStatus.Running || npc.CanExitHooksMoveBody)
                && CheckNumbers(npc, code);
        }

        void MoveOrTurn(Npc npc, CommandCode code, float dt)
        {
            bool running = npc.Status == NpcStatus.Running;
            if (!running && !npc.CanExitHooksMoveBody)
                return;
            try
            {
                if (code == CommandCode.Turn)
                {
                    Turn(npc, new TurnCommand(reply).Rotation, dt);
                    return;
                }
                var move = new MoveCommand(reply);
                if (!CheckNumbers(npc, code))
                    return;
                if (npc.SkippedTicks != null && npc.SkippedTicks.KeepsMoving)
                    npc.SkippedTicks.RepeatMove(move);
                npc.HasMove = true;
                npc.LatestMove = move;
                npc.Motor.Move(move.Velocity, move.Flying, running ? dt : 0);
            }
            catch (Exception error)
            {
                npc.Fail(Npc.MotorErrorMessage, error);
            }
        }

        void Turn(Npc npc, Quaternion q, float dt)
        {
            if (!CheckNumbers(npc, CommandCode.Turn))
                return;
            float squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
            // A Rigidbody refuses a rotation that is not of unit length.
            if (squared < 0.9999f || squared > 1.0001f)
            {
                if (squared < 1e-12f || float.IsInfinity(squared))
                {
                    npc.Fail(
                        "has stopped, because its script turned it to a quaternion that is no rotation."
                    );
                    return;
                }
                float scale = 1 / Mathf.Sqrt(squared);
                q = new Quaternion(q.x * scale, q.y * scale, q.z * scale, q.w * scale);
            }
            if (npc.SkippedTicks != null && npc.SkippedTicks.KeepsMoving && npc.Space != SpaceKind.SideView)
                q = npc.SkippedTicks.SpreadTurn(q, dt);
            npc.Turn(q);
        }

        void QueueEntered(in EnteredCommand entered)
        {
            if (!(entities.NpcOf(entered.Npc) is Npc npc))
                return;
            npc.HasStarted = true;
            notifications.Add(Notification.StateEntered, npc, entered.State);
        }

        void ResumeRestored(in RestoredCommand restored, ref RequestResult result)
        {
            result.Missing = restored.Missing;
            result.Restored = new List<Npc>();
            for (int i = 0; i < restored.Npcs.Count; i++)
            {
                if (!(entities.Find(restored.Npcs[i].AsGameObject())?.Npc is Npc npc))
                    continue;
                npc.Resume();
                result.Restored.Add(npc);
            }
        }

        /// <summary>Finishes the tick of bodies that move by steps, and of agents.</summary>
        static void EndTicks(FastList<Npc> npcs, float dt)
        {
            for (int i = 0; i < npcs.Count; i++)
            {
                Npc npc = npcs.Items[i];
                if (npc.Status != NpcStatus.Running || (npc.Navigator == null && !npc.Motor.NeedsEndTick))
                    continue;
                try
                {
                    npc.EndTick(dt);
                    if (npc.IsWaiting)
                        npc.Wait.PrepareNextTick();
                }
                catch (Exception error)
                {
                    npc.Fail(Npc.MotorErrorMessage, error);
                }
            }
        }

        /// <summary>Stops the NPC, and returns false, if the command just read held NaN or infinity.</summary>
        bool CheckNumbers(Npc npc, CommandCode code) => reply.IsValid || FailForNumbers(npc, code);

        static bool FailForNumbers(Npc npc, CommandCode code)
        {
            npc.Fail($"has stopped, because its script sent NaN or infinity in a {code}. Check its maths.");
            return false;
        }
    }
}
