using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>What the stand-in's agents do with each other and with links, with no NPC involved.</summary>
    public class StandInCrowdTests() : HostTest(Engines.ClearScript)
    {
        static NavMeshAgent Walker(Vector3 from, Vector3 to)
        {
            var agent = Point(from).AddComponent<NavMeshAgent>();
            agent.SetDestination(to);
            return agent;
        }

        [Test]
        public void AgentsThatMeetHeadOnGetPast()
        {
            Navigation.Bake(Floor());
            NavMeshAgent[] both = [Walker(V(-5, 0, 0), V(5, 0, 0)), Walker(V(5, 0, 0), V(-5, 0, 0))];
            Until(() => both[0].transform.position.x > 4.9f && both[1].transform.position.x < -4.9f, 6);
        }

        [Test]
        public void ACrowdGetsRoundAWallAndCannotShareOnePoint()
        {
            Box(V(-5, 1, 0), V(20, 2, 1), "Wall");
            Navigation.Bake(Floor());
            var crowd = Enumerable
                .Range(0, 12)
                .Select(i => Walker(V(i - 6, 0, -5), V(0, 0, 8)).transform)
                .ToArray();
            Game.Frames(750);
            foreach (var one in crowd)
            {
                AssertNear(one.position, V(0, 0, 8), 3);
                Assert.That(
                    crowd
                        .Where(other => other != one)
                        .Min(other => Vector3.Distance(one.position, other.position)),
                    Is.GreaterThan(0.7f)
                );
            }
        }

        [Test]
        public void ResetPathOnALinkSnapsToItsEnd()
        {
            Navigation.Bake(Floor(10), Floor(10, x: 12));
            Navigation.AddLink(Point(Vector3.zero), V(4, 0, 0), V(8, 0, 0));
            var agent = Walker(Vector3.zero, V(12, 0, 0));
            Until(() => agent.transform.position.x > 5);
            agent.ResetPath();
            Assert.That((agent.transform.position, agent.isOnOffMeshLink), Is.EqualTo((V(8, 0, 0), false)));
        }
    }
}
