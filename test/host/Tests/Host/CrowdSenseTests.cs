using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>A crowd shares its physics work, and each of it must still sense what it would alone.</summary>
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class CrowdSenseTests(EngineKind engine) : HostTest(engine)
    {
        System.Random random;

        [SetUp]
        public void Seed() => random = new System.Random(1);

        float Between(float low, float high) => low + (high - low) * random.NextSingle();

        Vector3 Anywhere(float y = 0) => V(Between(-15, 15), y, Between(-15, 15));

        Puppet[] Crowd(int count, string sensor)
        {
            var crowd = new Puppet[count];
            for (int i = 0; i < count; i++)
            {
                var body = Solid(PrimitiveType.Capsule, Anywhere(), $"Npc {i}");
                body.transform.rotation = Quaternion.Euler(0, Between(0, 360), 0);
                if (i % 3 == 0)
                {
                    var shield = Box(
                        body.transform.position + body.transform.forward,
                        V(0.3f, 1, 0.3f),
                        "Shield"
                    );
                    shield.transform.SetParent(body.transform);
                }
                crowd[i] = Puppet.On(body);
                crowd[i].Send("Switch", NpcValue.List(sensor));
            }
            Game.Frames(2);
            return crowd;
        }

        /// <summary>
        /// Returns what each NPC sensed, after checking that it senses the same in a crowd as when it ticks
        /// alone.
        /// </summary>
        static string[] SensedTogetherAndAlone(Puppet[] crowd, string reading)
        {
            foreach (var npc in crowd)
                npc.EachTick($"npc.sleep(), [{reading}]");
            Game.Frame();
            string[] together = [.. crowd.Select(npc => npc.Results.Single().ToString())];
            for (int i = 0; i < crowd.Length; i++)
            {
                crowd[i].Send("Ping");
                Game.Frame();
                Assert.That(together[i], Is.EqualTo(crowd[i].Results[1].ToString()), crowd[i].name);
            }
            return together;
        }

        static long CallsPerTick()
        {
            Game.Frames(3);
            EngineCalls.Count = 0;
            Game.Frame();
            return EngineCalls.Count;
        }

        [Test]
        public void BatchedRaysPassTriggersAndTheirOwnColliders()
        {
            for (int i = 0; i < 20; i++)
                Box(Anywhere(), V(2, 2, 2), $"Box {i}").GetComponent<Collider>().isTrigger = i % 2 == 0;
            string[] hits = SensedTogetherAndAlone(
                Crowd(60, "Ray"),
                "state.equipment.Ray.hit?.entity, state.equipment.Ray.hit?.distance"
            );
            Assert.That(hits, Has.Some.Contains("Box").And.Some.Contains("Npc"));
            Assert.That(hits.Count(hit => !hit.Contains("Box") && !hit.Contains("Npc")), Is.GreaterThan(5));
        }

        [Test]
        public void MoreRaysThanOneBatchHoldsAreAllCastAndAMissIsNoEngineCall()
        {
            var crowd = Enumerable.Range(0, 1100).Select(i => Puppet.On(Point(V(i, 0, 0)))).ToArray();
            long without = CallsPerTick();
            foreach (var npc in crowd)
                npc.Send("Switch", NpcValue.List("Ray"));
            Assert.That(CallsPerTick() - without, Is.LessThan(10));

            Box(V(550, 0, 5), V(1200, 2, 2));
            foreach (var npc in crowd)
                npc.Do("state.equipment.Ray.hit.distance");
            Game.Frame();
            Assert.That(crowd.Select(npc => npc.Results.Single().AsFloat()), Has.All.EqualTo(4).Within(0.01));
        }

        [Test]
        public void VisionOfSharedTargetsKeepsItsRangeConeLayersAndBlockers([Values(6, 80)] int players)
        {
            for (int i = 0; i < players; i++)
            {
                var player = Player(Anywhere());
                player.name = $"Player {i}";
                player.transform.localScale = Vector3.one * (i == 0 ? 4 : 1);
                player.layer = i == 1 ? 2 : 0;
                player.GetComponent<Collider>().enabled = i != 2;
                player.GetComponent<Collider>().isTrigger = i == 3;
                if (i == 4)
                    player.AddComponent<Rigidbody>().isKinematic = true;
                Box(Anywhere(), V(1, 1, 1), "Arm").transform.SetParent(player.transform);
            }
            var crowd = Crowd(80, "Vision");
            crowd[40].tag = "Player";
            // The ray budget spreads a first look over several ticks.
            Game.Frames(30);
            string[] seen = SensedTogetherAndAlone(crowd, "[...state.equipment.Vision.visible]");
            Assert.That(seen, Has.Some.Contains("Player 0").And.Some.Contains("Player 4"));
            Assert.That(seen, Has.Some.Not.Contains("Player"));
        }

#if UNITY_6000_0_OR_NEWER
        [Test]
        public void LookingForAPlayerWhoIsFarAwayCostsTheSameInAnyCrowd()
        {
            Player(V(100, 0, 0));
            var crowd = Enumerable
                .Range(0, 200)
                .Select(_ => Puppet.On(Solid(PrimitiveType.Capsule, Anywhere())))
                .ToArray();
            long[] calls =
            [
                .. new[] { 10, 200 }.Select(observers =>
                {
                    foreach (var npc in crowd.Take(observers))
                        npc.Send("Switch", NpcValue.List("Vision"));
                    return CallsPerTick();
                }),
            ];
            Assert.That(calls[1], Is.EqualTo(calls[0]));
        }

        [Test]
        public void FindingTheNearestInEveryTickMakesNoGarbage()
        {
            for (int i = 0; i < 20; i++)
                Point(Anywhere()).tag = "Respawn";
            var npc = Puppet.On();
            Assert.That(npc.Eval("npc.findNearest('Respawn')").AsGameObject().tag, Is.EqualTo("Respawn"));
            npc.EachTick("void npc.findNearest('Respawn')");
            Game.Frames(5);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Game.Frames(10);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            if (Engine.AllocationFree)
                Assert.That(bytes, Is.Zero);
        }
#endif

        [Test]
        public void NoRayIsCastAtAPlayerWhoIsBehind([Values(1, 30)] int observers)
        {
            var player = Player(V(0, 0, 0));
            for (int i = 0; i < observers; i++)
                Puppet.On(Point(V(i / 100f, 0, 0))).Send("Switch", NpcValue.List("Vision"));
            Assert.That(new[] { -5, 50, 5 }.Select(RaysWithPlayerAt), Is.EqualTo(new[] { 0, 0, observers }));

            long RaysWithPlayerAt(int z)
            {
                player.transform.position = V(0, 0, z);
                Game.Frames(3);
                long before = EngineCalls.SingleCasts;
                Game.Frame();
                return EngineCalls.SingleCasts - before;
            }
        }

        [Test]
        public void AnObjectThatAllWatchIsReadOnce()
        {
            var player = Player(V(100, 0, 0));
            var crowd = Enumerable.Range(0, 50).Select(_ => Puppet.On()).ToArray();
            long unwatched = CallsPerTick();
            long byOne = WatchedBy(1);
            Assert.That(byOne, Is.GreaterThan(unwatched));
            Assert.That(WatchedBy(50), Is.EqualTo(byOne));

            long WatchedBy(int count)
            {
                foreach (var npc in crowd.Take(count))
                {
                    npc.SetParam("other", player);
                    npc.EachTick("void npc.params.other.velocity");
                }
                return CallsPerTick();
            }
        }

        [Test]
        public void AllFindTheirNearestWithOneReadingOfTheCandidates()
        {
            var crowd = Enumerable
                .Range(0, 200)
                .Select(i => Puppet.On(Point(Anywhere(Between(0, 5)), $"{i}")))
                .ToArray();
            foreach (var npc in crowd)
            {
                npc.tag = "Respawn";
                npc.EachTick("npc.findNearest('Respawn')");
            }
            Assert.That(CallsPerTick(), Is.LessThan(10 * crowd.Length));
            foreach (var npc in crowd)
            {
                var nearest = crowd
                    .Where(other => other != npc)
                    .MinBy(other => Vector3.Distance(other.transform.position, npc.transform.position));
                Assert.That(npc.Results[^1].AsGameObject(), Is.SameAs(nearest.gameObject));
            }
        }
    }
}
