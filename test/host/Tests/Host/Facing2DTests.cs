using System;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class Facing2DTests() : Test2D(Engines.ClearScript)
    {
        static NpcFacing2D Settings(GameObject target, NpcFacingMode mode)
        {
            var settings = target.AddComponent<NpcFacing2D>();
            settings.Mode = mode;
            return settings;
        }

        [Test]
        public void UprightArtFlipsAndTheNpcKeepsItsWholeDirection([Values] Body body)
        {
            Navigation.Bake2D();
            Puppet npc = TopDown(Sprite(default, body));
            npc.transform.localScale = V(2, 2, 1);
            Face(npc, -3, 4);
            AssertNear(npc.transform.localScale, V(-2, 2, 1));
            AssertNear(npc.transform.up, Vector3.up);
            AssertNear(npc.Eval("npc.forward").AsVector3(), V(-0.6f, 0.8f, 0));
            Face(npc, 0, 1);
            Assert.That(npc.transform.localScale.x, Is.EqualTo(-2), "straight up is no reason to flip");
        }

        [Test]
        public void ABodyThatIsFreeToRotateDoesAndTakesTheShortWay()
        {
            var body = Sprite(default, Body.Dynamic).GetComponent<Rigidbody2D>();
            (body.freezeRotation, body.interpolation) = (false, RigidbodyInterpolation2D.Interpolate);
            Puppet npc = TopDown(body.gameObject);
            Face(npc, -1, 1);
            Face(npc, -1, -1);
            Assert.That(body.rotation, Is.EqualTo(225).Within(0.1));
            AssertNear(npc.transform.right, V(-1, -1, 0).normalized);
        }

        [Test]
        public void ArtThatFacesUpIsRotatedOnItsChild([Values] Body body)
        {
            Navigation.Bake2D();
            GameObject target = Sprite(default, body);
            NpcFacing2D settings = Settings(target, NpcFacingMode.Auto);
            (settings.ArtFaces, settings.Art) = (NpcArtDirection.Up, new GameObject("Art").transform);
            settings.Art.SetParent(target.transform);
            Puppet npc = TopDown(target);
            AssertNear(npc.Eval("npc.forward").AsVector3(), Vector3.up);
            Face(npc, -1, 0);
            AssertNear(settings.Art.up, Vector3.left);
            AssertNear(npc.transform.up, Vector3.up);
        }

        [Test]
        public void AnAnimatorWithTheParametersGetsTheDirectionAndNothingTurns()
        {
            GameObject target = Sprite(default);
            var animator = target.AddComponent<Animator>();
            animator.runtimeAnimatorController = new TestController()
                .Parameter("FacingX", AnimatorControllerParameterType.Float)
                .Parameter("FacingY", AnimatorControllerParameterType.Float)
                .State("Idle", 1);
            Puppet npc = TopDown(target);
            Game.Frame();
            Assert.That(animator.GetFloat("FacingX"), Is.EqualTo(1));
            Face(npc, -3, -4);
            AssertNear(V(animator.GetFloat("FacingX"), animator.GetFloat("FacingY"), 0), V(-0.6f, -0.8f, 0));
            AssertNear(npc.transform.TransformVector(Vector3.right), Vector3.right);
        }

        [TestCase(NpcFacingMode.FlipScale, -1, false, 1)]
        [TestCase(NpcFacingMode.FlipSprite, 1, true, 1)]
        [TestCase(NpcFacingMode.FlipRotation, 1, false, -1)]
        [TestCase(NpcFacingMode.None, 1, false, 1)]
        public void EachFlipChangesOneThingAtOnce(NpcFacingMode mode, float scale, bool flipX, float right)
        {
            Wall(0, -0.75f, 20, 1);
            NpcFacing2D settings = Settings(Sprite(default), mode);
            Puppet npc = SideView(settings.gameObject);
            npc.EachTick("npc.body.move(v(1, 0, 0))");
            Game.Frames(5, 0.013f);
            npc.EachTick("void (npc.body.move(v(-1, 0, 0)), npc.body.face(v(-1, 0, 0)))");
            for (int i = 0; i < 5; i++)
            {
                Game.Frame(0.013f);
                Assert.That(
                    Mathf.Abs(npc.transform.right.x),
                    Is.EqualTo(1).Within(1e-4),
                    "never drawn edge on"
                );
            }
            Assert.That(
                (
                    npc.transform.localScale.x,
                    npc.GetComponent<SpriteRenderer>().flipX,
                    Mathf.Round(npc.transform.right.x)
                ),
                Is.EqualTo((scale, flipX, right))
            );
            AssertNear(settings.Direction, Vector3.left);
        }

        [Test]
        public void TheGameTurnsAnNpcByItsArtOrByItsDirection()
        {
            NpcFacing2D settings = Settings(Sprite(default), NpcFacingMode.Auto);
            settings.GetComponent<SpriteRenderer>().flipX = true;
            Puppet npc = TopDown(settings.gameObject);
            AssertNear(npc.Eval("npc.forward").AsVector3(), Vector3.left);
            settings.GetComponent<SpriteRenderer>().flipX = false;
            AssertNear(npc.Eval("npc.forward").AsVector3(), Vector3.right);
            settings.Direction = new Vector2(-3, 4);
            AssertNear(npc.Eval("npc.forward").AsVector3(), V(-0.6f, 0.8f, 0));
            Assert.That(npc.transform.localScale.x, Is.EqualTo(-1));
            Assert.Throws<ArgumentException>(() => settings.Direction = new Vector2(float.NaN, 0));
        }

        [Test]
        public void AModeThatLacksItsComponentIsOneMessage()
        {
            Face(TopDown(Settings(Sprite(default), NpcFacingMode.Animator).gameObject), 0, 1);
            OneMessage("an Animator with the float parameter \"FacingX\"");
        }

        [Test]
        public void APlayerFacesByItsFlipItsMovementItsRotationOrAsTheGameSays()
        {
            GameObject player = Player2D(V(3, 0, 0));
            player.transform.localScale = V(-1, 1, 1);
            Puppet npc = TopDown();
            Vector3 Forward() => npc.Eval("npc.findNearest('Player').forward").AsVector3();
            AssertNear(Forward(), Vector3.left);
            for (int i = 0; i < 15; i++, Forward())
                player.transform.position += V(0, -0.05f, 0.3f);
            AssertNear(Forward(), Vector3.down);
            player.transform.rotation = Quaternion.Euler(0, 0, -90);
            AssertNear(Forward(), Vector3.up);
        }

        [Test]
        public void ThePlayersDirectionCanBeSet()
        {
            Settings(Player2D(V(3, 0, 0)), NpcFacingMode.None).Direction = Vector2.down;
            AssertNear(TopDown().Eval("npc.findNearest('Player').forward").AsVector3(), Vector3.down);
        }
    }
}
