using System.Linq;
using NUnit.Framework;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The wire's Link, Cross and EndCross, for an agent whose pivot is 1 m above its feet.</summary>
    public class OffMeshLinkTests : WireTest
    {
        static readonly Vector3 Start = V(4, 1, 0),
            Middle = V(6, 3, 0),
            End = V(8, 1, 0),
            Goal = V(14, 1, 0);

        GameObject npc;
        GameObject bridge;
        NavMeshAgent agent;

        [SetUp]
        public void MakeAGap()
        {
            Navigation.Bake(Floor(10), Floor(10, x: 12));
            Navigation.AddLink(
                bridge = Point(Vector3.zero, "Bridge"),
                End - Vector3.up,
                Start - Vector3.up,
                area: 5
            );
            agent = Point(Vector3.zero).AddComponent<NavMeshAgent>();
            agent.baseOffset = 1;
            npc = Spawn(agent.gameObject);
        }

        Vector3 Position => npc.transform.position;

        void WalkToTheLink()
        {
            Do(CommandCode.GoTo, npc, 1, Goal);
            Until(() => agent.isOnOffMeshLink);
        }

        int Links() => Next(InputCode.Link, _ => 0).Count;

        PathStatus Status() =>
            Next(InputCode.Path, r => (r.Int(), r.Int(), (PathStatus)r.Int()).Item3).Single();

        void AssertGlidesTo(Vector3 end)
        {
            for (int i = 0; i < 300; i++)
            {
                Vector3 before = Position;
                Game.Frame();
                AssertNear(Position, before, 0.1f);
            }
            AssertNear(Position, end, 0.1f);
        }

        void AssertAgentIsAsFound() =>
            Assert.That(
                (
                    agent.autoTraverseOffMeshLink,
                    agent.updatePosition,
                    agent.isOnNavMesh,
                    agent.isOnOffMeshLink,
                    agent.hasPath
                ),
                Is.EqualTo((true, true, true, false, false))
            );

        [Test]
        public void AnAgentWaitsAtALinkUntilTheScriptHasCrossedIt()
        {
            WalkToTheLink();
            Send(CommandCode.Move, npc, V(1, 0, 0), false);
            AssertGlidesTo(Start);
            Assert.That(
                Next(
                    InputCode.Link,
                    r => (ObjectOf(r), r.Vector(), r.Vector(), (LinkKind)r.Int(), r.Int(), ObjectOf(r))
                ),
                Is.EqualTo(new[] { (npc, Start, End, LinkKind.Manual, 5, bridge) })
            );
            Assert.That(Status(), Is.EqualTo(PathStatus.Pending));

            Send(CommandCode.Cross, npc, Middle);
            Send(CommandCode.Impulse, npc, V(0, 0, 9));
            Do(CommandCode.Move, npc, V(1, 0, 0), false);
            Assert.That((Links(), Status(), Position), Is.EqualTo((0, PathStatus.Pending, Middle)));
            Assert.That(Ask(QueryCode.Grounded, npc).AsBool(), Is.False);

            Do(CommandCode.EndCross, npc, End);
            AssertGlidesTo(Goal);
            Assert.That((Status(), Navigation.PathRequests), Is.EqualTo((PathStatus.Complete, 1)));
        }

        [Test]
        public void ABakedLinkHasItsKindAndNoOwner()
        {
            bridge.SetActive(false);
            Navigation.AddBakedLink(Start - Vector3.up, End - Vector3.up, OffMeshLinkType.LinkTypeDropDown);
            WalkToTheLink();
            Assert.That(
                Next(InputCode.Link, r => (r.Fixed(7), ((LinkKind)r.Int(), r.Int(), r.Int())).Item2).Single(),
                Is.EqualTo((LinkKind.DropDown, 2, 0))
            );
        }

        [Test]
        public void ReachingALinkEndsARest()
        {
            Send(CommandCode.GoTo, npc, 1, Goal);
            Do(CommandCode.Rest, npc, -1f, false);
            Until(() => Links() == 1, 3);
        }

        [Test]
        public void ASleeperThatHasArrivedIsNoLongerWatched()
        {
            Send(CommandCode.GoTo, npc, 1, V(2, 0, 0));
            Do(CommandCode.Rest, npc, -1f, false);
            Game.Frames(100);
            long calls = EngineCalls.Count;
            Game.Frames(20);
            long withGoal = EngineCalls.Count - calls;
            npc.SetActive(false);
            Game.Frame();
            calls = EngineCalls.Count;
            Game.Frames(20);
            Assert.That(withGoal, Is.EqualTo(EngineCalls.Count - calls));
        }

        [Test]
        public void AStopAHandOverOrANewGoalWaitsUntilItIsAcross(
            [Values("stop", "handOver", "goal")] string change
        )
        {
            WalkToTheLink();
            if (change == "stop")
                Do(CommandCode.StopPath, npc);
            else if (change == "handOver")
                Do(CommandCode.Control, npc, Driver.Game);
            else
                Do(CommandCode.GoTo, npc, 2, V(8, 0, 3));
            Assert.That((Links(), Position), Is.EqualTo((1, Start)));
            Do(CommandCode.Cross, npc, Middle);
            Do(CommandCode.EndCross, npc, End);
            AssertGlidesTo(change == "goal" ? V(8, 1, 3) : End);
            if (change != "goal")
                AssertAgentIsAsFound();
        }

        [Test]
        public void AnNpcThatStopsOnALinkFinishesIt([Values] bool halts, [Values] bool isMidway)
        {
            WalkToTheLink();
            if (isMidway)
                Do(CommandCode.Cross, npc, Middle);
            if (halts)
                Send(CommandCode.Halt, npc);
            else
                npc.GetComponent<NpcBehaviour>().enabled = false;
            AssertGlidesTo(End);
            AssertAgentIsAsFound();
        }

        [Test]
        public void AnNpcThatStartsAfreshOnALinkFinishesItAndThenWalks()
        {
            WalkToTheLink();
            Do(CommandCode.Cross, npc, Middle);
            npc.GetComponent<NpcBehaviour>().enabled = false;
            npc.GetComponent<NpcBehaviour>().enabled = true;
            Game.Frame();
            Send(CommandCode.GoTo, npc, 1, Goal);
            AssertGlidesTo(Goal);
            Do(CommandCode.StopPath, npc);
            AssertAgentIsAsFound();
        }

        [Test]
        public void TheGameMayPoolDestroyOrRagdollAnNpcOnALink(
            [Values("pool", "destroy", "ragdoll")] string fate
        )
        {
            WalkToTheLink();
            Do(CommandCode.Cross, npc, Middle);
            if (fate == "destroy")
                Object.Destroy(npc);
            else if (fate == "pool")
                npc.SetActive(false);
            else
                npc.GetComponent<NpcBehaviour>().enabled = agent.enabled = false;
            Game.Frames(3);
            if (fate == "ragdoll")
                Assert.That((Position, agent.updatePosition), Is.EqualTo((Middle, true)));
            if (fate != "pool")
                return;
            npc.SetActive(true);
            AssertNear(Position, End);
            AssertAgentIsAsFound();
        }

        [Test]
        public void ALoadCanResumeACrossingFromAnywhere([Values] bool halts)
        {
            Send(CommandCode.Teleport, npc, V(6.5f, 3, 0));
            Send(CommandCode.GoTo, npc, 1, Goal);
            Do(CommandCode.Cross, npc, V(6.5f, 3, 0));
            Assert.That((Status(), Position), Is.EqualTo((PathStatus.Pending, V(6.5f, 3, 0))));
            if (halts)
                Send(CommandCode.Halt, npc);
            else
                Do(CommandCode.EndCross, npc, End);
            AssertGlidesTo(halts ? V(7.5f, 1, 0) : Goal);
        }

        [Test]
        public void ATeleportEndsACrossing()
        {
            WalkToTheLink();
            Send(CommandCode.Cross, npc, Middle);
            Do(CommandCode.Teleport, npc, V(12, 1, 3));
            AssertGlidesTo(Goal);
        }

        [Test]
        public void AGameThatCrossesLinksItselfIsNotDisturbed([Values] bool disables)
        {
            agent.autoTraverseOffMeshLink = false;
            WalkToTheLink();
            Assert.That((Links(), Status()), Is.EqualTo((0, PathStatus.Pending)));
            Do(CommandCode.Teleport, npc, Position);
            Do(CommandCode.GoTo, npc, 2, V(8, 0, 3));
            if (disables)
                npc.GetComponent<NpcBehaviour>().enabled = false;
            AssertGlidesTo(Start);
            agent.CompleteOffMeshLink();
            AssertGlidesTo(disables ? End : V(8, 1, 3));
            Assert.That(agent.autoTraverseOffMeshLink, Is.False);
        }

        [Test]
        public void AnAgentThatTheGameSendsCrossesByItself()
        {
            agent.SetDestination(Goal);
            Game.Frame();
            Do(CommandCode.StopPath, npc);
            Until(() => Position.x > 13);
        }
    }
}
