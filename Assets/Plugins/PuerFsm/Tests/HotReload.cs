#if PUERFSM_PHYSICS_3D
using System.Collections;
using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>What the editor does when a bundle's file changes, without a file.</summary>
    public class HotReload : LevelTest
    {
        [UnityTest]
        public IEnumerator NewCodeRunsWithTheOldStateAndFields() =>
            Play(Reload(SelfTestBundle.Source.Replace("old code", "new code"), "new code"));

        [UnityTest]
        public IEnumerator ABundleThatThrowsLeavesTheOldCodeRunning() =>
            Play(Reload("throw new Error('Broken on purpose.');", "old code", error: "Broken on purpose"));

        IEnumerator Reload(string source, string expectedCode, string error = null)
        {
            NpcBehaviour npc = Level.AddNpc("Counter", Vector3.zero, "none");
            var counts = new List<string>();
            npc.On("Count", count => counts.Add($"{count["code"].AsString()} {count["ticks"]}"));
            npc.Send("Start");
            yield return Until("the NPC to count", () => counts.Count == 10);
            var exited = new List<string>();
            npc.StateExited += exited.Add;

            NpcHost.Reload(source, BundleName);
            yield return Frames(1);

            if (error != null)
                Console.RequireOne(error);
            Assert.That(
                counts.GetRange(9, counts.Count - 9),
                Is.EqualTo(new[] { "old code 10", $"{expectedCode} 11" })
            );
            Assert.That(exited, Is.Empty);
        }
    }
}
#endif
