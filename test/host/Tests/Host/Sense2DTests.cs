using System;
using NUnit.Framework;
using PuerFsm.Modules;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class Sense2DTests() : Test2D(Engines.ClearScript)
    {
        static readonly string[] Room = ["#######", "#.....#", "#..#..#", "#.....#", "#######"];

        [Test]
        public void NoAnswerDependsOnTheProjectsQuerySettings(
            [Values] bool hitsTriggers,
            [Values] bool startsInColliders
        )
        {
            (Physics2D.queriesHitTriggers, Physics2D.queriesStartInColliders) = (
                hitsTriggers,
                startsInColliders
            );
            Wall(2, 0, 1, 1).isTrigger = true;
            Wall(0, 0, 1, 1).name = "Around";
            Wall(5, 0, 1, 1);
            Puppet npc = TopDown();
            Assert.That(
                Physics2D.Raycast(default, Vector2.right).distance,
                Is.EqualTo(
                        startsInColliders ? 0
                        : hitsTriggers ? 1.5f
                        : 4.5f
                    )
                    .Within(1e-4)
            );
            Assert.That(
                npc.Eval("npc.raycast(v(0, 0, 0), v(1, 0, 0), 9).distance").AsFloat(),
                Is.EqualTo(4.5f).Within(1e-4)
            );
            Assert.That(npc.Eval("npc.overlap(v(2, 0, 0), 0.4).length").AsInt(), Is.Zero);
            Assert.That(
                (Physics2D.queriesHitTriggers, Physics2D.queriesStartInColliders),
                Is.EqualTo((hitsTriggers, startsInColliders))
            );
        }

        [Test]
        public void ATilemapHidesThePlayerAndACircleBesideOneWallStillMeetsTheNext([Values] Tiles tiles)
        {
            Map(tiles, Room);
            GameObject player = Player2D(V(5.5f, 2.5f, 0));
            Puppet npc = TopDown(Sprite(V(1.5f, 2.5f, 0)));
            npc.Use("Vision");
            Assert.That(npc.Eval("state.equipment.Vision.visible.length").AsInt(), Is.Zero);
            player.transform.position = V(3.5f, 3.7f, 0);
            Game.Frames(2);
            Assert.That(npc.Eval("state.equipment.Vision.visible.length").AsInt(), Is.EqualTo(1));
            Assert.That(
                npc.Show("npc.raycast(v(2, 1.2, 0), v(1, 0, 0), 9, { radius: 0.3 }).entity.name"),
                Does.Contain("Tiles")
            );
        }

        [Test]
        public void ARayMeetsEveryKindOfCollider(
            [Values(
                typeof(BoxCollider2D),
                typeof(CircleCollider2D),
                typeof(CapsuleCollider2D),
                typeof(PolygonCollider2D),
                typeof(EdgeCollider2D)
            )]
                Type kind
        )
        {
            Point(V(0, 4, -30)).AddComponent(kind);
            Assert.That(
                TopDown().Eval("npc.raycast(v(0, 0, 0), v(0, 1, 0), 9).distance").AsFloat(),
                Is.EqualTo(kind == typeof(EdgeCollider2D) ? 4 : 3.5f).Within(1e-3)
            );
        }

        [Test]
        public void ASweepThatStartsDeepInATilemapIsInsideAlsoIfThatIsHollow(
            [Values] Tiles tiles,
            [Values] bool startsInColliders
        )
        {
            Physics2D.queriesStartInColliders = startsInColliders;
            Map(tiles, "#######", "#...###", "#...###", "#######");
            Puppet puppet = SideView(Sprite(V(2, 1.25f, 0)));
            Game.Frames(2);
            float? Sweep(float x, float y)
            {
                var sweep = new BoxSweep(new Vector2(x, y), Vector2.one * 0.2f, Vector2.down * 3, ~0);
                return puppet.Instance.Physics.Sweep(
                    puppet.Instance,
                    sweep,
                    mayBeBuried: true,
                    out Surface met
                )
                    ? met.Distance
                    : null;
            }
            Assert.That(Sweep(5, 2), Is.Zero);
            Assert.That(Sweep(3, 2), Is.EqualTo(0.8f).Within(1e-3), "in the cave");
            Assert.That(Sweep(3.8f, 2), Is.EqualTo(0.8f).Within(1e-3), "along a wall that it touches");
            Assert.That(Sweep(9, 2), Is.Null);
        }

        [Test]
        public void AOneWayPlatformHidesNothingButStopsARay()
        {
            OneWay(top: 1);
            Player2D(V(2.5f, 2, 0));
            Puppet npc = Puppet.On(Sprite(default), "sideViewFlier");
            npc.Use("Vision");
            Assert.That(npc.Eval("state.equipment.Vision.visible.length").AsInt(), Is.EqualTo(1));
            Assert.That(
                npc.Eval("npc.raycast(v(0, 0, 0), v(0, 1, 0), 9).distance").AsFloat(),
                Is.EqualTo(0.8f).Within(1e-3)
            );
        }

        [Test]
        public void AScanMissesNoneOfACrowd()
        {
            for (int i = 0; i < 300; i++)
                Sprite(V(1 + i % 20 * 0.6f, i / 20 * 0.6f, i));
            Puppet npc = TopDown();
            npc.Use("Near");
            Assert.That(npc.Eval("state.equipment.Near.all.length").AsInt(), Is.EqualTo(300));
        }

        [Test]
        public void ManyWatchersSeeThePlayerAtAnyDepthButNotOneThatIsNotSimulated()
        {
            GameObject player = Player2D(V(5, 0, 80), Body.Kinematic);
            Puppet last = null;
            for (int i = 0; i < 8; i++)
                (last = TopDown(Sprite(V(0, i * 0.6f - 2, i)))).Use("Vision");
            Assert.That(last.Eval("state.equipment.Vision.visible.length").AsInt(), Is.EqualTo(1));
            player.GetComponent<Rigidbody2D>().simulated = false;
            Assert.That(last.Eval("state.equipment.Vision.visible.length").AsInt(), Is.Zero);
        }

        [Test]
        public void AnNpcLooksInItsOwnPhysicsScene()
        {
            Wall(2, 0, 1, 1);
            Scene own = SceneManager.CreateScene(
                "Own",
                new CreateSceneParameters(LocalPhysicsMode.Physics2D)
            );
            Puppet npc = TopDown();
            SceneManager.MoveGameObjectToScene(Wall(5, 0, 1, 1).gameObject, own);
            SceneManager.MoveGameObjectToScene(npc.gameObject, own);
            Assert.That(
                npc.Eval("npc.raycast(v(0, 0, 0), v(1, 0, 0), 9).distance").AsFloat(),
                Is.EqualTo(4.5f).Within(1e-3)
            );
        }

        [Test]
        public void OneGameHoldsBothKindsOfNpc()
        {
            Wall(2, 0, 1, 1);
            Box(V(5, 0, 0), Vector3.one);
            Player(V(0, 0, 9)).transform.rotation = Quaternion.Euler(0, 180, 0);
            var (flat, deep) = (TopDown(), Puppet.On());
            const string Ray = "npc.raycast(v(0, 0, 0), v(1, 0, 0), 9).distance";
            Assert.That(flat.Eval(Ray).AsFloat(), Is.EqualTo(1.5f).Within(1e-3));
            Assert.That(deep.Eval(Ray).AsFloat(), Is.EqualTo(4.5f).Within(1e-3));
            AssertNear(deep.Eval("npc.findNearest('Player').forward").AsVector3(), Vector3.back);
        }

        [Test]
        public void ADisabledTriggerSendsNoExitAsIn3D()
        {
            BoxCollider2D zone = Wall(1, 0, 1, 1);
            zone.isTrigger = true;
            Puppet npc = TopDown(Sprite(default, Body.Kinematic));
            npc.Use("Contacts");
            npc.Do("npc.body.teleport(v(1, 0, 0))");
            Game.Frames(3);
            zone.gameObject.SetActive(false);
            Game.Frames(3);
            Assert.That(npc.Got, Has.Count.EqualTo(1).And.All.StartsWith("TriggerEnter"));
        }
    }
}
