using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class NavigationTests(EngineKind engine) : HostTest(engine)
    {
        Puppet npc;
        NavMeshAgent agent;

        [SetUp]
        public void MakeAnAgent()
        {
            Box(V(0, 1, 5), V(10, 2, 1), "Wall");
            Navigation.Bake(Floor(30), Floor(10, x: 40));
            agent = new GameObject("Walker").AddComponent<NavMeshAgent>();
            npc = Puppet.On(agent.gameObject, "FramePuppet");
        }

        /// <summary>Each status that the script sees in turn, over ten seconds.</summary>
        string Statuses()
        {
            npc.Results.Clear();
            npc.EachTick("npc.nav.status");
            Game.Frames(500);
            var all = npc.Results.Select(status => status.AsString()).ToArray();
            return string.Join(" ", all.Where((status, i) => i == 0 || status != all[i - 1]));
        }

        [Test]
        public void APathIsPendingBeforeItIsWalkedAlsoIfTheAgentWasStopped()
        {
            agent.isStopped = true;
            npc.Do("npc.nav.goTo(v(0, 0, 10))");
            Assert.That(Statuses(), Is.EqualTo("pending moving arrived"));
            AssertNear(npc.transform.position, V(0, 0, 10), 0.7f);
        }

        [Test]
        public void AWaypointThatFloatsAboveTheNavmeshIsReached()
        {
            npc.Do("npc.nav.goTo(v(5, 2, 0))");
            Assert.That(Statuses(), Is.EqualTo("pending moving arrived"));
        }

        [TestCase(40)]
        [TestCase(1000)]
        public void AGoalThatNoPathReachesNeverLooksLikeArrival(int x)
        {
            npc.Do($"npc.nav.goTo(v({x}, 0, 0))");
            Assert.That(Statuses(), Is.EqualTo("pending unreachable"));
        }

        [Test]
        public void AnAgentThatTheGameWarpsTakesUpItsGoalAgain()
        {
            npc.Do("npc.nav.goTo(v(10, 0, 0))");
            Game.Frames(20);
            agent.Warp(V(-5, 0, -5));
            Assert.That(Statuses(), Is.EqualTo("moving arrived"));
            AssertNear(npc.transform.position, V(10, 0, 0), 0.7f);
        }

        [Test]
        public void AnAgentTurnsItselfOnlyInTicksWithoutATurn()
        {
            npc.Do("npc.nav.goTo(v(12, 0, 0))");
            npc.EachTick("npc.body.face(v(0, 0, -1))");
            Game.Frames(40);
            AssertNear(npc.transform.forward, V(0, 0, -1));
            npc.EachTick("");
            Game.Frames(60);
            AssertNear(npc.transform.forward, V(1, 0, 0));
        }

        [Test]
        public void ADisabledNpcLeavesItsAgentAsItFoundIt()
        {
            agent.speed = 2;
            npc.Do("npc.nav.goTo(v(12, 0, 0), { speed: 9 })");
            npc.EachTick("npc.body.face(v(0, 0, -1))");
            Game.Frames(10);
            Assert.That((agent.speed, agent.hasPath, agent.updateRotation), Is.EqualTo((9f, true, false)));
            npc.enabled = false;
            Game.Frame();
            Assert.That((agent.speed, agent.hasPath, agent.updateRotation), Is.EqualTo((2f, false, true)));
        }

        [Test]
        public void AnAgentWhoseNpcFailsStopsAtOnce()
        {
            npc.Do("npc.nav.goTo(v(12, 0, 0))");
            Game.Frames(40);
            Vector3 position = npc.transform.position;
            npc.Do("npc.nothing.here");
            Game.Frames(40);
            OneMessage("TypeError");
            AssertNear(npc.transform.position, position);
        }

        [Test]
        public void APathWaitsWhileTheGameHasTheBody()
        {
            npc.Do("npc.nav.goTo(v(10, 0, 0))");
            Game.Frames(5);
            npc.Use("Game");
            Assert.That(agent.hasPath, Is.False);
            npc.Use();
            Assert.That(Statuses(), Does.EndWith("arrived"));
        }

        [Test]
        public void NoSaveLoadOrReloadStopsOrSnapsAWalkOverALink(
            [Values("nothing", "load", "reload")] string interruption
        )
        {
            Navigation.AddLink(Point(Vector3.zero), V(14, 0, 0), V(36, 0, 0));
            npc.Do("npc.nav.goTo(v(40, 0, 0))");
            for (int i = 0; i < 700; i++)
            {
                Vector3 before = npc.transform.position;
                Game.Frame();
                if (interruption == "load")
                    NpcSaves.Load(NpcSaves.Save());
                if (interruption == "reload" && i % 100 == 0)
                {
                    NpcHost.Reload(Repo.Bundle("puppet"));
                    OneMessage("Reloaded");
                }
                AssertNear(npc.transform.position, before, 0.2f);
            }
            AssertNear(npc.transform.position, V(40, 0, 0), 0.7f);
            AssertNear(npc.transform.forward, V(1, 0, 0));
        }

        [Test]
        public void EachSaveMadeNearALinkLoadsLaterAndArrives(
            [Values(0, 1, 2, 50)] int ticksOnLink,
            [Values(1, 2, 600)] int ticksLater
        )
        {
            Navigation.AddLink(Point(Vector3.zero), V(14, 0, 0), V(36, 0, 0));
            npc.Do("npc.nav.goTo(v(40, 0, 0))");
            Until(() => agent.isOnOffMeshLink);
            Game.Frames(ticksOnLink);
            string save = NpcSaves.Save();
            Vector3 saved = npc.transform.position;
            Game.Frames(ticksLater);
            NpcSaves.Load(save);
            AssertNear(npc.transform.position, saved);
            Until(() => npc.transform.position.x > 39, 10);
        }

        [Test]
        public void TheNavmeshAnswersForPointsAndLengths()
        {
            AssertNear(npc.Eval("npc.nav.nearestPoint(v(3, 1, 0))").AsVector3(), V(3, 0, 0));
            Assert.That(npc.Eval("npc.nav.nearestPoint(v(3, 9, 0))").IsNothing);
            Assert.That(npc.Eval("npc.nav.pathLength(v(6, 1, -8))").AsFloat(), Is.EqualTo(10).Within(0.01));
            Assert.That(npc.Eval("npc.nav.pathLength(v(0, 0, 10))").AsFloat(), Is.InRange(14, 17));
            Assert.That(npc.Eval("npc.nav.pathLength(v(40, 0, 0))").IsNothing);
        }
    }
}
