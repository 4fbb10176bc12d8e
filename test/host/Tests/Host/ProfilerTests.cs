using System;
using System.IO;
using System.Linq;
using System.Threading;
using NUnit.Framework;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class ProfilerTests(EngineKind engine) : HostTest(engine)
    {
        [Test]
        public void CountsEachTickForItsTypeAndForEveryActiveState()
        {
            var (slow, _, sleeper) = (Puppet.On(), Puppet.On(), Puppet.On(type: "FramePuppet"));
            slow.Use("Hearing");
            slow.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    Thread.Sleep(2);
                    return default;
                }
            );
            slow.EachTick("npc.queries.Ask()");
            sleeper.EachTick("npc.sleep()");

            NpcProfiler.Start();
            Game.Frames(10);
            var costs = NpcProfiler.Stop();

            Assert.That(
                costs.Select(cost => $"{cost.NpcType} {cost.State} {cost.Ticks}"),
                Is.EquivalentTo(
                    new[]
                    {
                        "Puppet  20",
                        "Puppet Main 20",
                        "Puppet Hearing 10",
                        "FramePuppet  1",
                        "FramePuppet Main 1",
                    }
                )
            );
            Assert.That(costs.Single(cost => cost.State == "Hearing").Seconds, Is.GreaterThan(0.015));
            Assert.That(costs, Is.Ordered.Descending.By(nameof(NpcCost.Seconds)));
            Assert.That(
                costs.Select(cost => cost.ToString()),
                Has.One.Match(@"^Puppet in Hearing: [\d.]+ ms in 10 ticks")
            );
        }

#if ENABLE_PROFILER
        [Test]
        public void UnitysProfilerSeesQueriesUnderScriptAndTheGamesHandlersApart()
        {
            var npc = Puppet.On();
            Game.Frame();
            var seen = EngineCalls.Markers = [];
            npc.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    seen.Add("query");
                    return 1;
                }
            );
            npc.On("Result", _ => seen.Add("handler"));
            npc.Eval("npc.queries.Ask()");
            Assert.That(
                string.Join(" ", seen),
                Is.EqualTo(
                    "+PuerFsm.Gather -PuerFsm.Gather +PuerFsm.Script query -PuerFsm.Script "
                        + "+PuerFsm.Apply -PuerFsm.Apply +PuerFsm.Handlers handler -PuerFsm.Handlers"
                )
            );
        }
#endif

        [Test]
        public void GoesOnThroughAReload()
        {
            Puppet.On();
            NpcProfiler.Start();
            Game.Frames(3);
            NpcHost.Reload(Puppet.BundleWithDefault(2));
            OneMessage("Reloaded");
            Game.Frames(4);
            Assert.That(NpcProfiler.Stop().Single(cost => cost.State == null).Ticks, Is.EqualTo(7));
        }

        [Test]
        public void LeavesARecordingThatReplays()
        {
            Puppet.On().EachTick("npc.body.isGrounded");
            NpcProfiler.Start();
            Game.Frames(5);
            Cli.AssertReplays(
                NpcHost.SaveRecording(Path.Combine(Scratch, "timed.pfrec")),
                "test/host/npcs/puppet.ts"
            );
        }

        [Test]
        public void EndsWithThePlay()
        {
            NpcProfiler.Start();
            Engine.Play();
            Assert.That(() => NpcProfiler.Stop(), Throws.TypeOf<InvalidOperationException>());
        }
    }
}
