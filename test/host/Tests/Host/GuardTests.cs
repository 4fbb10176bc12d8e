using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class GuardTests(EngineKind engine) : HostTest(engine, "examples")
    {
        static Transform[] Path(params Vector3[] points) => [.. points.Select(p => Point(p).transform)];

        static GameObject Body(Vector3 position)
        {
            var target = Solid(PrimitiveType.Capsule, position, "Guard");
            target.AddComponent<Rigidbody>().useGravity = false;
            return target;
        }

        static NPCControl Guard(Vector3 position, GameObject player, Transform[] path)
        {
            var guard = Body(position).AddComponent<NPCControl>();
            (guard.player, guard.path) = (player, path);
            return guard;
        }

        static GameObject FarPlayer() => Player(V(-500, 0, -500));

        [Test]
        public void PatrolsChasesAndResumesAtTheWaypointThatItWasHeadingFor()
        {
            var player = Player(V(16, 0, 10));
            var guard = Guard(V(0, 0, 0), player, Path(V(0, 0, 10), V(12, 0, 10), V(12, 0, -10)));
            var changes = StateChanges(guard);
            player.transform.localScale = V(4, 1, 4);
            Until(() => guard.IsIn("ChasingPlayer"));
            player.transform.position = V(100, 0, 0);
            Until(() => guard.IsIn("FollowingPath"));
            Assert.That(
                string.Join(" ", changes),
                Is.EqualTo("+FollowingPath -FollowingPath +ChasingPlayer -ChasingPlayer +FollowingPath")
            );
            var body = guard.GetComponent<Rigidbody>();
            AssertNear(VelocityOf(body), (V(12, 0, 10) - body.position).normalized * 10);
        }

        [Test]
        public void FollowsAPlainCSharpGuardForThreeThousandSteps()
        {
            var scripted = Run(body =>
            {
                var guard = body.AddComponent<NPCControl>();
                (guard.player, guard.path) = (GameObject.FindWithTag("Player"), Square());
                return () => guard.IsIn("ChasingPlayer");
            });
            Game.LoadScene();
            var plain = Run(body =>
            {
                var guard = body.AddComponent<PlainGuard>();
                (guard.player, guard.path) = (GameObject.FindWithTag("Player"), Square());
                return () => guard.IsChasing;
            });

            int transitions = plain
                .Zip(plain.Skip(1))
                .Count(pair => pair.First.chasing != pair.Second.chasing);
            float apart = scripted.Zip(plain, (a, b) => Vector3.Distance(a.position, b.position)).Max();
            TestContext.Out.WriteLine($"{transitions} transitions; at most {apart} m apart");
            Assert.That(transitions, Is.GreaterThanOrEqualTo(6));
            Assert.That(
                scripted.Select(step => step.chasing),
                Is.EqualTo(plain.Select(step => step.chasing))
            );
            Assert.That(apart, Is.LessThan(0.01f));

            static Transform[] Square() =>
                Path(V(0.3f, 0, 20.1f), V(19.7f, 0, 20.6f), V(20.2f, 0, 0.4f), V(0, 0, 0));

            static List<(bool chasing, Vector3 position)> Run(Func<GameObject, Func<bool>> addGuard)
            {
                var player = Player(V(10, 0, 21));
                player.transform.localScale = V(2, 1, 2);
                var body = Body(Vector3.zero);
                var isChasing = addGuard(body);
                var steps = new List<(bool, Vector3)>();
                for (int step = 0; step < 3000; step++)
                {
                    // The player stands beside the path, outruns the guard once it is seen, and comes back.
                    if (isChasing())
                        player.transform.position += V(0.3f, 0, 0.4f);
                    else if (step % 500 == 0)
                        player.transform.position = V(10, 0, 21);
                    Physics.SyncTransforms();
                    Game.Frame();
                    steps.Add((isChasing(), body.transform.position));
                }
                return steps;
            }
        }

        [Test]
        public void AThousandGuardsTakeOneCallAStepAndNoGarbage()
        {
            var player = FarPlayer();
            var guards = Enumerable
                .Range(0, 1000)
                .Select(i => V(i % 40 * 6, 0, i / 40 * 6))
                .Select(at => Guard(at, player, Path(at + V(0, 0, 3), at + V(3, 0, 0))))
                .ToArray();
            int changes = 0;
            foreach (var guard in guards)
                guard.StateEntered += _ => changes++;
            Game.Frame();
            Steps(30);

            (Spy.Exchanges, changes) = (0, 0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            Steps(20);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;

            Assert.That(Spy.Exchanges, Is.EqualTo(20));
            Assert.That(changes, Is.EqualTo(4000));
            if (Engine.AllocationFree)
                Assert.That(bytes, Is.Zero);

            void Steps(int count)
            {
                for (int step = 0; step < count; step++)
                {
                    for (int i = 0; i < guards.Length && step % 10 == 0; i++)
                        guards[i].SetTransition(NPCControl.Transition.SawPlayer);
                    Game.Frame();
                }
            }
        }

        [Test]
        public void GuardsOnOnePathMakeNoMoreEngineCallsThanPlainOnes()
        {
            long scripted = Calls(
                (body, player, path) =>
                {
                    var guard = body.AddComponent<NPCControl>();
                    (guard.player, guard.path) = (player, path);
                }
            );
            long plain = Calls(
                (body, player, path) =>
                {
                    var guard = body.AddComponent<PlainGuard>();
                    (guard.player, guard.path) = (player, path);
                }
            );
            TestContext.Out.WriteLine(
                $"Calls per guard and step: {scripted / 500.0} against {plain / 500.0}"
            );
            Assert.That(scripted, Is.LessThanOrEqualTo(plain));

            static long Calls(Action<GameObject, GameObject, Transform[]> addGuard)
            {
                Game.LoadScene();
                var (player, path) = (FarPlayer(), Path(V(1000, 0, 0), V(0, 0, 1000)));
                for (int i = 0; i < 50; i++)
                    addGuard(Body(V(0, 0, 20 * i)), player, path);
                Game.Frames(3);
                EngineCalls.Count = 0;
                Game.Frames(10);
                return EngineCalls.Count;
            }
        }

        [Test]
        public void TurnsNineDegreesAndThenToSeventeen()
        {
            var guard = Guard(Vector3.zero, FarPlayer(), Path(V(10000, 0, 0)));
            Game.Frame();
            Assert.That(guard.transform.eulerAngles.y, Is.EqualTo(9).Within(0.01));
            Game.Frame();
            Assert.That(guard.transform.eulerAngles.y, Is.EqualTo(17.1).Within(0.01));
        }

        [Test]
        public void LosesAPlayerThatIsDestroyed()
        {
            var player = Player(V(0, 0, 10));
            var guard = Guard(Vector3.zero, player, []);
            Until(() => guard.IsIn("ChasingPlayer"));
            Object.Destroy(player);
            Game.Frames(2);
            Assert.That(guard.ActiveStates, Is.EqualTo(new[] { "FollowingPath" }));
        }

        [Test]
        public void SkipsWaypointsThatAreMissingOrDestroyed()
        {
            var path = Path(V(50, 0, 0), V(0, 0, -50));
            var guard = Guard(Vector3.zero, FarPlayer(), [null, .. path]);
            Game.Frame();
            AssertNear(VelocityOf(guard.GetComponent<Rigidbody>()), V(10, 0, 0));
            Object.DestroyImmediate(path[0].gameObject);
            Game.Frame();
            AssertNear(VelocityOf(guard.GetComponent<Rigidbody>()), V(0, 0, -10), 0.1f);
        }

        [Test]
        public void KeepsItsHeadingWhenItStandsOnItsTarget()
        {
            var guard = Guard(Vector3.zero, Point(Vector3.zero), []);
            guard.transform.rotation = Quaternion.Euler(0, 40, 0);
            guard.SetTransition(NPCControl.Transition.SawPlayer);
            Game.Frames(5);
            Assert.That(guard.IsIn("ChasingPlayer"));
            Assert.That(guard.transform.eulerAngles.y, Is.EqualTo(40).Within(0.01));
        }

        [Test]
        public void AMissingParamIsOneMessageAboutThatGuard()
        {
            var guard = Guard(Vector3.zero, null, []);
            Game.Frames(5);
            Assert.That(OneMessage("[puerfsm] Guard", "player").Context, Is.SameAs(guard.gameObject));
            Assert.That(guard.HasFailed);
        }

        [Test]
        public void AMissingComponentIsOneMessage()
        {
            var npc = Point(Vector3.zero).AddComponent<NpcBehaviour>();
            npc.NpcType = "Guard";
            npc.SetParam("player", FarPlayer());
            Game.Frames(5);
            OneMessage("Rigidbody", "Add");
        }
    }
}
