using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Scripting;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>One loaded bundle, and the frames to and from it. During a reload there are two.</summary>
    sealed class LoadedBundle : IDisposable
    {
        public readonly InputGatherer Gatherer;
        public readonly CommandApplier Applier;
        readonly WireWriter frame;
        readonly WireReader reply;
        readonly QueryHandler queryHandler;
        readonly WireBuffer frameBuffer = new WireBuffer();
        readonly WireBuffer replyBuffer = new WireBuffer();
        readonly Dictionary<string, Phase> phases = new Dictionary<string, Phase>();
        readonly Dictionary<string, (SpaceKind, bool)> bodies = new Dictionary<string, (SpaceKind, bool)>();
        readonly Dictionary<string, TypeManifest> manifests = new Dictionary<string, TypeManifest>();
        IScriptProgram program;

        LoadedBundle(Session session)
        {
            frame = new WireWriter(session.Entities);
            reply = new WireReader(session.Entities);
            queryHandler = new QueryHandler(session);
            Gatherer = new InputGatherer(session, frame);
            Applier = new CommandApplier(session, reply);
        }

        /// <summary>What the bundle says of its NPC types: a list of manifests.</summary>
        public NpcValue Types { get; private set; }

        /// <exception cref="ScriptException">With a message that says what to do.</exception>
        public static LoadedBundle Load(IScriptEngine engine, Bundle bundle, Session session)
        {
            var script = new LoadedBundle(session);
            try
            {
                script.LoadAndSendHello(engine, bundle);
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

        /// <summary>Where the NPCs of a type live, by its name or by a former one. An unknown type is in 3D.</summary>
        public (SpaceKind space, bool isFlier) BodyOf(string type) =>
            bodies.TryGetValue(type, out var body) ? body : default;

        /// <summary>Finds an NPC type by its name, or by a former one.</summary>
        public TypeManifest ManifestOf(string type)
        {
            if (manifests.TryGetValue(type, out TypeManifest known))
                return known;
            foreach (var manifest in Types.Contents.Items)
            {
                if (NamesOf(manifest).Contains(type))
                    return manifests[type] = new TypeManifest(manifest);
            }
            throw new InvalidOperationException($"The bundle has no NPC type \"{type}\".");
        }

        public WireWriter Open()
        {
            frame.Open(frameBuffer);
            return frame;
        }

        /// <summary>Opens a frame that sends all lasting state again, such as names and entities.</summary>
        public WireWriter OpenResync()
        {
            frame.ForgetNames();
            queryHandler.ForgetNames();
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

        /// <summary>
        /// The message of the reply's Refused command, or null. The reply can still be applied afterwards.
        /// </summary>
        public string PeekError()
        {
            string error = SkipTo(CommandCode.Refused) ? new RefusedCommand(reply).Message : null;
            reply.Open(replyBuffer);
            return error;
        }

        /// <summary>Lists what a restore says that it had to change. Like <see cref="PeekError"/>, it applies nothing.</summary>
        public void PeekRestoreNotes(List<string> notes)
        {
            notes.Clear();
            while (SkipTo(CommandCode.Log) && new LogCommand(reply) is var log)
            {
                // What a script itself logs ends with a line that gives its place.
                if (log.Npc == 0 && !log.Message.Contains("\n"))
                    notes.Add(log.Message);
            }
            reply.Open(replyBuffer);
        }

        public void Dispose() => program?.Dispose();

        static IEnumerable<string> NamesOf(NpcValue manifest) =>
            (manifest["formerNames"].Contents?.Items ?? Array.Empty<NpcValue>())
                .Append(manifest["name"])
                .Select(name => name.AsString());

        void LoadAndSendHello(IScriptEngine engine, Bundle bundle)
        {
            try
            {
                program = engine.Load(bundle.Source, bundle.FileName, queryHandler);
                Open().WriteHello(WireFormat.WireVersion, NpcHost.Seed);
                Exchange();
            }
            catch (ScriptException error)
            {
                throw new ScriptException(
                    $"{bundle.FileName} failed to load on {engine.Name}. Fix it and build it again.\n{error.Message}"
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
            {
                NpcValue type = Types[i];
                phases[type["name"].AsString()] = (Phase)type["phase"].AsInt();
                var space = type["space"].IsNothing ? SpaceKind.ThreeD : (SpaceKind)type["space"].AsInt();
                foreach (string name in NamesOf(type))
                    bodies[name] = (space, !type["flying"].IsNothing && type["flying"].AsBool());
            }
            reply.Open(replyBuffer);
            while (SkipTo(CommandCode.Log) && new LogCommand(reply) is var log)
                ConsoleLog.Log(log.Level, log.Message);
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
