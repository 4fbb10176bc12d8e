using System;
using System.Collections;
using System.Collections.Generic;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;
using Object = UnityEngine.Object;

namespace PuerFsm.Tests
{
    /// <summary>Confirms that the package and PuerTS work together in this project, with a bundle of its own.</summary>
    public class SelfTest
    {
        readonly List<GameObject> made = new List<GameObject>();

        [SetUp]
        public void UseTheTestBundle() => NpcHost.UseBundle(SelfTestBundle.Source, "self-test.js");

        [TearDown]
        public void CleanUp()
        {
            made.ForEach(Object.DestroyImmediate);
            made.Clear();
            NpcHost.UseBundle(null);
        }

        [UnityTest]
        public IEnumerator ARigidbodyWalksUntilItsRayMeetsAWall()
        {
            Make(PrimitiveType.Cube, new Vector3(0, 0, 4));
            NpcBehaviour npc = Walker();
            npc.SetParam("speed", 5);
            var body = npc.gameObject.AddComponent<Rigidbody>();
            body.useGravity = false;

            yield return Until(() => npc.IsIn("Stopped"));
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
            yield return Until(() => !answer.IsNothing);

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
            yield return Until(() => npc.IsIn("Stopped"));

            npc.gameObject.SetActive(false);
            npc.gameObject.SetActive(true);
            yield return Until(() => npc.IsIn("Walking"));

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
            yield return Until(() => broken.HasFailed);

            Assert.That(healthy.IsRunning, Is.True);
        }

        static IEnumerator Until(Func<bool> condition)
        {
            for (float limit = Time.time + 5; !condition(); )
            {
                Assert.That(Time.time, Is.LessThan(limit), "It did not happen within 5 s.");
                yield return null;
            }
        }

        NpcBehaviour Walker()
        {
            var npc = Make(PrimitiveType.Sphere, Vector3.zero).AddComponent<NpcBehaviour>();
            npc.NpcType = "Walker";
            return npc;
        }

        GameObject Make(PrimitiveType shape, Vector3 position)
        {
            var target = GameObject.CreatePrimitive(shape);
            target.transform.position = position;
            made.Add(target);
            return target;
        }
    }
}
