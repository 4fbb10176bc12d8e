using System;
using System.Collections.Generic;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Carries out a reply's commands, and notes what the game must hear of afterwards.</summary>
    sealed class Applier
    {
        readonly EntityTable entities;
        readonly News news;
        readonly WireReader reply;

        public Applier(Session session, WireReader reply)
        {
            entities = session.Entities;
            news = session.News;
            this.reply = reply;
        }

        /// <summary><paramref name="ticked"/> is null for a frame without a Step.</summary>
        public Outcome Apply(Pile<Npc> ticked, float dt)
        {
            news.Expect(ticked?.Count ?? 0);
            Outcome outcome = default;
            Npc npc = null;
            for (CommandCode code; (code = (CommandCode)reply.Next()) != 0; )
            {
                if (code >= CommandCode.Saved && code <= CommandCode.Studio)
                {
                    Take(code, ref outcome);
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
                Settle(ticked, dt);
            return outcome;
        }

        void Take(CommandCode code, ref Outcome outcome)
        {
            switch (code)
            {
                case CommandCode.Saved:
                    outcome.Save = new SavedCommand(reply).Save;
                    break;
                case CommandCode.Restored:
                    var restored = new RestoredCommand(reply);
                    outcome.Missing = restored.Missing;
                    outcome.Restored = new List<Npc>();
                    for (int i = 0; i < restored.Npcs.Count; i++)
                    {
                        if (!(entities.Find(restored.Npcs[i].AsGameObject())?.Npc is Npc npc))
                            continue;
                        npc.Resume();
                        outcome.Restored.Add(npc);
                    }
                    break;
                case CommandCode.Refused:
                    outcome.Refusal = new RefusedCommand(reply).Message;
                    break;
                case CommandCode.Recording:
                    var recording = new RecordingCommand(reply);
                    if (recording.Asked)
                        outcome.Recording = recording.File;
                    else
                        Recordings.KeepError(recording.File);
                    break;
                case CommandCode.Studio:
                    news.Add(null, code, new StudioCommand(reply).Message);
                    break;
            }
        }

        void Note(Npc npc, CommandCode code)
        {
            switch (code)
            {
                case CommandCode.Log:
                    var log = new LogCommand(reply);
                    Report.Log(log.Level, log.Message, entities.ObjectOf(log.Npc));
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
                    news.Add(npc, code, new EnteredCommand(reply).State);
                    break;
                case CommandCode.Exited when npc != null:
                    news.Add(npc, code, new ExitedCommand(reply).State);
                    break;
                case CommandCode.Emit when npc != null:
                    var emit = new EmitCommand(reply);
                    if (IsSound(npc, code))
                        news.Add(npc, code, emit.Name, emit.Payload);
                    break;
            }
        }

        void Act(Npc npc, CommandCode code, float dt)
        {
            bool running = npc.Stage == Stage.Running;
            if (!running && !(npc.Stage == Stage.Left && npc.HasBody))
                return;
            try
            {
                if (code == CommandCode.Move)
                {
                    var move = new MoveCommand(reply);
                    if (!IsSound(npc, code))
                        return;
                    if (npc.Rest != null && npc.Rest.Coasts)
                        npc.Rest.Repeat(move);
                    npc.Motor.Move(move.Velocity, move.Flying, running ? dt : 0);
                }
                else if (code == CommandCode.Turn)
                    Turn(npc, new TurnCommand(reply).Rotation, dt);
                else if (!DoOnce(npc, code) && running)
                    SetStanding(npc, code);
            }
            catch (Exception error)
            {
                npc.Fail(Npc.MotorThrew, error);
            }
        }

        void Turn(Npc npc, Quaternion q, float dt)
        {
            if (!IsSound(npc, CommandCode.Turn))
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
            if (npc.Rest != null && npc.Rest.Coasts)
                q = npc.Rest.Spread(q, dt);
            npc.Turn(q);
        }

        /// <summary>The commands that leave nothing standing, which exit hooks may still give.</summary>
        bool DoOnce(Npc npc, CommandCode code)
        {
            switch (code)
            {
                case CommandCode.Impulse:
                    var impulse = new ImpulseCommand(reply);
                    if (IsSound(npc, code))
                        npc.Motor.AddImpulse(impulse.Velocity);
                    return true;
                case CommandCode.Teleport:
                    var teleport = new TeleportCommand(reply);
                    if (!IsSound(npc, code))
                        return true;
                    npc.Motor.Teleport(teleport.Position);
                    npc.Navigator?.Replan();
                    return true;
                case CommandCode.Animate:
                    var animate = new AnimateCommand(reply);
                    if (IsSound(npc, code))
                        npc.Animator?.Write(animate);
                    return true;
                case CommandCode.CrossFade:
                    var fade = new CrossFadeCommand(reply);
                    if (IsSound(npc, code))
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
                    if (IsSound(npc, code) && !npc.HasMail && !npc.Entity.HasNewInputs)
                        npc.Roster.BeginRest(npc, rest);
                    break;
                case CommandCode.Wake:
                    npc.Wake();
                    break;
                case CommandCode.Control:
                    npc.HandTo(new ControlCommand(reply).Driver);
                    break;
                case CommandCode.Agent:
                    var settings = new AgentCommand(reply);
                    if (IsSound(npc, code))
                        npc.Navigator?.Configure(settings);
                    break;
                case CommandCode.GoTo:
                    var goTo = new GoToCommand(reply);
                    if (IsSound(npc, code))
                        npc.Navigator?.GoTo(goTo.Goal, goTo.Position);
                    break;
                case CommandCode.StopPath:
                    npc.Navigator?.Stop();
                    break;
                case CommandCode.Ray:
                    var ray = new RayCommand(reply);
                    if (IsSound(npc, code))
                        npc.Sensors.Start(ray);
                    break;
                case CommandCode.Scan:
                    var scan = new ScanCommand(reply);
                    if (IsSound(npc, code))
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
        static void Settle(Pile<Npc> npcs, float dt)
        {
            for (int i = 0; i < npcs.Count; i++)
            {
                Npc npc = npcs.Items[i];
                if (npc.Stage != Stage.Running || (npc.Navigator == null && !npc.Motor.NeedsSettling))
                    continue;
                try
                {
                    npc.Settle(dt);
                }
                catch (Exception error)
                {
                    npc.Fail(Npc.MotorThrew, error);
                }
            }
        }

        bool IsSound(Npc npc, CommandCode code) => reply.IsSound || Refuse(npc, code);

        static bool Refuse(Npc npc, CommandCode code)
        {
            npc.Fail($"has stopped, because its script sent NaN or infinity in a {code}. Check its maths.");
            return false;
        }
    }
}
