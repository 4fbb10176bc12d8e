using System;
using System.Collections.Generic;
using PuerFsm.Scripting;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>One loaded bundle, and the frames to and from it. During a reload there are two.</summary>
    sealed class Script : IDisposable
    {
        public readonly Gatherer Gatherer;
        public readonly Applier Applier;
        readonly WireWriter frame;
        readonly WireReader reply;
        readonly Answerer answerer;
        readonly WireBuffer frameBuffer = new WireBuffer();
        readonly WireBuffer replyBuffer = new WireBuffer();
        readonly Dictionary<string, Phase> phases = new Dictionary<string, Phase>();
        IScriptProgram program;

        Script(Session session)
        {
            frame = new WireWriter(session.Entities);
            reply = new WireReader(session.Entities);
            answerer = new Answerer(session);
            Gatherer = new Gatherer(session, frame);
            Applier = new Applier(session, reply);
        }

        /// <summary>What the bundle says of its NPC types: a list of manifests.</summary>
        public NpcValue Types { get; private set; }

        /// <exception cref="ScriptException">With a message that says what to do.</exception>
        public static Script Load(IScriptEngine engine, Bundle bundle, Session session)
        {
            var script = new Script(session);
            try
            {
                script.Greet(engine, bundle);
                script.ReadWelcome(bundle.FileName);
                return script;
            }
            catch
            {
                script.Dispose();
                throw;
            }
        }

        /// <summary>An unknown type ticks in FixedUpdate, where the script refuses it.</summary>
        public Phase PhaseOf(string type) =>
            phases.TryGetValue(type, out var phase) ? phase : Phase.FixedUpdate;

        public WireWriter Open()
        {
            frame.Open(frameBuffer);
            return frame;
        }

        /// <summary>Opens a frame that repeats all standing state.</summary>
        public WireWriter OpenResync()
        {
            frame.ForgetNames();
            answerer.ForgetNames();
            Open().WriteResync();
            Gatherer.Resync();
            return frame;
        }

        /// <summary>Sends the open frame, and opens the reply.</summary>
        public void Exchange()
        {
            frame.Close();
            program.Exchange(frameBuffer, replyBuffer);
            reply.Open(replyBuffer);
        }

        /// <summary>Why the reply refuses, or null. It stays unread.</summary>
        public string PeekRefusal()
        {
            string refusal = SkipTo(CommandCode.Refused) ? new RefusedCommand(reply).Message : null;
            reply.Open(replyBuffer);
            return refusal;
        }

        public void Dispose() => program?.Dispose();

        void Greet(IScriptEngine engine, Bundle bundle)
        {
            try
            {
                program = engine.Load(bundle.Source, bundle.FileName, answerer);
                Open().WriteHello(WireFormat.WireVersion, NpcHost.Seed);
                Exchange();
            }
            catch (ScriptException error)
            {
                throw new ScriptException(
                    $"{bundle.FileName} failed to load on {engine.Name}. Mend it and build it again.\n{error.Message}"
                );
            }
        }

        void ReadWelcome(string fileName)
        {
            // Only Welcome's first field means the same in every version, so nothing else is read before it.
            if (!SkipTo(CommandCode.Welcome))
                throw new ScriptException($"{fileName} is not a puerfsm bundle. Build it again.");
            if (reply.Peek() != WireFormat.WireVersion)
            {
                throw new ScriptException(
                    $"{fileName} was built for wire version {reply.Peek()}, but this Unity package has version "
                        + $"{WireFormat.WireVersion}. Install the same puerfsm release on both sides, and build again."
                );
            }
            Types = new WelcomeCommand(reply).Types;
            for (int i = 0; i < Types.Count; i++)
                phases[Types[i]["name"].AsString()] = (Phase)Types[i]["phase"].AsInt();
            reply.Open(replyBuffer);
            while (SkipTo(CommandCode.Log) && new LogCommand(reply) is var log)
                Report.Log(log.Level, log.Message);
        }

        bool SkipTo(CommandCode wanted)
        {
            int code;
            do code = reply.Next();
            while (code != 0 && code != (int)wanted);
            return code != 0;
        }
    }
}
