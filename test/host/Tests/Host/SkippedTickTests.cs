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
    /// <summary>What test/conformance/scenarios/pace.json cannot say: costs, and what only Unity has.</summary>
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class SkippedTickTests(EngineKind engine) : HostTest(engine)
    {
        static Puppet Npc(string eachTick, GameObject body = null, string type = "Puppet")
        {
            var npc = Puppet.On(body, type);
            npc.EachTick(eachTick);
            return npc;
        }

        static void SleepersOfEveryBody(float z)
        {
            Npc("npc.sleep()", Point(V(0, 0, z)));
            Npc("npc.sleep(1000)", Point(V(2, 0, z)), "FramePuppet");
            Npc("npc.sleep()", Point(V(4, 0, z)).AddComponent<NavMeshAgent>().gameObject);
            Npc("npc.sleep()", Point(V(6, 2, z)).AddComponent<CharacterController>().gameObject);
            Npc("npc.sleep()", Solid(PrimitiveType.Capsule, V(8, 1, z)).AddComponent<Rigidbody>().gameObject);
            var kinematic = Point(V(10, 0, z)).AddComponent<Rigidbody>();
            kinematic.isKinematic = true;
            Npc("npc.sleep()", kinematic.gameObject).Do("npc.body.impulse(v(0, 0, 2))");
        }

        [Test]
        public void SleepersCostNoEngineCallAndNoCallIntoScript()
        {
            Navigation.Bake(Floor());
            SleepersOfEveryBody(0);
            long few = Calls();
            SleepersOfEveryBody(5);
            SleepersOfEveryBody(10);
            Assert.That(Calls(), Is.EqualTo(few));

            long Calls()
            {
                Game.Frames(50);
                (EngineCalls.Count, Spy.Exchanges) = (0, 0);
                Game.Frames(10);
                Assert.That(Spy.Exchanges, Is.Zero);
                return EngineCalls.Count;
            }
        }

        [Test]
        public void EachOfManySleepersWakesAtItsOwnTimeWhateverWakesTheOthers()
        {
            var random = new System.Random(1);
            int[] naps = [.. Enumerable.Range(0, 60).Select(_ => random.Next(2, 40))];
            Puppet[] npcs = [.. naps.Select(ticks => Npc($"npc.sleep({ticks} / 50), 0"))];
            int[] due = new int[npcs.Length];
            for (int tick = 0; tick < 150; tick++)
            {
                int poked = random.Next(npcs.Length);
                npcs[poked].Send("Ping");
                due[poked] = tick;
                Game.Frame();
                for (int i = 0; i < npcs.Length; i++)
                {
                    Assert.That(npcs[i].Results, Has.Count.EqualTo(due[i] == tick ? 1 : 0), $"{i} in {tick}");
                    npcs[i].Results.Clear();
                    if (due[i] == tick)
                        due[i] += naps[i];
                }
            }
        }

        [Test]
        public void ASlowedNpcGetsAllOfUnevenFramesAndMovesInEach()
        {
            var npc = Npc("npc.thinkRate = 4, npc.body.move(v(3, 0, 0)), npc.dt", type: "FramePuppet");
            var random = new System.Random(1);
            float total = 0;
            for (int frame = 0; frame < 200; frame++)
            {
                float seconds = frame % 50 == 7 ? 0 : 0.004f + 0.03f * random.NextSingle();
                int ticks = npc.Results.Count;
                Game.Frame(seconds);
                total += seconds;
                Assert.That(npc.transform.position.x, Is.EqualTo(3 * total).Within(1e-3));
                if (npc.Results.Count > ticks)
                    Assert.That(npc.Results.Sum(dt => dt.AsFloat()), Is.EqualTo(total).Within(1e-4));
            }
            Assert.That(npc.Results, Has.Count.EqualTo(4 * total).Within(2));
        }

        [Test]
        public void WhatAQuerySendsInTheTickOfFallingAsleepIsNotLeftWaiting([Values] bool input)
        {
            var npc = Npc("npc.sleep(), npc.inputs.health");
            npc.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    if (input)
                        npc.SetInput("health", 5);
                    else
                        npc.Send("Ping");
                    return default;
                }
            );
            npc.Do("void npc.queries.Ask()");
            Game.Frames(5);
            Assert.That(npc.Results.Select(each => each.AsInt()), Is.EqualTo(new[] { 100, input ? 5 : 100 }));
        }

        [Test]
        public void ATurnOverSkippedTicksTakesTheShortWayAtAnEvenPace(
            [Values(170, 340)] float from,
            [Values(2, 40, -150)] float by
        )
        {
            var body = Point(default);
            body.transform.rotation = Quaternion.Euler(0, from, 0);
            var npc = Puppet.On(body);
            npc.SetParam("onEnter", "void (npc.thinkRate = 2)");
            Game.Frames(34);
            npc.SetParam("vector", Quaternion.Euler(0, from + by, 0) * Vector3.forward);
            npc.EachTick("npc.body.face(npc.params.vector)");
            Game.Frames(10);
            float early = Turned();
            Game.Frames(10);
            Assert.That(early / by, Is.EqualTo(0.4).Within(0.02));
            Assert.That(Turned(), Is.EqualTo(2 * early).Within(0.01));
            Game.Frames(10);
            Assert.That(Turned(), Is.EqualTo(by).Within(0.01));

            float Turned() => Mathf.DeltaAngle(from, body.transform.eulerAngles.y);
        }

        [Test]
        public void AContactWakesASleeper()
        {
            var body = Solid(PrimitiveType.Capsule, V(0, 3, 0)).AddComponent<Rigidbody>();
            Floor();
            var npc = Npc("npc.sleep()", body.gameObject);
            npc.Use("Contacts");
            Game.Frames(60);
            Assert.That(npc.Got, Has.Some.StartsWith("CollisionEnter"));
        }

        [Test]
        public void APushOnASleeperCarriesItAsFarAsOneThatIsAwake()
        {
            Puppet[] npcs = [Npc("npc.sleep()"), Npc("")];
            foreach (var npc in npcs)
                npc.Do("npc.body.impulse(v(6, 0, 0))");
            Game.Frames(40);
            Assert.That(
                npcs[0].transform.position.x,
                Is.EqualTo(npcs[1].transform.position.x).And.GreaterThan(0.9)
            );
        }

        [Test]
        public void ASleepingAgentTakesUpItsPathOnceItIsOnTheMeshAndTurnsItself()
        {
            Navigation.Bake(Floor());
            var agent = Point(Vector3.zero).AddComponent<NavMeshAgent>();
            agent.enabled = false;
            Npc("npc.sleep()", agent.gameObject)
                .Do("void (npc.nav.goTo(v(9, 0, 0)), npc.body.face(v(0, 0, -1)))");
            Game.Frames(10);
            agent.enabled = true;
            Until(() => agent.transform.position.x > 7);
            AssertNear(agent.transform.forward, Vector3.right);
        }

        [Test]
        public void AReloadThatChangesThePhaseKeepsTheTimeThatWasSkipped()
        {
            var npc = Npc("npc.sleep(), npc.time");
            Game.Frames(50);
            NpcHost.Reload(
                Edited(Repo.Bundle("puppet"), "name: \"Puppet\",", "name: \"Puppet\", phase: \"Update\",")
            );
            OneMessage("Reloaded");
            Game.Frame(0.005f);
            Assert.That(
                npc.Results.Select(time => time.AsFloat()),
                Is.EqualTo(new[] { 0.02f, 1.005f }).Within(1e-4)
            );
        }

        [Test]
        public void ARefusedReloadLeavesASleeperAsleepUntilItsTime()
        {
            var npc = Npc("npc.sleep(1), npc.time");
            Game.Frames(20);
            NpcHost.Reload("throw new Error('broken')");
            OneMessage("Not reloaded");
            Game.Frames(40);
            Assert.That(
                npc.Results.Select(time => time.AsFloat()),
                Is.EqualTo(new[] { 0.02f, 1.02f }).Within(1e-4)
            );
        }

        [Test]
        public void AGameOfSleepersAndSlowedNpcsReplaysBitForBit()
        {
            var npcs = new List<Puppet>();
            for (int i = 1; i <= 4; i++)
            {
                npcs.Add(Npc($"npc.sleep({i} / 3), npc.time"));
                npcs.Add(
                    Npc($"npc.thinkRate = {i}, npc.body.move(v(npc.random.next(), 0, 0)), npc.position")
                );
            }
            for (int frame = 0; frame < 800; frame++)
            {
                if (frame % 37 == 0)
                    npcs[frame % npcs.Count].Do("npc.to({}).send('Ping')");
                Game.Frame();
            }
            string file = NpcHost.SaveRecording(Path.Combine(Scratch, "skipped.pfrec"));
            Cli.AssertReplays(file, "test/host/npcs/puppet.ts");
        }

        [Test]
        public void SkippingTicksAndWakingMakeNoGarbage()
        {
            for (int i = 0; i < 40; i++)
                Npc("void (npc.thinkRate = 5, npc.body.move(v(1, 0, 0)), npc.body.face(v(1, 0, npc.time)))");
            Game.Frames(50);

            long before = GC.GetAllocatedBytesForCurrentThread();
            Game.Frames(50);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;

            if (Engine.AllocationFree)
                Assert.That(bytes, Is.Zero);
        }

        [Test]
        public void AMotorThatThrowsInASkippedTickStopsItsNpcAlone()
        {
            var motor = Point(Vector3.zero).AddComponent<ThrowingMotor>();
            const string SlowWalk = "npc.thinkRate = 0.1, npc.body.move(v(1, 0, 0))";
            var (broken, healthy) = (Npc(SlowWalk, motor.gameObject), Npc(SlowWalk));
            Game.Frames(5);
            motor.IsBroken = true;
            Game.Frames(5);
            OneMessage("moving or sensing it threw", "snapped");
            Assert.That(broken.HasFailed);
            Assert.That(healthy.transform.position.x, Is.EqualTo(0.2f).Within(1e-4));
        }

        sealed class ThrowingMotor : MonoBehaviour, INpcMotor
        {
            public bool IsBroken;

            public bool IsGrounded => true;

            public void GetPose(out Vector3 position, out Quaternion rotation, out Vector3 velocity) =>
                (position, rotation, velocity) = IsBroken
                    ? throw new InvalidOperationException("snapped")
                    : (Vector3.zero, Quaternion.identity, Vector3.zero);

            public void Move(Vector3 velocity, bool flying, float deltaTime) { }

            public void Turn(Quaternion rotation) { }

            public void AddImpulse(Vector3 velocity) { }

            public void Teleport(Vector3 position) { }
        }
    }
}
