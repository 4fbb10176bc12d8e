#if UNITY_EDITOR
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class Inspector2DTests : InspectorTest
    {
        [SetUp]
        public void BuildThe2DBundle() => Build("inspector-2d");

        static NpcBehaviour Npc2D(string type)
        {
            NpcBehaviour npc = Npc(type);
            npc.gameObject.AddComponent<NpcFacing2D>();
            return npc;
        }

        static Vector3[] Points(NpcBehaviour npc, OutlineKind kind) =>
            NpcOutlines.Of(Select(npc).Npcs[0]).Single(outline => outline.Kind == kind).Points;

        [TestCase("Knight", "Turn Off Gravity", "Add Damping")]
        [TestCase("Slime", "Freeze Rotation")]
        [TestCase("Bat", "Turn Off Gravity", "Freeze Rotation")]
        public void ANewRigidbody2DIsFixedByClicks(string type, params string[] fixes)
        {
            NpcBehaviour npc = Npc2D(type);
            npc.gameObject.AddComponent<Rigidbody2D>();
            Assert.That(Notices(npc), Has.Length.EqualTo(fixes.Length));
            foreach (string fix in fixes)
                Press(fix, npc);
            Assert.That(Notices(npc), Is.Empty);
            Assert.That(Start(npc).IsRunning);
        }

        [Test]
        public void AnAgentAndADynamicBodyFightAndASideViewHasNoAgent()
        {
            NpcBehaviour npc = Npc2D("Knight");
            npc.gameObject.AddComponent<Rigidbody2D>();
            npc.gameObject.AddComponent<NavMeshAgent>();
            Press("Make Kinematic", npc);
            Assert.That(Notices(npc), Is.Empty);
            npc.NpcType = "Slime";
            Assert.That(Notices(npc).Single(), Does.Contain("Remove its NavMeshAgent"));
        }

        [TestCase("Ogre", typeof(Rigidbody2D), "Warning: Ogre lives in 3D")]
        [TestCase("Ogre", typeof(BoxCollider2D), "Warning: Ogre lives in 3D")]
        [TestCase("Tank", typeof(Rigidbody), "Warning: Tank lives in 2D")]
        public void AComponentOfTheOtherPhysicsIsTheOneNotice(string type, System.Type component, string text)
        {
            NpcBehaviour npc = Npc(type);
            npc.gameObject.AddComponent(component);
            Assert.That(Notices(npc).Single(), Does.StartWith(text));
        }

        [Test]
        public void TheBodyThatATypeNeedsAndItsFacingAreAddedByClicks()
        {
            NpcBehaviour npc = Npc("Tank");
            Press("Add Rigidbody2D", npc);
            Press("Add NPC Facing 2D", npc);
            npc.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            Assert.That(Notices(npc), Is.Empty);
            npc.GetComponent<NpcFacing2D>().Mode = NpcFacingMode.FlipSprite;
            Assert.That(Notices(npc).Single(), Does.Contain("needs a SpriteRenderer"));
        }

        [TestCase("Knight")]
        [TestCase("Slime")]
        public void TheConeLiesInThePlaneAndStartsFromTheMiddleOfTheBody(string type)
        {
            NpcBehaviour npc = Npc(type);
            npc.enabled = false;
            (npc.transform.position, npc.transform.localScale) = (V(10, 0, 3), V(-1, 1, 1));
            npc.gameObject.AddComponent<CircleCollider2D>().offset = Vector2.up;
            npc.gameObject.SetActive(true);
            Vector3[] cone = Points(npc, OutlineKind.Vision);
            AssertNear(cone[0], V(10, 1, 3));
            AssertNear(cone[1], V(10, -3, 3));
            AssertNear(cone[cone.Length / 2], V(6, 1, 3));
            AssertNear(cone[^2], V(10, 5, 3));
            AssertNear(Points(npc, OutlineKind.Ray)[1], V(8, 0, 3));
            AssertNear(NpcOutlines.LabelPositionOf(npc), V(10, 1.9f, 3));
        }

        [Test]
        public void ASlotOfA2DPlaceFacesAlongItsRedAxis()
        {
            var place = Point(default).AddComponent<NpcPlace>();
            place.transform.rotation = Quaternion.Euler(0, 0, 90);
            place.gameObject.AddComponent<BoxCollider2D>();
            AssertNear(NpcOutlines.AxesOf(place, place.transform, TypeCatalog.Current).forward, Vector3.up);
        }
    }
}
#endif
