using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class SenseTests(EngineKind engine) : HostTest(engine)
    {
        const string RayHit = "state.equipment.Ray.hit?.entity";
        const string Visible = "state.equipment.Vision.visible";

        Puppet npc;

        [SetUp]
        public void MakeAnNpc() => npc = Puppet.On(Solid(PrimitiveType.Sphere, Vector3.zero, "Self"));

        static void Trigger(Vector3 position) =>
            Box(position, Vector3.one, "Trigger").GetComponent<Collider>().isTrigger = true;

        [Test]
        public void OnlyAWallBlocksARayNotATriggerNorAnyNumberOfItsOwnColliders()
        {
            for (int i = 0; i < 40; i++)
                Box(V(0, 0, 1 + 0.02f * i), Vector3.one * 0.1f).transform.SetParent(npc.transform);
            Trigger(V(0, 0, 3));
            var wall = Box(V(0, 0, 5), Vector3.one, "Wall");
            Player(V(0, 0, 8));
            npc.Use("Ray");
            Assert.That(
                npc.Show(
                    "((hit) => [hit.entity, hit.distance, hit.point, hit.normal.z])(state.equipment.Ray.hit)"
                ),
                Is.EqualTo("[<Wall>, 4.5, (0, 0, 4.5), -1]")
            );
            Object.DestroyImmediate(wall);
            Assert.That(npc.Show(RayHit), Is.EqualTo("<Player>"));
        }

        [Test]
        public void AHitNamesTheRigidbodyAndAStoppedRayIsNotCast()
        {
            var cart = Point(V(0, 0, 5), "Cart");
            cart.AddComponent<Rigidbody>().isKinematic = true;
            Box(V(0, 0, 5), Vector3.one, "Wheel").transform.SetParent(cart.transform);
            Game.Frames(2);
            long idle = CallsInAFrame();
            npc.Use("Ray");
            Assert.That(npc.Show(RayHit), Is.EqualTo("<Cart>"));
            npc.Use();
            Assert.That(CallsInAFrame(), Is.EqualTo(idle));

            static long CallsInAFrame()
            {
                EngineCalls.Count = 0;
                Game.Frame();
                return EngineCalls.Count;
            }
        }

        [Test]
        public void ASphereCastTurnsWithTheNpcAndDoesNotScale()
        {
            npc.transform.rotation = Quaternion.Euler(0, 90, 0);
            npc.transform.localScale = Vector3.one * 0.2f;
            Box(V(0.8f, 1, -5), Vector3.one, "Beside");
            npc.Use("Sphere");
            Assert.That(npc.Show("state.equipment.Sphere.hit?.entity"), Is.EqualTo("<Beside>"));
        }

        [Test]
        public void VisionHasARangeAConeATagAndBlockers()
        {
            foreach (
                var (name, at) in new[]
                {
                    ("Ahead", V(0, 0, 6)),
                    ("Above", V(-1, 3, 2)),
                    ("Overhead", V(0, 8, 1)),
                    ("Far", V(-6, 0, 12)),
                    ("Aside", V(-5, 0, 4)),
                    ("Behind", V(0, 0, -3)),
                    ("Hidden", V(5, 0, 7)),
                }
            )
                Player(at).name = name;
            Box(V(2.5f, 0, 3.5f), Vector3.one, "Wall");
            Trigger(V(0, 0, 3));
            npc.Use("Vision");
            Assert.That(npc.Show(Visible), Is.EqualTo("[<Above>, <Ahead>]"));
            npc.transform.rotation = Quaternion.Euler(0, 180, 0);
            Assert.That(npc.Show(Visible), Is.EqualTo("[<Behind>]"));
        }

        [Test]
        public void ASensorThatHasNotBeenSampledReportsNoLoss()
        {
            Player(V(0, 0, 5));
            npc.EachTick("state.equipment.Vision.seesNothing");
            npc.Use("Vision");
            Assert.That(npc.Results.Select(lost => lost.AsBool()), Is.EqualTo(new[] { false, false }));
            Assert.That(npc.Got, Is.EqualTo(new[] { "Saw <Player>" }));
        }

        [Test]
        public void AScanAndAnOverlapFindEachOfManyObjectsOnce()
        {
            for (int i = 0; i < 150; i++)
                Box(V(i % 15 + 1, 0, i / 15), Vector3.one * 0.2f).AddComponent<SphereCollider>();
            npc.Use("Near");
            Assert.That(npc.Eval("state.equipment.Near.all.length").AsInt(), Is.EqualTo(150));
            Assert.That(npc.Eval("npc.overlap(v(0, 0, 0), 30).length").AsInt(), Is.EqualTo(150));
        }

        [Test]
        public void ACastTakesLayersByName()
        {
            Project.DefineLayer(8, "Walls");
            Box(V(3, 0, 0), Vector3.one, "Crate");
            Box(V(6, 0, 0), Vector3.one, "Wall").layer = 8;
            Assert.That(npc.Show("npc.raycast(v(-5, 0, 0), v(1, 0, 0), 20).entity"), Is.EqualTo("<Crate>"));
            Assert.That(
                npc.Show("npc.raycast(v(0, 0, 0), v(1, 0, 0), 20, { layers: 'Walls' }).entity"),
                Is.EqualTo("<Wall>")
            );
            Assert.That(npc.Eval("npc.raycast(v(0, 0, 0), v(1, 0, 0), 2)").IsNothing);
            npc.Do("npc.overlap(v(0, 0, 0), 1, 'Doors')");
            Game.Frame();
            OneMessage("no layer \"Doors\"");
        }

        [Test]
        public void TheNearestWithATagIsActiveAndAnotherObject()
        {
            npc.gameObject.tag = "Player";
            Player(V(9, 0, 0)).name = "Far";
            Player(V(5, 0, 0)).name = "Near";
            Player(V(2, 0, 0)).SetActive(false);
            Assert.That(npc.Show("npc.findNearest('Player')"), Is.EqualTo("<Near>"));
        }

        [Test]
        public void ANoiseIsHeardOnceInEachPhaseAndOnlyInRange()
        {
            var framed = Puppet.On(type: "FramePuppet");
            npc.Use("Hearing");
            framed.Use("Hearing");
            NpcHost.MakeNoise(V(5, 0, 0), 10, 1, Point(Vector3.zero, "Can"), "clang");
            NpcHost.MakeNoise(V(50, 0, 0), 10);
            Game.Frames(3);
            foreach (var listener in new[] { npc, framed })
                Assert.That(
                    listener.Got.Single(),
                    Does.StartWith("Heard").And.Contain("0.5").And.Contain("<Can>").And.Contain("clang")
                );
        }

        [Test]
        public void ContactsArriveOnlyWhileTheyAreWanted()
        {
            npc.gameObject.AddComponent<Rigidbody>().useGravity = false;
            Trigger(V(0, 0, 2));
            Box(V(0, 0, 6), Vector3.one, "Wall");
            npc.Use("Contacts");
            npc.EachTick("npc.body.move(v(0, 0, 5))");
            Game.Frames(60);
            npc.EachTick("npc.body.move(v(0, 0, -5))");
            Game.Frames(5);
            npc.Use();
            Game.Frames(60);
            Assert.That(npc.Got, Has.Count.EqualTo(4));
            Assert.That(npc.Got[0], Is.EqualTo("TriggerEnter { other: <Trigger> }"));
            Assert.That(npc.Got[1], Is.EqualTo("TriggerExit { other: <Trigger> }"));
            Assert.That(
                npc.Got[2],
                Does.Match(
                    @"CollisionEnter { other: <Wall>, point: \(0, 0, 5\.(5|49).*\), normal: .*-1\), speed: 5 }"
                )
            );
            Assert.That(npc.Got[3], Is.EqualTo("CollisionExit { other: <Wall> }"));
        }
    }
}
