using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The awkward sides of Physics2D that the host's tests count on meeting.</summary>
    public class StandIn2DTests() : Test2D(Engines.ClearScript)
    {
        static int Overlaps(float x, float y) =>
            Physics2D.defaultPhysicsScene.OverlapPoint(new Vector2(x, y), default, new List<Collider2D>());

        [Test]
        public void AnOutlineIsHollowAndItsTilemapHasNoShapes([Values] Tiles tiles)
        {
            var map = Map(tiles, "###", "###", "###");
            Assert.That(Overlaps(1.5f, 1.5f), Is.EqualTo(tiles == Tiles.Outlines ? 0 : 1));
            Assert.That(
                map.GetComponent<Collider2D>().shapeCount,
                Is.EqualTo(tiles == Tiles.Separate ? 9 : 0)
            );
            Assert.That(
                Physics2D.Raycast(new Vector2(1.5f, 1.5f), Vector2.up).distance,
                Is.EqualTo(tiles == Tiles.Outlines ? 1.5f : 0).Within(1e-4)
            );
        }

        [Test]
        public void AMovedTransformIsSeenAfterItsOwnPhysicsSyncs()
        {
            Wall(0, 0, 1, 1).transform.position = V(5, 0, 30);
            Physics.SyncTransforms();
            Assert.That(Overlaps(5, 0), Is.Zero);
            Physics2D.SyncTransforms();
            Assert.That(Overlaps(5, 0), Is.EqualTo(1));
        }

        [Test]
        public void AConcavePolygonLeavesItsNotchOpen()
        {
            Point(default).AddComponent<PolygonCollider2D>().points =
            [
                new(0, 0),
                new(4, 0),
                new(4, 4),
                new(2, 1),
                new(0, 4),
            ];
            Assert.That((Overlaps(2, 2), Overlaps(0.5f, 2), Overlaps(3.5f, 2)), Is.EqualTo((0, 1, 1)));
        }

        [Test]
        public void AKinematicBodyTouchesAWallOnlyWithFullContactsAndADisabledScriptHearsOfIt(
            [Values] bool hasFullContacts
        )
        {
            Wall(0, 0, 1, 1);
            var body = Sprite(V(0.6f, 0, 0), Body.Kinematic).GetComponent<Rigidbody2D>();
            body.useFullKinematicContacts = hasFullContacts;
            var ear = body.gameObject.AddComponent<Ear>();
            ear.enabled = false;
            Game.Frames(3);
            Assert.That(ear.Collisions, Is.EqualTo(hasFullContacts ? 1 : 0));
            AssertNear(body.position, V(0.6f, 0, 0));
        }

        sealed class Ear : MonoBehaviour
        {
            public int Collisions;

            void OnCollisionEnter2D() => Collisions++;
        }
    }
}
