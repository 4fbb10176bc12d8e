#if UNITY_EDITOR
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class GizmoTests : InspectorTest
    {
        static Outline Of(NpcBehaviour npc, OutlineKind kind) =>
            NpcOutlines.Of(Select(npc).Npcs[0]).SingleOrDefault(outline => outline.Kind == kind);

        /// <summary>At (10, 0, 0), facing +X, and scaled.</summary>
        static NpcBehaviour Scout()
        {
            var npc = Npc("Scout");
            npc.transform.position = V(10, 0, 0);
            npc.transform.rotation = Quaternion.Euler(0, 90, 0);
            npc.transform.localScale = V(3, 3, 3);
            return npc;
        }

        [Test]
        public void TheConeTurnsWithTheNpcAndFollowsItsParams()
        {
            var npc = Scout();
            Set(npc, "sight", 2);
            Set(npc, "cone", 180);
            Vector3[] cone = Of(npc, OutlineKind.Vision).Points;
            AssertNear(cone[0], V(10, 1, 0));
            AssertNear(cone[1], V(10, 1, 4));
            AssertNear(cone[cone.Length / 2], V(14, 1, 0));
            AssertNear(cone[^2], V(10, 1, -4));
            AssertNear(cone[^1], cone[0]);
        }

        [TestCase(0.9f, 0.9f, true)]
        [TestCase(1.1f, 0, false)]
        [TestCase(0.5f, 1.1f, false)]
        public void TheNpcSeesWhatIsInsideTheDrawnCone(float ofRange, float ofAngle, bool isSeen)
        {
            var npc = Scout();
            Set(npc, "sight", 7);
            Set(npc, "cone", 60);
            Vector3[] cone = Of(npc, OutlineKind.Vision).Points;
            Vector3 ahead = cone[cone.Length / 2] - cone[0];
            float degrees = Vector3.Angle(ahead, cone[1] - cone[0]) * ofAngle;
            Player(cone[0] + Quaternion.Euler(0, degrees, 0) * ahead * ofRange);
            bool spotted = false;
            npc.On("Spotted", _ => spotted = true);
            Start(npc);
            Game.Frames(5);
            Assert.That(spotted, Is.EqualTo(isSeen));
        }

        [TestCase("Hearing", 8, 0)]
        [TestCase("Proximity", 3, 0)]
        [TestCase("Vision", 10, 1)]
        public void ASenseWithoutADirectionIsAClosedCircle(string kind, float radius, float height)
        {
            var npc = Scout();
            Set(npc, "cone", 400);
            Vector3[] circle = Of(npc, System.Enum.Parse<OutlineKind>(kind)).Points;
            Assert.That(
                circle.Select(point => Vector3.Distance(point, V(10, height, 0))),
                Is.All.EqualTo(radius).Within(0.001)
            );
            AssertNear(circle[0], circle[^1]);
            Assert.That(
                Vector3.Distance(circle[0], circle[circle.Length / 2]),
                Is.EqualTo(2 * radius).Within(0.001)
            );
        }

        [Test]
        public void AStatesRayIsFaintInPlayUntilTheStateIsActive()
        {
            var npc = Scout();
            Outline ray = Of(npc, OutlineKind.Ray);
            AssertNear(ray.Points[0], V(10, 1, -0.5f));
            AssertNear(ray.Points[1], V(8, 1, -0.5f));
            Assert.That(ray.IsOn);
            Assert.That(Of(Start(npc), OutlineKind.Ray).IsOn, Is.False);
            Assert.That(Of(npc, OutlineKind.Vision).IsOn);
            npc.Send("Look");
            Game.Frame();
            Assert.That(Of(npc, OutlineKind.Ray).IsOn);
        }

        [Test]
        public void StatesThatShareANameAreToldApart()
        {
            var inspected = Select(Start(Npc("Twins"))).Npcs[0];
            Assert.That(inspected.Type.states, Is.SupersetOf(inspected.Npc.ActiveStates));
            Assert.That(NpcOutlines.Of(inspected).Select(ray => ray.IsOn), Is.EqualTo(new[] { true, false }));
        }

        [Test]
        public void APathSkipsMissingWaypointsAndShowsPointsFromCode()
        {
            var npc = Scout();
            Assert.That(Of(npc, OutlineKind.Path), Is.Null);
            GameObject doomed = Point(V(2, 0, 0));
            Set(npc, "route", NpcValue.List(Point(V(1, 0, 0)), default, doomed, Point(V(3, 0, 0))));
            Object.DestroyImmediate(doomed);
            Assert.That(Of(npc, OutlineKind.Path).Points, Is.EqualTo(new[] { V(1, 0, 0), V(3, 0, 0) }));
            npc.SetParam("route", NpcValue.List(V(4, 0, 0), Point(V(5, 0, 0))));
            Assert.That(Of(npc, OutlineKind.Path).Points, Is.EqualTo(new[] { V(4, 0, 0), V(5, 0, 0) }));
        }

        [Test]
        public void AnAgentsRouteEndsAtItsGoal()
        {
            Navigation.Bake(Floor());
            var npc = Scout();
            npc.gameObject.AddComponent<NavMeshAgent>();
            Assert.That(Of(Start(npc), OutlineKind.AgentPath), Is.Null);
            npc.Send("Walk");
            Game.Frames(10);
            AssertNear(Of(npc, OutlineKind.AgentPath).Points[^1], V(0, 0, 9));
        }

        [Test]
        public void TheLabelNamesTheStatesAboveTheBody()
        {
            var npc = Scout();
            Assert.That(NpcOutlines.LabelOf(npc), Is.Null);
            Start(npc).Send("Look");
            Game.Frame();
            Assert.That(NpcOutlines.LabelOf(npc), Is.EqualTo("Alert, Peer"));
            AssertNear(NpcOutlines.LabelPositionOf(npc), V(10, 2.4f, 0));
            npc.gameObject.AddComponent<BoxCollider>();
            Physics.SyncTransforms();
            AssertNear(NpcOutlines.LabelPositionOf(npc), V(10, 1.9f, 0));
            Assert.That(NpcOutlines.LabelOf(Start(Npc("Actor"))), Is.EqualTo("(stopped)"));
            Assert.That(Log.Entries.RemoveAll(entry => entry.IsError), Is.Positive);
        }
    }
}
#endif
