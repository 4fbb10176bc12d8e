#if PUERFSM_PHYSICS_3D
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>A save is loaded as a game loads one: into new objects, with a new script engine.</summary>
    public class SaveAndLoad : LevelTest
    {
        [UnityTest]
        public IEnumerator AChaseAndAWalkGoOnInANewGame() => Play(Story());

        IEnumerator Story()
        {
            Level.AddFloor("Floor", Vector3.zero, 100, 100);
            GameObject player = Level.AddPlayer(new Vector3(0, 0, 25));
            var (guard, enemy) = AddNpcs(player);
            guard.Send("SawPlayer");
            yield return Frames(50);
            var (guardAt, enemyAt) = (guard.transform.position, enemy.transform.position);
            Assert.That(Mathf.Min(guardAt.z, enemyAt.z), Is.GreaterThan(1), "Both have set out.");
            string save = NpcSaves.Save();

            Object.DestroyImmediate(guard.gameObject);
            Object.DestroyImmediate(enemy.gameObject);
            NpcHost.UseBundle(SelfTestBundle.Source, BundleName);
            (guard, enemy) = AddNpcs(player);
            Assert.That(NpcSaves.Load(save), Is.Empty, "The save finds all its NPCs.");
            yield return Frames(1);

            Assert.That(guard.ActiveStates, Is.EqualTo(new[] { "ChasingPlayer" }));
            Assert.That(
                Vector3.Distance(guard.transform.position, guardAt),
                Is.LessThan(0.5f),
                "The guard is back."
            );
            Assert.That(
                Vector3.Distance(enemy.transform.position, enemyAt),
                Is.LessThan(0.5f),
                "The enemy is back."
            );
            yield return Until("the guard to go on", () => guard.transform.position.z > guardAt.z + 3);
            Object.DestroyImmediate(guard.gameObject);
            yield return Until("the enemy to arrive", () => enemy.IsIn("Attack"));
        }

        (NpcBehaviour guard, NpcBehaviour enemy) AddNpcs(GameObject player)
        {
            NpcBehaviour guard = Level.AddNpc("Guard", new Vector3(-8, 0, 0), "rigidbody");
            guard.SetParam("player", player);
            return (guard, Level.AddNpc("Enemy", new Vector3(8, 0, 0), "agent"));
        }
    }
}
#endif
