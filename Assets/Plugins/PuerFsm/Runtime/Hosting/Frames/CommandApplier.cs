using System;
using System.Collections.Generic;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Carries out a reply's commands, and notes what the game must hear of afterwards.</summary>
    sealed class CommandApplier
    {
        readonly EntityTable entities;
        readonly NotificationQueue notifications;
        readonly WireReader reply;

        public CommandApplier(Session session, WireReader reply)
        {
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
                if (code >= CommandCode.Saved && code <= CommandCode.Studio)
                {
                    Take(code, ref result);
                    continue;
                }
                // Every other command starts with a handle, and an NPC's commands come together.
                int handle = reply.Peek();
                if (npc == null || npc.Handle != handle)
                    npc = entities.NpcOf(handle);
                if (code < CommandCode.Move)
                    Note(npc, code);
                else if (npc != null)
                    Act(npc, code, dt);
            }
            if (ticked != null)
                EndTicks(ticked, dt);
            return result;
        }

        void Take(CommandCode code, ref RequestResult result)
        {
            switch (code)
            {
                case CommandCode.Saved:
                    result.Save = new SavedCommand(reply).Save;
                    break;
                case CommandCode.Restored:
                    var restored = new RestoredCommand(reply);
                    result.Missing = restored.Missing;
                    result.Restored = new List<Npc>();
                    for (int i = 0; i < restored.Npcs.Count; i++)
                    {
                        if (!(entities.Find(restored.Npcs[i].AsGameObject())?.Npc is Npc npc))
                            continue;
                        npc.Resume();
                        result.Restored.Add(npc);
                    }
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
                    notifications.Add(null, code, new StudioCommand(reply).Message);
                    break;
            }
        }

        void Note(Npc npc, CommandCode code)
        {
            switch (code)
            {
                case CommandCode.Log:
                    var log = new LogCommand(reply);
                    ConsoleLog.Log(log.Level, log.Message, entities.ObjectOf(log.Npc));
                    break;
                case CommandCode.Watch:
                    var watch = new WatchCommand(reply);
                    entities.Watch(watch.Entity, watch.Detail);
                    break;
                case CommandCode.Halt:
                    npc?.Halt();
                    break;
                case CommandCode.Entered when npc != null:
                    npc.HasStarted = true;
                    notifications.Add(npc, code, new EnteredCommand(reply).State);
                    break;
                case CommandCode.Exited when npc != null:
                    notifications.Add(npc, code, new ExitedCommand(reply).State);
                    break;
                case CommandCode.Emit when npc != null:
                    var emit = new EmitCommand(reply);
                    if (CheckNumbers(npc, code))
                        notifications.Add(npc, code, emit.Name, emit.Payload);
                    break;
            }
        }

        void Act(Npc npc, CommandCode code, float dt)
        {
            bool running = npc.Status == NpcStatus.Running;
            if (!running && !(npc.Status == NpcStatus.Disabled && npc.CanExitHooksMoveBody))
                return;
            try
            {
                if (code == CommandCode.Move)
                {
                    var move = new MoveCommand(reply);
                    if (!CheckNumbers(npc, code))
                        return;
                    if (npc.SkippedTicks != null && npc.SkippedTicks.KeepsMoving)
                        npc.SkippedTicks.RepeatMove(move);
                    npc.Motor.Move(move.Velocity, move.Flying, running ? dt : 0);
                }
                else if (code == CommandCode.Turn)
                    Turn(npc, new TurnCommand(reply).Rotation, dt);
                else if (!DoOnce(npc, code) && running)
                    SetStanding(npc, code);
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
            if (npc.SkippedTicks != null && npc.SkippedTicks.KeepsMoving)
                q = npc.SkippedTicks.SpreadTurn(q, dt);
            npc.Turn(q);
        }

        /// <summary>The commands that leave nothing standing, which exit hooks may still give.</summary>
        bool DoOnce(Npc npc, CommandCode code)
        {
            switch (code)
            {
                case CommandCode.Impulse:
                    var impulse = new ImpulseCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Motor.AddImpulse(impulse.Velocity);
                    return true;
                case CommandCode.Teleport:
                    var teleport = new TeleportCommand(reply);
                    if (!CheckNumbers(npc, code))
                        return true;
                    npc.Motor.Teleport(teleport.Position);
                    npc.Navigator?.RequestPathAgain();
                    return true;
                case CommandCode.Animate:
                    var animate = new AnimateCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Animator?.Write(animate);
                    return true;
                case CommandCode.CrossFade:
                    var fade = new CrossFadeCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Animator?.CrossFade(fade);
                    return true;
                default:
                    return false;
            }
        }

        void SetStanding(Npc npc, CommandCode code)
        {
            switch (code)
            {
                case CommandCode.Rest:
                    var rest = new RestCommand(reply);
                    // What a query has sent it in this very tick is still to be read.
                    if (CheckNumbers(npc, code) && !npc.HasQueuedInputs && !npc.Entity.HasNewInputs)
                        npc.Scheduler.BeginSkipping(npc, rest);
                    break;
                case CommandCode.Wake:
                    npc.Wake();
                    break;
                case CommandCode.Control:
                    npc.SetDriver(new ControlCommand(reply).Driver);
                    break;
                case CommandCode.Agent:
                    var settings = new AgentCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Navigator?.Configure(settings);
                    break;
                case CommandCode.GoTo:
                    var goTo = new GoToCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Navigator?.GoTo(goTo.Goal, goTo.Position);
                    break;
                case CommandCode.StopPath:
                    npc.Navigator?.Stop();
                    break;
                case CommandCode.Ray:
                    var ray = new RayCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Sensors.Start(ray);
                    break;
                case CommandCode.Scan:
                    var scan = new ScanCommand(reply);
                    if (CheckNumbers(npc, code))
                        npc.Sensors.Start(npc, scan);
                    break;
                case CommandCode.Contacts:
                    npc.Sensors.Start(new ContactsCommand(reply));
                    ContactRelay.Attach(npc);
                    break;
                case CommandCode.StopSensor:
                    npc.Sensors.Stop(new StopSensorCommand(reply).Sensor);
                    break;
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
                }
                catch (Exception error)
                {
                    npc.Fail(Npc.MotorErrorMessage, error);
                }
            }
        }

        bool CheckNumbers(Npc npc, CommandCode code) => reply.IsValid || FailForNumbers(npc, code);

        static bool FailForNumbers(Npc npc, CommandCode code)
        {
            npc.Fail($"has stopped, because its script sent NaN or infinity in a {code}. Check its maths.");
            return false;
        }
    }
}
