#if PUERFSM_PHYSICS_3D
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>The guard and the enemy of the Classic NPCs sample.</summary>
    public class ClassicStories : LevelTest
    {
        [UnityTest]
        public IEnumerator TheGuardPatrolsChasesAndGoesBackToItsPath() => Play(GuardStory());

        [UnityTest]
        public IEnumerator TheEnemyWalksRoundAWallAttacksSeeksAgainAndDies() => Play(EnemyStory());

        IEnumerator GuardStory()
        {
            Level.AddFloor("Floor", Vector3.zero, 100, 100);
            // Wide, and across the second leg of the path, so that the ray cannot miss it.
            GameObject player = Level.AddBox("Player", new Vector3(20, 0, 10), new Vector3(1, 2, 8));
            player.tag = "Player";
            var (first, second) = (new Vector3(0, 0, 10), new Vector3(12, 0, 10));
            NpcBehaviour guard = Level.AddNpc("Guard", Vector3.zero, "rigidbody");
            guard.SetParam("player", player);
            guard.SetParam("path", NpcValue.List(first, second, new Vector3(12, 0, -10)));
            List<string> entered = StatesEntered(guard);
            float DistanceTo(Vector3 point) => Vector3.Distance(guard.transform.position, point);

            yield return Until("the guard to reach its first waypoint", () => DistanceTo(first) < 1.5f);
            yield return Until("the guard to see the player", () => guard.IsIn("ChasingPlayer"));
            player.transform.position = new Vector3(0, 0, 30);
            yield return Until("the guard to follow the player", () => guard.transform.position.z > 20);
            player.transform.position = new Vector3(-45, 0, 45);
            yield return Until("the guard to lose the player", () => guard.IsIn("FollowingPath"));
            yield return Until(
                "the guard to reach a waypoint",
                () => DistanceTo(first) < 1.5f || DistanceTo(second) < 1.5f
            );

            Assert.That(DistanceTo(second), Is.LessThan(1.5f), "It resumes at its second waypoint.");
            Assert.That(string.Join(" ", entered), Is.EqualTo("FollowingPath ChasingPlayer FollowingPath"));
        }

        IEnumerator EnemyStory()
        {
            Level.AddFloor("Floor", Vector3.zero, 40, 40);
            Level.AddBox("Wall", Vector3.zero, new Vector3(10, 3, 1));
            GameObject player = Level.AddPlayer(new Vector3(0, 0, 8));
            NpcBehaviour enemy = Level.AddNpc("Enemy", new Vector3(0, 0, -8), "agent");
            List<string> entered = StatesEntered(enemy);
            var (victim, deaths, widest) = ((GameObject)null, 0, 0f);
            enemy.On("Attack", attack => victim = attack["target"].AsGameObject());
            enemy.On("Died", _ => deaths++);

            yield return Until(
                "the enemy to strike",
                () =>
                {
                    widest = Mathf.Max(widest, Mathf.Abs(enemy.transform.position.x));
                    return victim != null;
                }
            );
            Assert.That(victim, Is.SameAs(player));
            Assert.That(widest, Is.GreaterThan(5), "It goes round the wall.");
            player.transform.position = new Vector3(-15, 0, 15);
            yield return Until("the enemy to seek again", () => enemy.IsIn("Seek"));
            yield return Frames(20);
            enemy.Send("Killed");
            yield return Frames(100);

            Assert.That(string.Join(" ", entered), Is.EqualTo("Seek Attack LookAt Seek Death"));
            Assert.That(deaths, Is.EqualTo(1), "It dies once.");
            Assert.That(
                enemy.GetComponent<NavMeshAgent>().velocity.magnitude,
                Is.LessThan(0.05f),
                "It stops."
            );
        }

        static List<string> StatesEntered(NpcBehaviour npc)
        {
            var entered = new List<string>();
            npc.StateEntered += entered.Add;
            return entered;
        }
    }
}
#endif
