using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using NUnit.Framework;
using PuerFsm.Scripting;
using PuerFsm.Wire;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>Stands in for the script, so that a test writes each command and reads each input itself.</summary>
    public abstract class WireTest() : HostTest(Engines.ClearScript)
    {
        HandWrittenScript script;

        [SetUp]
        public void ReplaceTheScript() =>
            ScriptEngines.Register(EngineKind.RegisteredName, 100, () => script = new HandWrittenScript());

        /// <summary>Makes an NPC, and runs its first tick.</summary>
        protected static GameObject Spawn(GameObject body)
        {
            body.AddComponent<NpcBehaviour>().NpcType = "Any";
            Game.Frame();
            return body;
        }

        /// <summary>Adds a command to the next reply.</summary>
        private protected void Send(CommandCode code, params object[] fields) =>
            script.Reply.AddRange(Record((int)code, fields));

        /// <summary>The command, in a frame of its own.</summary>
        private protected void Do(CommandCode code, params object[] fields)
        {
            Send(code, fields);
            Game.Frame();
        }

        private protected NpcValue Ask(QueryCode code, params object[] fields)
        {
            var answer = new WireBuffer();
            int[] words = [0, .. Record((int)code, fields)];
            script.Host.Answer(new WireBuffer { Words = words, Count = words.Length }, answer);
            return Read(answer, InputCode.Answer, reader => reader.Value()).Single();
        }

        /// <summary>Runs a frame, and reads its inputs of one kind.</summary>
        private protected List<T> Next<T>(InputCode code, Func<WireReader, T> read)
        {
            script.Frame = null;
            Game.Frame();
            return script.Frame == null ? [] : Read(script.Frame, code, read);
        }

        List<T> Read<T>(WireBuffer buffer, InputCode wanted, Func<WireReader, T> read)
        {
            var all = new List<T>();
            WireReader reader = script.Reader;
            reader.Open(buffer);
            for (int code; (code = reader.Next()) != 0; )
            {
                if (code == (int)wanted)
                    all.Add(read(reader));
            }
            return all;
        }

        private protected static GameObject ObjectOf(WireReader reader) =>
            NpcHost.Current.Entities.ObjectOf(reader.Int());

        static int[] Record(int code, object[] fields)
        {
            int[] words = [.. fields.SelectMany(Words)];
            return [code | ((1 + words.Length) << WireFormat.LengthShift), .. words];
        }

        static int[] Words(object field) =>
            field switch
            {
                null => [0],
                int or Enum or bool => [Convert.ToInt32(field)],
                float number => [BitConverter.SingleToInt32Bits(number)],
                Vector3 v => [.. Words(v.x), .. Words(v.y), .. Words(v.z)],
                GameObject target => [NpcHost.Current.Entities.HandleOf(target)],
                string text =>
                [
                    (int)ValueKind.Text,
                    text.Length,
                    .. MemoryMarshal.Cast<char, int>((text + "\0").AsSpan()),
                ],
                string[] list => [(int)ValueKind.List, list.Length, .. list.SelectMany(Words)],
                _ => throw new ArgumentException($"{field} has no form on the wire."),
            };

        sealed class HandWrittenScript : IScriptEngine, IScriptProgram
        {
            public readonly List<int> Reply =
            [
                .. Record((int)CommandCode.Welcome, [WireFormat.WireVersion, Array.Empty<string>()]),
            ];
            public readonly WireReader Reader = new(NpcHost.Current.Entities);
            public IScriptHost Host;
            public WireBuffer Frame;

            public string Name => "a test";

            public IScriptProgram Load(string source, string fileName, IScriptHost host)
            {
                Host = host;
                return this;
            }

            public void Exchange(WireBuffer input, WireBuffer output)
            {
                // Any frame may define names that a later one uses.
                Reader.Open(Frame = input);
                while (Reader.Next() != 0) { }
                if (output.Words.Length <= Reply.Count)
                    output.Words = new int[Reply.Count + 1];
                Reply.CopyTo(output.Words, 1);
                output.Count = Reply.Count + 1;
                Reply.Clear();
            }

            public void Pump() { }

            public void Collect() { }

            public void Dispose() { }
        }
    }
}
