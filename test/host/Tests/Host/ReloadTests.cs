using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class ReloadTests(EngineKind engine) : HostTest(engine)
    {
        static void Reload(string source)
        {
            NpcHost.Reload(source);
            OneMessage("Reloaded puerfsm-bundle.txt");
        }

        static Puppet Walker()
        {
            Navigation.Bake(Floor());
            Box(V(0, 0, 8), V(30, 4, 1), "Wall");
            var npc = Puppet.On(new GameObject("Walker").AddComponent<NavMeshAgent>().gameObject);
            npc.GetComponent<NavMeshAgent>().updateRotation = false;
            npc.SetParam("other", Player(V(0, 0, -5)));
            npc.SetInput("health", 40);
            npc.Use("Ray");
            npc.Eval("npc.memory.mark = 7, npc.nav.goTo(v(10, 0, 0), { speed: 5 })");
            Game.Frames(10);
            return npc;
        }

        static void AssertCarriesOn(Puppet npc, int number, System.Action change)
        {
            var changes = StateChanges(npc);
            int paths = Navigation.PathRequests;
            npc.Send("Ping", 1);
            npc.SetInput("health", 30);
            change();
            GameObject.Find("Player").transform.position = V(0, 0, -9);
            Assert.That(
                npc.Show(
                    "[npc.params.number, npc.memory.mark, npc.inputs.health, npc.params.other, npc.params.other.position, state.equipment.Ray.hit?.entity]"
                ),
                Is.EqualTo($"[{number}, 7, 30, <Player>, (0, 0, -9), <Wall>]")
            );
            Assert.That(npc.Got, Is.EqualTo(new[] { "Ping 1" }));
            Until(() => npc.transform.position.x > 9);
            Assert.That(changes, Is.Empty);
            Assert.That(Navigation.PathRequests, Is.EqualTo(paths));
            Assert.That(npc.GetComponent<NavMeshAgent>().speed, Is.EqualTo(5));
        }

        [Test]
        public void AnNpcRunsTheNewCodeInTheSameEngineWithItsMemorySensorsPathAndEvents()
        {
            var npc = Walker();
            var spy = Spy;
            AssertCarriesOn(npc, 2, () => Reload(Puppet.BundleWithDefault(2)));
            Assert.That((Spy == spy, Spy.Programs), Is.EqualTo((true, 1)));
        }

        [TestCase("syntax", "SyntaxError")]
        [TestCase("throw", "no luck")]
        [TestCase("half", "cut short")]
        [TestCase("empty", "cut short")]
        [TestCase("wire", "version 999")]
        [TestCase("restore", "was saved as a Puppet")]
        public void ABadBundleSaysWhyOnceAndLeavesTheOldCodeUndisturbed(string fault, string why)
        {
            string good = Puppet.BundleWithDefault(2);
            string bad = fault switch
            {
                "syntax" => good + "const = ;",
                "throw" => good + "throw new Error('no luck')",
                "half" => good[..(good.Length / 2)],
                "empty" => "",
                "wire" => good + "__puerfsm = () => () => new Int32Array([3, 1 | 2 << 8, 999]).buffer",
                _ => Edited(good, "name: \"Puppet\"", "name: \"Muppet\""),
            };
            var npc = Walker();
            AssertCarriesOn(npc, 1, () => NpcHost.Reload(bad));
            OneMessage("old code runs on", why);
            Assert.That(Spy.Programs, Is.EqualTo(1));
            Reload(good);
            Assert.That(npc.Show("[npc.params.number, npc.memory.mark]"), Is.EqualTo("[2, 7]"));
        }

        [Test]
        public void AHaltedNpcResumesWhenItsCodeIsFixed()
        {
            var npc = Walker();
            npc.EachTick("npc.params.number === 1 ? npc.nothing.here : undefined");
            Game.Frames(5);
            OneMessage("TypeError");
            Reload(Puppet.BundleWithDefault(2));
            Assert.That((npc.IsRunning, npc.HasFailed), Is.EqualTo((true, false)));
            Assert.That(
                npc.Show("[npc.memory.mark, state.equipment.Ray.hit?.entity]"),
                Is.EqualTo("[7, <Wall>]")
            );
            Until(() => npc.transform.position.x > 9);
        }

        [Test]
        public void AnNpcOfAnUnknownTypeStartsWhenABundleHasIt()
        {
            var npc = Puppet.On(type: "Hover");
            Game.Frame();
            OneMessage("no NPC type \"Hover\"");
            Reload(Edited(Puppet.BundleWithDefault(1), "name: \"Flier\"", "name: \"Hover\""));
            Game.Frame();
            Assert.That(npc.IsIn("Main"));
        }

        [Test]
        public void AGoodBundleStartsTheNpcsThatHadNone()
        {
            NpcHost.UseBundle("throw 1");
            var npc = Puppet.On();
            Game.Frames(2);
            OneMessage("No NPC can run");
            NpcHost.Reload(Puppet.BundleWithDefault(2));
            Assert.That(npc.Eval("npc.params.number").AsInt(), Is.EqualTo(2));
        }

        [Test]
        public void ATypeMayChangeItsPhase()
        {
            var npc = Puppet.On(type: "FramePuppet");
            npc.EachTick("1");
            Game.Frame(0.06f);
            Assert.That(npc.Results, Has.Count.EqualTo(1));
            Reload(Edited(Puppet.BundleWithDefault(1), "machine, phase: \"Update\"", "machine"));
            Game.Frame(0.06f);
            Assert.That(npc.Results, Has.Count.EqualTo(4));
        }

        [Test]
        public void NpcsEnabledOrDisabledInTheSameFrameLoseNothing()
        {
            var leaver = Puppet.On();
            leaver.SetParam("onExit", "npc.params.number");
            Game.Frame();
            leaver.enabled = false;
            var newcomer = Puppet.On();
            newcomer.Send("Ping", 1);
            Reload(Puppet.BundleWithDefault(2));
            Assert.That(newcomer.Eval("npc.params.number").AsInt(), Is.EqualTo(2));
            Assert.That(newcomer.Got, Is.EqualTo(new[] { "Ping 1" }));
            Assert.That(leaver.Results.Single().AsInt(), Is.EqualTo(1));
        }

        [Test]
        public void AReloadFromAQueryWaitsForTheEndOfTheTick()
        {
            var npc = Puppet.On();
            npc.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    NpcHost.Reload(Puppet.BundleWithDefault(2));
                    return Spy.Programs;
                }
            );
            Assert.That(npc.Eval("npc.memory.mark = npc.queries.Ask()").AsInt(), Is.EqualTo(1));
            OneMessage("Reloaded");
            Assert.That(npc.Show("[npc.params.number, npc.memory.mark]"), Is.EqualTo("[2, 1]"));
        }

        [Test]
        public void AReloadEvaluatesTheLibraryOnlyIfTheEngineMayLackIt()
        {
            var npc = Puppet.On();
            npc.Eval("1");
            int whole = Spy.LastSource.Length;
            Reload(Puppet.BundleWithDefault(2));
            Assert.That(Spy.LastSource.Length, Is.LessThan(whole / 4));
            Assert.That(
                Spy.LastSource.Split('\n').Length,
                Is.EqualTo(Puppet.BundleWithDefault(2).Split('\n').Length)
            );

            // Another library takes the place of the first, though its bundle then fails.
            string other = Puppet.BundleWithDefault(3).Replace("hash !== \"", "hash !== \"x");
            NpcHost.Reload(other.Replace("{ hash: \"", "{ hash: \"x") + "throw new Error('no');");
            OneMessage("Not reloaded");
            Reload(Puppet.BundleWithDefault(4));
            Assert.That(Spy.LastSource, Is.EqualTo(Puppet.BundleWithDefault(4)));
            Assert.That(npc.Show("npc.params.number"), Is.EqualTo("4"));
        }

        [Test]
        public void GarbageIsCollectedAfterEightSwapsAndAlsoIfNoFrameFollows()
        {
            Puppet.On().Eval("1");
            for (int i = 0; i < 8; i++)
            {
                Game.Frames(5);
                Reload(Puppet.BundleWithDefault(i));
            }
            Game.Frame();
            Assert.That(Spy.Collections, Is.Zero);
            Game.Frames(20);
            Assert.That(Spy.Collections, Is.EqualTo(1));
            for (int i = 0; i < 16; i++)
                Reload(Puppet.BundleWithDefault(i));
            Assert.That((Spy.Collections, Spy.Programs), Is.EqualTo((2, 1)));
            Game.Quit();
            Assert.That((Spy.Programs, Spy.IsDisposed, Spy.CallsAfterDispose), Is.EqualTo((0, true, 0)));
        }
    }
}
