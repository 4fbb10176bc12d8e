#if PUERFSM_PHYSICS_3D
using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>Confirms that the package and PuerTS work together in this project, at its real frame rate.</summary>
    public class SelfTest : LevelTest
    {
        [UnityTest]
        public IEnumerator ARigidbodyWalksUntilItsRayMeetsAWall()
        {
            Level.AddBox("Wall", new Vector3(0, -1, 4), new Vector3(1, 4, 1));
            NpcBehaviour npc = Walker();
            npc.SetParam("speed", 5);
            var body = npc.gameObject.AddComponent<Rigidbody>();
            body.useGravity = false;

            yield return Until("the NPC to stop", () => npc.IsIn("Stopped"));
            yield return new WaitForFixedUpdate();
            yield return new WaitForFixedUpdate();

            Assert.That(body.position.z, Is.InRange(2.4f, 2.9f));
        }

        [UnityTest]
        public IEnumerator EventsAndQueriesCrossBothWays()
        {
            NpcBehaviour npc = Walker();
            NpcValue answer = default;
            npc.RegisterQuery("Double", (_, number) => 2 * number.AsDouble());
            npc.On("Answer", payload => answer = payload);

            npc.Send("Ask", NpcValue.Record(("text", "\u5b88\u536b!"), ("number", 0.1)));
            yield return Until("an answer", () => !answer.IsNothing);

            Assert.That(answer["text"].AsString(), Is.EqualTo("\u5b88\u536b!"));
            Assert.That(answer["number"].AsDouble(), Is.EqualTo(0.2));
        }

        [UnityTest]
        public IEnumerator APooledNpcExitsOnceAndStartsAfresh()
        {
            NpcBehaviour npc = Walker();
            var changes = new List<string>();
            npc.StateEntered += state => changes.Add("+" + state);
            npc.StateExited += state => changes.Add("-" + state);
            npc.Send("Arrived");
            yield return Until("the NPC to stop", () => npc.IsIn("Stopped"));

            npc.gameObject.SetActive(false);
            npc.gameObject.SetActive(true);
            yield return Until("the NPC to start again", () => npc.IsIn("Walking"));

            Assert.That(
                string.Join(" ", changes),
                Is.EqualTo("+Walking -Walking +Stopped -Stopped +Walking")
            );
        }

        [UnityTest]
        public IEnumerator AStateThatThrowsStopsItsOwnNpcAlone()
        {
            NpcBehaviour broken = Walker();
            NpcBehaviour healthy = Walker();
            healthy.transform.position += 5 * Vector3.right;
            LogAssert.Expect(LogType.Error, new Regex("Walking.*Broken on purpose"));

            broken.Send("Break");
            yield return Until("the NPC to fail", () => broken.HasFailed);

            Assert.That(healthy.IsRunning, Is.True);
        }

        NpcBehaviour Walker() => Level.AddNpc("Walker", Vector3.zero, "none");
    }
}
#endif
