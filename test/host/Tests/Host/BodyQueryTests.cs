using NUnit.Framework;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The queries that navigation and combat ask of the level.</summary>
    public class BodyQueryTests : WireTest
    {
        GameObject npc;

        [SetUp]
        public void MakeAnNpc() => npc = Spawn(Solid(PrimitiveType.Capsule, V(0, 1, 0), "Self"));

        [Test]
        public void OnlySceneryOverEverySightPointHidesATarget()
        {
            var target = Solid(PrimitiveType.Capsule, V(0, 1, 9));
            Box(V(0, 1, 8), V(3, 3, 0.1f), "Shield").transform.SetParent(target.transform);
            Player(V(0, 1, 2));
            Spawn(Solid(PrimitiveType.Capsule, V(0, 1, 3)));
            Point(V(0, 1, 4)).AddComponent<CharacterController>();
            Box(V(0, 1, 5), V(3, 3, 0.1f)).transform.SetParent(Player(V(9, 1, 0)).transform);
            Box(V(0, 1, 6), V(3, 3, 0.1f)).AddComponent<NpcEntity>().Team = "Red";
            Box(V(0, 0.6f, 7), V(3, 1.2f, 0.1f), "Low wall");
            Assert.That(Ask(QueryCode.Hidden, npc, target, ~0).IsNothing);
            Assert.That(Ask(QueryCode.Hidden, npc, Point(V(0, 0, 7.5f)), ~0).AsBool());
            Box(V(0, 2, 7), V(3, 2, 0.1f), "The rest of it").layer = 4;
            Assert.That(Ask(QueryCode.Hidden, npc, target, ~0).AsBool());
            Assert.That(Ask(QueryCode.Hidden, npc, target, 1).IsNothing);
            Assert.That(Ask(QueryCode.Hidden, npc, null, ~0).IsNothing);
        }

        [Test]
        public void AnObstacleIsSceneryInTheWayOfTheBody()
        {
            Player(V(0, 1, 2));
            var post = Box(V(0.8f, 1, 4), Vector3.one);
            Box(V(0, 1, 8.5f), Vector3.one);
            NpcValue Obstacle(float z, GameObject ignored, bool wide) =>
                Ask(QueryCode.Obstacle, npc, V(0, 1, z), ignored, wide, ~0);
            Assert.That(Obstacle(10, null, false).AsFloat(), Is.EqualTo(8).Within(0.01));
            Assert.That(Obstacle(10, null, true).AsFloat(), Is.InRange(3.1, 3.5));
            Assert.That(Obstacle(10, post, true).AsFloat(), Is.EqualTo(7.6).Within(0.01));
            Assert.That(Obstacle(7, null, false).IsNothing && Obstacle(0, null, true).IsNothing);
        }

        [Test]
        public void TheGroundIsNoCharacter()
        {
            Floor();
            Player(V(3, 1, 0));
            Assert.That(Ask(QueryCode.Ground, npc, V(3, 5, 0), 6f, ~0).AsFloat(), Is.EqualTo(5).Within(0.01));
            Assert.That(Ask(QueryCode.Ground, npc, V(3, 5, 0), 4f, ~0).IsNothing);
        }

        [Test]
        public void TheRadiusIsTheAgentsOrElseTheColliders()
        {
            Navigation.Bake(Floor());
            var giant = Box(V(5, 0, 5), V(2, 2, 3));
            Assert.That(Ask(QueryCode.Radius, giant).AsFloat(), Is.EqualTo(1));
            giant.AddComponent<NavMeshAgent>().radius = 0.25f;
            Assert.That(Ask(QueryCode.Radius, giant).AsFloat(), Is.EqualTo(0.75f));
            Assert.That(Ask(QueryCode.Radius, Point(Vector3.zero)).IsNothing);
        }

        [Test]
        public void TheWayGoesRoundAWallButOverNoJump()
        {
            Assert.That(Ask(QueryCode.NextCorner, npc, V(0, 0, 9)).IsNothing);
            Assert.That(Ask(QueryCode.PathClearance, npc, V(0, 0, 9), Vector3.zero).IsNothing);
            Box(V(-2, 1, 5), V(10, 2, 1), "Wall");
            Navigation.Bake(Floor(30), Floor(10, x: 22));
            Navigation.AddBakedLink(V(14, 0, 0), V(18, 0, 0), OffMeshLinkType.LinkTypeJumpAcross);
            AssertNear(Ask(QueryCode.NextCorner, npc, V(0, 0, 9)).AsVector3(), V(3.5f, 0, 4));
            Assert.That(Ask(QueryCode.NextCorner, npc, V(0, 0, -9)).AsBool(), Is.True);
            Assert.That(Ask(QueryCode.NextCorner, npc, V(22, 0, 0)).AsBool(), Is.False);
            Assert.That(
                Ask(QueryCode.PathClearance, npc, V(0, 0, 9), V(5.5f, 0, 5)).AsFloat(),
                Is.EqualTo(2).Within(0.01)
            );
        }
    }
}
