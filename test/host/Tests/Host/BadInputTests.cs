using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class BadInputTests(EngineKind engine) : HostTest(engine)
    {
        /// <summary>Runs the puppet bundle, with a statement that changes each reply's `ints` or `floats`.</summary>
        static void Tamper(string statement) =>
            NpcHost.UseBundle(
                Repo.Bundle("puppet")
                    + $$"""
                    { const connect = __puerfsm;
                      __puerfsm = (host) => { const exchange = connect(host); return (frame) => {
                        const reply = exchange(frame), ints = new Int32Array(reply), floats = new Float32Array(reply);
                        {{statement}};
                        return reply; }; }; }
                    """
            );

        static void AssertOneMessageThenSilence(params string[] parts)
        {
            var first = Puppet.On();
            Game.Frames(3);
            var later = Puppet.On();
            later.Send("Ping");
            first.enabled = false;
            Game.Frames(3);
            OneMessage(parts);
            Assert.That((later.HasFailed, later.IsRunning), Is.EqualTo((true, false)));
        }

        [Test]
        public void AMissingBundleIsOneMessage()
        {
            Project.Resources.Clear();
            AssertOneMessageThenSilence("[puerfsm] ", "puerfsm-bundle.txt", "Resources");
        }

        [Test]
        public void MissingPuertsIsOneMessage()
        {
            foreach (string name in new[] { EngineKind.RegisteredName, "PuerTS V8", "PuerTS QuickJS" })
                Scripting.ScriptEngines.Unregister(name);
            AssertOneMessageThenSilence("PuerTS is not installed", "com.tencent.puerts.core");
        }

        [TestCase("throw new Error('no luck')", "no luck")]
        [TestCase("const = ;", "SyntaxError")]
        [TestCase("1 + 1", "does not set globalThis.__puerfsm")]
        public void ABundleThatDoesNotLoadIsOneMessage(string source, string cause)
        {
            NpcHost.UseBundle(source, "mine.js");
            AssertOneMessageThenSilence("mine.js", "build it again", cause);
            Assert.That(Spy.IsDisposed);
        }

        [Test]
        public void AnEmptyBundleIsOneMessage()
        {
            NpcHost.UseBundle("", "mine.js");
            AssertOneMessageThenSilence("mine.js is cut short. Build it again.");
        }

        [Test]
        public void AnotherWireVersionIsOneMessageThatNamesBoth()
        {
            Tamper(
                "for (let i = 1; i < ints[0]; i += ints[i] >> 8) if ((ints[i] & 255) === 1) ints[i + 1] = 999"
            );
            AssertOneMessageThenSilence("version 999", "has version", "build again");
        }

        [Test]
        public void ADamagedReplyStopsEveryNpcWithOneMessage()
        {
            Tamper("if (globalThis.welcomed) ints[1] = 7; globalThis.welcomed = true");
            AssertOneMessageThenSilence("damaged");
        }

        [Test]
        public void ABundleGivenLaterStartsTheNpcsThatLackedOne()
        {
            Project.Resources.Clear();
            var npc = Puppet.On();
            Game.Frame();
            OneMessage("no bundle");
            NpcHost.UseBundle("\uFEFF" + Repo.Bundle("puppet").Replace("\n", "\r\n"));
            Game.Frame();
            Assert.That(npc.IsIn("Main"));
        }

        [Test]
        public void AnUnknownTypeIsOneMessageWithTheNearestName()
        {
            var npc = Puppet.On(type: "Pupet");
            Game.Frames(3);
            OneMessage("\"Pupet\"", "Did you mean \"Puppet\"");
            Assert.That(npc.HasFailed);
            npc.enabled = false;
            npc.NpcType = "Puppet";
            npc.enabled = true;
            Game.Frame();
            Assert.That(npc.IsRunning);
        }

        [Test]
        public void AStateThatThrowsStopsThatNpcAndItsBodyWhileOthersFinishTheTick()
        {
            var (broken, healthy) = (Puppet.On(new GameObject("Bob")), Puppet.On());
            var body = broken.gameObject.AddComponent<Rigidbody>();
            body.useGravity = false;
            broken.EachTick("npc.body.move(v(3, 0, 0))");
            Game.Frame();
            broken.EachTick("npc.nothing.here");
            Assert.That(healthy.Eval("5").AsInt(), Is.EqualTo(5));
            Game.Frames(3);
            Assert.That(OneMessage("Bob", "Main", "TypeError").Context, Is.SameAs(broken.gameObject));
            Assert.That(broken.HasFailed);
            AssertNear(VelocityOf(body), Vector3.zero);
            broken.enabled = false;
            Game.Frame();
            Assert.That(broken.ActiveStates, Is.Empty);
        }

        [TestCase("npc.body.move(v(12345, 0, 0))", "NaN")]
        [TestCase("npc.body.impulse(v(12345, 0, 0))", "Infinity")]
        [TestCase("npc.body.teleport(v(0, 0, 12345))", "-Infinity")]
        [TestCase("npc.emit('Result', v(0, 0, 12345))", "NaN")]
        public void ANonFiniteCommandFromAFaultyRuntimeNeverReachesUnity(string command, string value)
        {
            Tamper($"for (let i = 1; i < ints[0]; i++) if (floats[i] === 12345) floats[i] = {value}");
            var (npc, other) = (Puppet.On(), Puppet.On());
            npc.gameObject.AddComponent<Rigidbody>().useGravity = false;
            npc.EachTick(command);
            Game.Frames(3);
            OneMessage("NaN or infinity");
            AssertNear(npc.transform.position, Vector3.zero);
            Assert.That((npc.HasFailed, other.IsRunning, npc.Results.Count), Is.EqualTo((true, true, 0)));
        }

        [Test]
        public void AnUndeclaredEventIsReportedAndTheNpcRunsOn()
        {
            var npc = Puppet.On();
            npc.Send("Pong");
            Game.Frames(3);
            OneMessage("Pong", "Ping");
            Assert.That(npc.IsRunning);
        }

        [Test]
        public void AGameQueryThatThrowsThrowsInTheScript()
        {
            var npc = Puppet.On();
            npc.RegisterQuery("Ask", (_, argument) => argument.AsFloat());
            string message = npc.Show(
                "(() => { try { npc.queries.Ask('x') } catch (e) { return e.message } })()"
            );
            Assert.That(message, Does.Contain("\"Ask\" threw").And.Contain("kind Number"));
        }

        [Test]
        public void ASubclassWhoseParamsThrowFailsAlone()
        {
            var (broken, healthy) = (new GameObject().AddComponent<BadParams>(), Puppet.On());
            Game.Frames(3);
            OneMessage("cannot start", "finite");
            Assert.That((broken.HasFailed, healthy.IsRunning), Is.EqualTo((true, true)));
        }

        sealed class BadParams : NpcBehaviour
        {
            protected override string DefaultNpcType => "Puppet";

            protected override void SupplyParams(IDictionary<string, NpcValue> values) =>
                values["number"] = float.NaN;
        }
    }
}
