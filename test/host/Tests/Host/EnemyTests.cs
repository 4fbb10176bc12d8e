using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class EnemyTests(EngineKind engine) : HostTest(engine, "examples")
    {
        static Enemy1AI Enemy(Vector3 position) => Point(position, "Enemy").AddComponent<Enemy1AI>();

        [Test]
        public void WalksRoundAWallAttacksSeeksAgainAndDies()
        {
            Box(V(0, 1, 0), V(10, 2, 1), "Wall");
            Navigation.Bake(Floor());
            var player = Player(V(0, 1, 8)).AddComponent<SamplePlayer>();
            var enemy = Enemy(V(0, 0, -8));
            var changes = StateChanges(enemy);
            int deaths = 0;
            enemy.On("Died", _ => deaths++);
            float widest = 0;
            Until(() =>
            {
                widest = Mathf.Max(widest, Mathf.Abs(enemy.transform.position.x));
                return player.health < 100;
            });
            Assert.That(widest, Is.GreaterThan(5));
            Assert.That(enemy.ActiveStates, Is.EqualTo(new[] { "Attack", "LookAt" }));
            Assert.That(player.health, Is.EqualTo(90));

            player.route = [Point(V(-15, 1, 15)).transform];
            Until(() => enemy.IsIn("Seek"));
            Game.Frames(20);
            enemy.TakeDamage(100);
            Game.Frames(100);

            var entered = changes.Where(step => step[0] == '+');
            Assert.That(string.Join(" ", entered), Is.EqualTo("+Seek +Attack +LookAt +Seek +Death"));
            Assert.That(deaths, Is.EqualTo(1));
            AssertNear(enemy.GetComponent<NavMeshAgent>().velocity, Vector3.zero);
        }

        [Test]
        public void KilledAndDeactivatedInOneFrameItStillDies()
        {
            Navigation.Bake(Floor());
            Player(V(0, 1, 15));
            var enemy = Enemy(Vector3.zero);
            var emitted = new List<string>();
            enemy.Emitted += (name, _) => emitted.Add(name);
            Game.Frames(10);
            enemy.Send("Killed");
            enemy.gameObject.SetActive(false);
            Game.Frame();
            Assert.That(emitted, Is.EqualTo(new[] { "Died" }));
            Assert.That(enemy.ActiveStates, Is.Empty);
        }

        [Test]
        public void ATargetOnAnIslandIsNeitherReachedNorAskedForAgain()
        {
            Navigation.Bake(Floor(10), Floor(10, x: 20));
            Player(V(20, 1, 0));
            var enemy = Enemy(Vector3.zero);
            var changes = StateChanges(enemy);
            Game.Frames(400);
            Assert.That(changes, Is.EqualTo(new[] { "+Seek" }));
            Assert.That(Navigation.PathRequests, Is.EqualTo(1));
        }

        [Test]
        public void OffTheNavmeshItSaysSoOnceAndSetsOutWhenItIsPutOnIt()
        {
            Navigation.Bake(Floor(20));
            Player(V(0, 1, 5));
            var enemy = Enemy(V(100, 0, 0));
            OneMessage("Failed to create agent");
            Game.Frames(100);
            OneMessage("Enemy", "navmesh");
            enemy.GetComponent<NavMeshAgent>().Warp(V(0, 0, -5));
            Until(() => enemy.IsIn("Attack"));
        }

        [Test]
        public void AnAgentWithADynamicRigidbodyIsOneMessage()
        {
            Navigation.Bake(Floor());
            for (int i = 0; i < 3; i++)
                Enemy(V(2 * i, 0, 0)).gameObject.AddComponent<Rigidbody>().useGravity = false;
            Game.Frames(20);
            OneMessage("NavMeshAgent", "Is Kinematic");
        }

        [Test]
        public void AnUndefinedTagIsOneMessage()
        {
            Navigation.Bake(Floor());
            var enemy = Enemy(Vector3.zero);
            enemy.targetTag = "Hero";
            Game.Frames(150);
            OneMessage("Hero");
            Assert.That(enemy.IsRunning);
        }
    }
}
