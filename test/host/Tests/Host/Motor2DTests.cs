using System;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class Motor2DTests() : Test2D(Engines.ClearScript)
    {
        [Test]
        public void AnAgentsSpriteStaysInThePlaneAlsoIfTheAgentHasTiltedIt()
        {
            Navigation.Bake2D(z: 3);
            GameObject target = Sprite(V(0, 0, 3), Body.Agent);
            Game.Frame();
            Assert.That(target.transform.forward.y, Is.EqualTo(1).Within(1e-3), "the stand-in tilts it");
            Puppet npc = TopDown(target);
            npc.Do("npc.nav.goTo(v(-4, 3, -50))");
            Game.Frames(150);
            AssertNear(npc.transform.position, V(-4, 3, 3), 0.6f);
            AssertNear(npc.transform.forward, Vector3.forward);
            Assert.That(npc.transform.localScale.x, Is.EqualTo(-1));
        }

        [Test]
        public void AnAgentTurnsWhileItsNpcSleeps()
        {
            Navigation.Bake2D();
            Puppet npc = TopDown(Sprite(default, Body.Agent));
            npc.Do("void (npc.nav.goTo(v(-15, 0, 0)), npc.thinkRate = 0.2)");
            Game.Frames(100);
            Assert.That(npc.transform.localScale.x, Is.EqualTo(-1));
        }

        [Test]
        public void ANavmeshIn3DDoesNotAnswerAnNpcIn2D()
        {
            Navigation.Bake(Floor());
            Assert.That(TopDown().Show("npc.nav.nearestPoint(v(1, 0, 0))"), Is.EqualTo("nothing"));
        }

        [Test]
        public void AnImpulseIsNotErasedByTheMoveOfItsTickAndIgnoresTheMass()
        {
            GameObject target = Sprite(default, Body.Dynamic);
            target.GetComponent<Rigidbody2D>().mass = 50;
            TopDown(target).Do("void (npc.body.impulse(v(0, 5, 0)), npc.body.move(v(1, 0, 0)))");
            Game.Frame();
            AssertNear(target.transform.position, V(0.02f, 0.1f, 0), 1e-4f);
        }

        [Test]
        public void AKinematicBodyThatTicksInUpdateLosesNoStep()
        {
            Puppet npc = Puppet.On(Sprite(default, Body.Kinematic), "topDownFramePuppet");
            npc.EachTick("npc.body.move(v(0, 2, 0))");
            Game.Frames(200, 0.005f);
            AssertNear(npc.transform.position, V(0, 2, 0), 0.05f);
        }

        [Test]
        public void ATransformIsDrawnBetweenItsSteps()
        {
            Puppet npc = TopDown(Sprite(V(0, 0, 4)));
            npc.EachTick("npc.body.move(v(0, 2, 0))");
            Game.Frames(20, 0.007f);
            for (int i = 0; i < 10; i++)
            {
                Vector3 before = npc.transform.position;
                Game.Frame(0.007f);
                AssertNear(npc.transform.position - before, V(0, 0.014f, 0), 1e-4f);
            }
        }

        [Test]
        public void TheGameMaySwitchTheKindOfBody()
        {
            var body = Sprite(default, Body.Dynamic).GetComponent<Rigidbody2D>();
            TopDown(body.gameObject).EachTick("npc.body.move(v(1, 0, 0))");
            Game.Frames(50);
            body.bodyType = RigidbodyType2D.Static;
            Game.Frames(50);
            body.bodyType = RigidbodyType2D.Kinematic;
            Game.Frames(50);
            body.simulated = false;
            Game.Frames(50);
            AssertNear(body.transform.position, V(2, 0, 0));
            UnityEngine.Object.DestroyImmediate(body);
            Game.Frames(50);
            AssertNear(GameObject.Find("Sprite").transform.position, V(3, 0, 0));
        }

        [Test]
        public void ABodyThatIsMadeKinematicMovesAtItsOwnSpeed()
        {
            var body = Sprite(default, Body.Dynamic).GetComponent<Rigidbody2D>();
            Puppet npc = TopDown(body.gameObject);
            npc.EachTick("npc.body.move(v(1, 0, 0))");
            Game.Frames(50);
            body.bodyType = RigidbodyType2D.Kinematic;
            npc.EachTick("npc.body.stop()");
            Game.Frames(50);
            AssertNear(body.transform.position, V(1, 0, 0));
        }

        [Test]
        public void ABumpDoesNotLeaveABodySpinning()
        {
            Wall(0, 1, 20, 1);
            var body = Sprite(default, Body.Dynamic).GetComponent<Rigidbody2D>();
            body.freezeRotation = false;
            TopDown(body.gameObject).Do("npc.body.impulse(v(3, 3, 0))");
            Game.Frames(25);
            Assert.That(body.angularVelocity, Is.Zero);
        }

        [Test]
        public void AWalkerStandsOnEveryKindOfTilemapAndStopsAtItsWall(
            [Values] Tiles tiles,
            [Values(Body.Dynamic, Body.Kinematic, Body.Transform)] Body body,
            [Values] bool startsInColliders
        )
        {
            Physics2D.queriesStartInColliders = startsInColliders;
            Map(tiles, ".....#", ".....#", "######");
            Puppet npc = SideView(Sprite(V(1, 2, 7), body, gravity: 1));
            npc.EachTick("npc.body.move(v(3, 0, 0))");
            Game.Frames(100);
            // The script itself keeps a little clear of a wall.
            AssertNear(npc.transform.position, V(4.72f, 1.25f, 7), 0.04f);
            Assert.That(npc.Eval("npc.body.isGrounded").AsBool());
        }

        [Test]
        public void AWalkerJumpsThroughAOneWayPlatformAndTouchesItOnlyOnLanding(
            [Values(Body.Dynamic, Body.Transform)] Body body
        )
        {
            Wall(0, -0.75f, 20, 1);
            OneWay(top: 1).name = "Ledge";
            Puppet npc = SideView(Sprite(default, body, gravity: 1));
            npc.Use("Contacts");
            npc.Got.Clear();
            npc.Do("npc.body.impulse(v(0, 7, 0))");
            Game.Frames(35);
            Assert.That(npc.Got, Has.None.Contains("Ledge"));
            Game.Frames(65);
            AssertNear(npc.transform.position, V(0, 1.25f, 0), 0.02f);
            Assert.That(
                npc.Got.FindAll(got => got.Contains("Ledge")),
                Has.Count.EqualTo(body == Body.Dynamic ? 1 : 0)
            );
        }

        [Test]
        public void AWalkerStandsOnAOneWayTilemapThatItsHeadIsInToo([Values] bool startsInColliders)
        {
            Physics2D.queriesStartInColliders = startsInColliders;
            GameObject map = Map(Tiles.Separate, "###", "...", "###").gameObject;
            map.AddComponent<PlatformEffector2D>();
            map.GetComponent<Collider2D>().usedByEffector = true;
            GameObject tall = Point(V(1.5f, 1.9f, 0));
            tall.AddComponent<BoxCollider2D>().size = new Vector2(0.6f, 1.6f);
            Puppet npc = SideView(tall);
            Game.Frames(50);
            AssertNear(npc.transform.position, V(1.5f, 1.8f, 0));
        }

        [Test]
        public void RootMotionMovesItInThePlane([Values] Body body)
        {
            Navigation.Bake2D();
            GameObject target = Sprite(default, body);
            target.AddComponent<Animator>().runtimeAnimatorController = new TestController().State(
                "Walk",
                loop: true,
                rootVelocity: V(0, 2, 5)
            );
            TopDown(target).Use("RootMotion");
            Game.Frames(50);
            AssertNear(target.transform.position, V(0, 2, 0), 0.15f);
        }

        [Test]
        public void AnAgentCrossesALinkInThePlane()
        {
            Wall(0, 3, 50, 2);
            Navigation.Bake2D();
            Navigation.AddLink(Point(default), V(2, 1, 0), V(2, 5, 0));
            Puppet npc = TopDown(Sprite(default, Body.Agent));
            npc.Do("npc.nav.goTo(v(0, 8, 0))");
            Until(() =>
            {
                Assert.That(npc.transform.position.z, Is.Zero);
                return Vector2.Distance(npc.transform.position, new Vector2(0, 8)) < 0.6f;
            });
        }

        [Test]
        public void TheGamesPathfinderWorksInThePlaneWhateverTheDepths()
        {
            var pathfinder = Sprite(V(0, 0, 9)).AddComponent<Detour>();
            Puppet npc = TopDown(pathfinder.gameObject);
            Assert.That(npc.Eval("npc.nav.pathLength(v(0, 8, -20))").AsFloat(), Is.EqualTo(10).Within(1e-3));
            npc.Do("npc.nav.goTo(v(0, 8, -20))");
            Until(() => npc.transform.position.x > 2.5f);
            Until(() => npc.Eval("npc.nav.status").AsString() == "arrived");
            AssertNear(npc.transform.position, V(0, 8, 9), 0.6f);
        }

        [Test]
        public void AWalkerFallsWhenItsTileIsDugAwayEvenInItsSleep()
        {
            var map = Map(Tiles.Outlines, "###", "###");
            Puppet npc = SideView(Sprite(V(1.5f, 2.25f, 0)));
            npc.Do("void (npc.thinkRate = 0.1)");
            Game.Frames(20);
            map.SetTile(new Vector3Int(1, 1, 0), null);
            Game.Frames(50);
            AssertNear(npc.transform.position, V(1.5f, 1.25f, 0));
        }

        [Test]
        public void AWalkerFallsThroughALayerThatItsOwnIgnores()
        {
            Wall(0, -0.75f, 20, 1).gameObject.layer = 4;
            Wall(0, -2.75f, 20, 1);
            Physics2D.IgnoreLayerCollision(0, 4);
            Puppet npc = SideView(Sprite(default));
            Game.Frames(60);
            AssertNear(npc.transform.position, V(0, -2, 0));
        }

        [Test]
        public void TheGamesOwnMotorMovesItAndTheHostTurnsIt()
        {
            var motor = Sprite(default).AddComponent<Mover>();
            Puppet npc = TopDown(motor.gameObject);
            npc.EachTick("void (npc.body.move(v(0, 1, 0)), npc.body.face(v(-1, 0, 0)))");
            Game.Frames(50);
            AssertNear(npc.transform.position, V(0, 1, 0));
            AssertNear(npc.Eval("npc.forward").AsVector3(), Vector3.left);
        }

        [Test]
        public void GravityOnATopDownBodyIsOneMessage()
        {
            TopDown(Sprite(default, Body.Dynamic, gravity: 1));
            TopDown(Sprite(V(3, 0, 0), Body.Dynamic, gravity: 1));
            Game.Frames(5);
            OneMessage("Set its Gravity Scale to 0");
        }

        [Test]
        public void ABodyOfTheOtherPhysicsIsOneMessage([Values] bool is2DType)
        {
            GameObject target = is2DType
                ? Solid(PrimitiveType.Capsule, default)
                : Sprite(default, Body.Kinematic);
            Puppet.On(target, is2DType ? "topDownPuppet" : "Puppet");
            Game.Frames(5);
            OneMessage("2D", "space");
        }

        [Test]
        public void AReloadThatChangesTheSpaceStartsTheNpcAgain()
        {
            Puppet npc = Puppet.On(Point(default));
            var changes = StateChanges(npc);
            Game.Frames(2);
            NpcHost.Reload(
                Edited(
                    Repo.Bundle("puppet-2d"),
                    "name: \"Puppet\",",
                    "name: \"Puppet\", space: \"topDown\","
                ),
                "edited.js"
            );
            Game.Frames(2);
            OneMessage("Reloaded");
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main", "+Main" }));
            AssertNear(npc.Eval("npc.forward").AsVector3(), Vector3.right);
        }

        /// <summary>A path from the south leads through (3, 4), on a grid at z = 5. Nothing else is walkable between y = 3 and y = 5.</summary>
        sealed class Detour : MonoBehaviour, INpcImmediatePathfinder
        {
            public void FindPath(NpcPathRequest request) =>
                request.Complete([request.From, request.From.y < 3.5f ? V(3, 4, 5) : request.To, request.To]);

            public bool TryFindPathNow(
                Vector3 from,
                Vector3 to,
                System.Collections.Generic.List<Vector3> corners
            )
            {
                corners.AddRange([from, V(3, 4, 5), to]);
                return true;
            }

            public bool TryGetNearestPoint(Vector3 point, float range, out Vector3 nearest)
            {
                nearest = V(point.y is > 3 and < 5 ? Mathf.Max(2.6f, point.x) : point.x, point.y, 5);
                return point.z == 0;
            }
        }

        sealed class Mover : MonoBehaviour, INpcMotor
        {
            public bool IsGrounded => true;

            public void GetPose(out Vector3 position, out Quaternion rotation, out Vector3 velocity) =>
                (position, rotation, velocity) = (transform.position, transform.rotation, default);

            public void Move(Vector3 velocity, bool flying, float deltaTime) =>
                transform.position += velocity * deltaTime;

            public void Turn(Quaternion rotation) => throw new NotSupportedException();

            public void AddImpulse(Vector3 velocity) => throw new NotSupportedException();

            public void Teleport(Vector3 position) => transform.position = position;
        }
    }
}
