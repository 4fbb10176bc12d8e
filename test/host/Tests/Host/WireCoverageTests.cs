using System;
using System.IO;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Hosting;
using PuerFsm.Scripting;
using PuerFsm.Wire;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>Walks every record of the wire, so that a new one fails here until the C# host handles it.</summary>
    public class WireCoverageTests() : HostTest(Engines.ClearScript)
    {
        const string Unhandled = "does not handle";
        const int UnknownCode = 255;
        const int FieldWords = 32;

        static Session Session => NpcHost.GetOrStartSession();

        /// <summary>The empty name as name 0, and then a record whose fields are all zero.</summary>
        static WireBuffer BlankRecord(int code)
        {
            int[] words =
            [
                0,
                WireFormat.NameRecord | (3 << WireFormat.LengthShift),
                0,
                0,
                code | ((1 + FieldWords) << WireFormat.LengthShift),
                .. new int[FieldWords],
            ];
            return new WireBuffer { Words = words, Count = words.Length };
        }

        /// <summary>Returns what the commands logged.</summary>
        static string[] Apply(params CommandCode[] codes)
        {
            var reply = new WireReader(Session.Entities);
            var applier = new CommandApplier(Session, reply);
            foreach (var code in codes)
            {
                reply.Open(BlankRecord((int)code));
                try
                {
                    applier.Apply(null, 0);
                }
                catch (InvalidCastException)
                {
                    // The command has a case, which wants a value where the blank record has nothing.
                }
            }
            string[] logged = [.. Log.Entries.Select(entry => entry.Message)];
            Log.Entries.Clear();
            return logged;
        }

        /// <summary>Returns the message of a Failed answer, and otherwise "".</summary>
        static string FailureOf(QueryCode code)
        {
            var buffer = new WireBuffer();
            new QueryHandler(Session).Answer(BlankRecord((int)code), buffer);
            var answer = new WireReader(Session.Entities);
            answer.Open(buffer);
            return (InputCode)answer.Next() == InputCode.Failed ? answer.Text() : "";
        }

        [Test]
        public void EveryCommandIsHandled() =>
            Assert.That(
                Apply(Enum.GetValues<CommandCode>()).Where(message => message.Contains(Unhandled)),
                Is.Empty,
                "Add a case to CommandApplier.ApplyOther."
            );

        [Test]
        public void EveryQueryIsHandled() =>
            Assert.That(
                Enum.GetValues<QueryCode>().Where(code => FailureOf(code).Contains(Unhandled)),
                Is.Empty,
                "Add a case to QueryHandler.Answer."
            );

        // The host writes inputs, so there is no switch to walk. Each has a generated Write method.
        [Test]
        public void EveryInputIsWrittenSomewhere()
        {
            string source = string.Concat(
                Directory
                    .GetFiles(Path.Combine(Repo.Package, "Runtime"), "*.cs", SearchOption.AllDirectories)
                    .Select(File.ReadAllText)
            );
            Assert.That(
                Enum.GetNames<InputCode>().Where(name => !source.Contains($".Write{name}(")),
                Is.Empty,
                "Call the input's Write method. A tick's inputs are written in InputGatherer."
            );
        }

        [Test]
        public void AnUnknownCommandIsOneMessage() =>
            Assert.That(
                Apply((CommandCode)UnknownCode, (CommandCode)UnknownCode).Single(),
                Does.Contain($"{Unhandled} the command {UnknownCode}")
            );

        [Test]
        public void AnUnknownQueryFails() =>
            Assert.That(
                FailureOf((QueryCode)UnknownCode),
                Does.Contain($"{Unhandled} the query {UnknownCode}")
            );
    }
}
