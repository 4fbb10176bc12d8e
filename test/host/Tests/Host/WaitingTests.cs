using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class WaitingTests(EngineKind engine) : HostTest(engine, "waiting")
    {
        static readonly string Entry = Path.Combine(Repo.Root, "test", "host", "npcs", "waiting.ts");

        static NpcBehaviour Spawn(string type, Vector3 position, params NpcValue[] path)
        {
            var npc = Point(position, type)
                .AddComponent<NavMeshAgent>()
                .gameObject.AddComponent<NpcBehaviour>();
            npc.NpcType = type;
            if (path.Length > 0)
                npc.SetParam("Patrol.path", NpcValue.List(path));
            return npc;
        }

        /// <summary>Guards in a row, 30 m apart and the nearest to the player last, who are all waiting.</summary>
        static NpcBehaviour[] Row(int count)
        {
            Navigation.Bake(Floor(60 * count + 100));
            Player(V(-20, 1, 0));
            var guards = Enumerable
                .Range(1, count)
                .Select(i => Spawn("StealthGuard", V(30 * (count - i), 0, 0)))
                .ToArray();
            Game.Frames(20);
            return guards;
        }

        /// <summary>Gives a budget of which each look at the clock takes a quarter.</summary>
        static void UseTightBudget()
        {
            double seconds = 0;
            NpcHost.Current.Budget.Clock = () => seconds += 0.0005;
            Transform viewer = null;
            NpcHost.BudgetMilliseconds = 2;
            NpcHost.BudgetFocus = viewer;
        }

        /// <summary>Every change of state and every pose, in a story that the seed makes up.</summary>
        static List<string> PlayStory(string bundle, int seed)
        {
            var random = new System.Random(seed);
            Vector3 Somewhere() => V(random.Next(-14, 15), 0, random.Next(-14, 15));
            NpcHost.UseBundle(Repo.Bundle(bundle));
            Navigation.Bake(Floor(60));
            var player = Player(Somewhere() + Vector3.up);
            player.AddComponent<NpcEntity>().Team = "Thieves";
            GameObject[] points = [Point(Somewhere(), "A"), Point(Somewhere(), "B")];
            string[] types =
            [
                "Gossip",
                "Ringer",
                "StealthGuard",
                "Gossip",
                "Ringer",
                "Scout",
                "StealthGuard",
            ];
            var npcs = types
                .Select(type =>
                    Spawn(
                        type,
                        Somewhere(),
                        type is "Ringer" or "Scout" ? [] : [points[0], Somewhere(), points[1]]
                    )
                )
                .ToArray();
            var lines = new List<string>();
            foreach (var (npc, i) in npcs.Select((npc, i) => (npc, i)))
            {
                npc.name += i;
                if (npc.NpcType is "Gossip" or "Ringer")
                    npc.SetParam("other", i == 0 ? player : npcs[0].gameObject);
                npc.StateEntered += state => lines.Add($"{Time.frameCount} {npc.name} {state}");
            }
            string saved = null;
            Action[] happenings =
            [
                () => NpcHost.MakeNoise(Somewhere(), 12),
                () => player.transform.position = Somewhere() + Vector3.up,
                () => player.SetActive(!player.activeSelf),
                () => points[0].transform.position = Somewhere(),
                () => npcs[2].GetComponent<NavMeshAgent>().Warp(Somewhere()),
                () => npcs[6].GetComponent<NavMeshAgent>().isStopped ^= true,
                () => npcs[3].Send("Poke"),
                () => npcs[0].SetInput("health", random.Next(80)),
                () => NpcClock.Hour = 8 + random.Next(15) / 60.0,
                () => saved = NpcSaves.Save(),
                () => _ = saved == null ? null : NpcSaves.Load(saved),
                () => NpcHost.Reload(Repo.Bundle(bundle)),
            ];
            for (int frame = 0; frame < 1000; frame++)
            {
                if (frame > 0 && random.Next(40) == 0)
                    happenings[random.Next(happenings.Length)]();
                Physics.SyncTransforms();
                Game.Frame();
                lines.Add(
                    string.Join(
                        " ",
                        npcs.Select(npc => $"{npc.transform.position.x:R},{npc.transform.position.z:R}")
                    )
                );
            }
            Log.Entries.RemoveAll(entry => entry.Message.Contains("Reloaded"));
            return lines;
        }

        [Test]
        public void NpcsDoTheSameInTheSameTicksWithAndWithoutWaitingAndReplay()
        {
            int runs = int.Parse(Environment.GetEnvironmentVariable("FUZZ_RUNS") ?? "1");
            // Each engine plays other stories.
            int first = Array.IndexOf(Engines.All().Select(kind => kind.Name).ToArray(), Engine.Name) * runs;
            for (int seed = first; seed < first + runs; seed++)
            {
                Play();
                List<string> awake = PlayStory("awake", seed);
                Assert.That(Log.Entries, Is.Empty);
                Play();
                Assert.That(PlayStory("waiting", seed), Is.EqualTo(awake), $"seed {seed}");
                Assert.That(Log.Entries, Is.Empty);
            }
            if (first == 0)
                Cli.AssertReplays(NpcHost.SaveRecording(), Entry);
        }

        [Test]
        public void APatrollingGuardRunsItsScriptOnlyAFewTimesOnEachLeg()
        {
            Navigation.Bake(Floor(100));
            var guard = Spawn("StealthGuard", Vector3.zero, V(20, 0, 0), Vector3.zero);
            NpcProfiler.Start();
            Until(() => guard.transform.position.x > 19);
            Until(() => guard.transform.position.x < 1);
            Assert.That(NpcProfiler.Stop().Single(cost => cost.State == null).Ticks, Is.InRange(6, 20));
        }

        [Test]
        public void TheProfilerSaysWhatKeepsAnNpcAwake()
        {
            Navigation.Bake(Floor(100));
            var guard = Spawn("StealthGuard", Vector3.zero);
            Player(V(0, 1, 11));
            Until(() => guard.IsIn("Chase"));
            NpcProfiler.Start();
            Game.Frames(10);
            NpcCost chase = NpcProfiler.Stop().Single(cost => cost.State == "Chase");
            Assert.That(chase.AwakeBecause, Is.EqualTo("state \"Chase\" has act or reason, and no canWait"));
            Assert.That(chase.ToString(), Does.EndWith($"each, mostly awake because {chase.AwakeBecause}"));
        }

        [Test]
        public void ABudgetSpreadsABurstNearestFirstLosesNothingAndReplays([Values] bool isNoise)
        {
            var guards = Row(12);
            var entered = new List<(int guard, int frame)>();
            foreach (var (guard, i) in guards.Select((guard, i) => (guard, i)))
                guard.StateEntered += _ => entered.Add((i, Time.frameCount));
            UseTightBudget();
            if (isNoise)
                NpcHost.MakeNoise(V(0, 0, 20), 1000);
            foreach (var guard in isNoise ? [] : guards)
                guard.Send("Called", NpcValue.Record(("position", guard.transform.position + V(0, 0, 20))));
            Game.Frames(30);

            Assert.That(guards.Select(guard => guard.IsIn(isNoise ? "Investigate" : "Help")), Is.All.True);
            Assert.That(entered.Select(each => each.guard), Is.EqualTo(Enumerable.Range(0, 12).Reverse()));
            Assert.That(entered[^1].frame - entered[0].frame, Is.GreaterThan(1));
            if (Engine == Engines.ClearScript)
                Cli.AssertReplays(NpcHost.SaveRecording(), Entry);
        }

        [Test]
        public void UnderABudgetEachNpcHearsANoiseOnce(
            [Values("0", "npc.thinkRate = 20", "npc.sleep()")] string eachTick
        )
        {
            NpcHost.UseBundle(Repo.Bundle("puppet"));
            var puppets = Enumerable.Range(0, 12).Select(i => Puppet.On(Point(V(0, 0, 10 * i)))).ToArray();
            foreach (var puppet in puppets)
            {
                puppet.Use("Hearing");
                puppet.EachTick(eachTick);
            }
            UseTightBudget();
            for (int i = 0; i < 8; i++)
            {
                Game.Frames(3);
                NpcHost.MakeNoise(V(0, 0, 1), range: 95);
            }
            Game.Frames(60);
            Assert.That(
                puppets.Select(puppet => puppet.Got.Count(got => got.StartsWith("Heard"))),
                Is.EqualTo(Enumerable.Range(0, 12).Select(i => i < 10 ? 8 : 0))
            );
        }

        [Test]
        public void UnderABudgetThoseThatAreAwakeDoNotAllHearANoiseInOneFrame()
        {
            NpcHost.UseBundle(Repo.Bundle("puppet"));
            var puppets = Enumerable.Range(0, 20).Select(i => Puppet.On(Point(V(0, 0, 10 * i)))).ToArray();
            foreach (var puppet in puppets)
                puppet.Use("Hearing");
            UseTightBudget();
            Game.Frames(3);
            NpcHost.MakeNoise(V(0, 0, 1), range: 1000);
            int before = Spy.Queries;
            Game.Frame();
            // Each that hears it asks whether a wall is in the way.
            Assert.That(Spy.Queries - before, Is.InRange(1, puppets.Length - 1));
        }

        [Test]
        public void NpcsThatABudgetHoldsBackGoOnMovingAndLoseNoTime()
        {
            NpcHost.UseBundle(Repo.Bundle("puppet"));
            var puppets = Enumerable.Range(0, 20).Select(i => Puppet.On(Point(V(0, 0, 10 * i)))).ToArray();
            foreach (var puppet in puppets)
                puppet.EachTick("npc.body.move(v(1, 0, 0))");
            Game.Frame();
            UseTightBudget();
            NpcProfiler.Start();
            Game.Frames(49);
            Assert.That(
                NpcProfiler.Stop().Single(cost => cost.State == null).Ticks,
                Is.LessThan(20 * 49 / 2)
            );
            Assert.That(
                puppets.Select(puppet => puppet.transform.position.x),
                Is.All.EqualTo(1).Within(0.05)
            );
            NpcHost.BudgetMilliseconds = 0;
            var times = puppets
                .Select(puppet => puppet.Eval("npc.time").AsDouble() - Time.timeAsDouble)
                .ToArray();
            Assert.That(times, Is.All.EqualTo(times[0]).Within(1e-4));
        }

        [Test]
        public void ABadBudgetIsRefused([Values(-1, float.NaN, float.PositiveInfinity)] float milliseconds) =>
            Assert.Throws<ArgumentOutOfRangeException>(() => NpcHost.BudgetMilliseconds = milliseconds);
    }
}
