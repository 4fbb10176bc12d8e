using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class Sample2DTests(EngineKind engine) : HostTest(engine, "examples")
    {
        static T Begin<T>()
            where T : SampleLevel2D
        {
            var sample = new GameObject("Sample").AddComponent<T>();
            Game.Frame();
            return sample;
        }

        /// <summary>Takes the states that the sample has written to the console.</summary>
        static List<string> TakeStory()
        {
            Assert.That(Log.Entries.Where(entry => entry.Message.Contains("[puerfsm]")), Is.Empty);
            List<string> states = [.. Log.Entries.Select(entry => entry.Message.Split(": ")[1])];
            Log.Entries.Clear();
            return states;
        }

        [Test]
        public void TheDungeonGuardSeesChasesRoundWallsSearchesAndGoesBack()
        {
            var sample = Begin<TopDownSample>();
            NpcBehaviour guard = sample.Npc;
            Until(() => guard.IsIn("Chase"));
            Assert.That(guard.transform.position.x, Is.LessThan(8), "in the first room");
            Until(() => guard.IsIn("Search"));
            Assert.That(guard.transform.position.x, Is.GreaterThan(9), "beyond the wall");
            Until(
                () =>
                    guard.IsIn("Patrol") && Vector2.Distance(guard.transform.position, sample.At('3')) < 0.5f,
                60
            );
            Assert.That(sample.Player.gameObject.activeSelf, Is.False);
            Assert.That(string.Join(" ", TakeStory()), Does.Match("Patrol.* Chase .*Search .*Patrol$"));
        }

        [Test]
        public void TheGoblinPatrolsItsLedgeJumpsAfterThePlayerAndComesHome()
        {
            var sample = Begin<PlatformerSample>();
            NpcBehaviour goblin = sample.Npc;
            var facings = new HashSet<float>();
            float lowest = float.PositiveInfinity;
            void Follow(System.Func<Vector3, bool> isThere) =>
                Until(
                    () =>
                    {
                        lowest = Mathf.Min(lowest, goblin.transform.position.y);
                        facings.Add(goblin.transform.localScale.x);
                        return isThere(goblin.transform.position);
                    },
                    60
                );

            Follow(_ => goblin.IsIn("Chase"));
            Assert.That(goblin.transform.position.x, Is.LessThan(5.5f), "on its own ledge");
            Follow(_ => sample.Player.health < 100);
            Assert.That(goblin.transform.position.x, Is.GreaterThan(8), "over the gap");
            Follow(at => at.x > 19 && at.y > 5.8f);
            Follow(at => at.x < 5 && goblin.IsIn("Patrol"));
            Assert.That(lowest, Is.GreaterThan(1.8f), "it never fell");
            Assert.That(facings, Is.EquivalentTo(new[] { 1f, -1f }));
            Assert.That(
                string.Join(" ", TakeStory()),
                Does.Match("^Patrol Chase Bite .*Search Return Patrol$")
            );
        }
    }
}
