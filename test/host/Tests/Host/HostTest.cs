using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Scripting;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>Plays a bundle on one engine. A test fails if the console holds anything that it did not expect.</summary>
    public abstract class HostTest(EngineKind engine, string bundle = "puppet")
    {
        protected EngineKind Engine => engine;

        protected EngineSpy Spy { get; private set; }

        /// <summary>A folder of this test's own, which does not exist until something is written there.</summary>
        protected string Scratch { get; } =
            Path.Combine(Path.GetTempPath(), $"puerfsm 测试 {Guid.NewGuid():N}");

        [SetUp]
        public void Play()
        {
            engine.Play();
            ScriptEngines.Register(
                EngineKind.RegisteredName,
                100,
                () => Spy = new EngineSpy(engine.Create())
            );
            Project.Resources["puerfsm-bundle"] = new TextAsset(Repo.Bundle(bundle));
            Project.PersistentDataPath = Scratch;
            NpcHost.Seed = 1;
        }

        [TearDown]
        public void Quit()
        {
            Game.Quit();
            if (Directory.Exists(Scratch))
                Directory.Delete(Scratch, recursive: true);
            Assert.That(Log.Entries, Is.Empty, "the console");
        }

        /// <summary>Requires exactly one line in the console, beside any about a recording, and clears it.</summary>
        protected static LogEntry OneMessage(params string[] parts)
        {
            var entries = Log.Entries.Where(entry => !entry.Message.Contains("puerfsm replay")).ToArray();
            Log.Entries.Clear();
            Assert.That(entries, Has.Length.EqualTo(1), string.Join("\n", entries.AsEnumerable()));
            foreach (string part in parts)
                Assert.That(entries[0].Message, Does.Contain(part));
            return entries[0];
        }

        public static string Edited(string text, string from, string to) =>
            text.Contains(from) ? text.Replace(from, to) : throw new ArgumentException($"There is no {from}");

        /// <summary>Writes a file under <see cref="Scratch"/>, and returns its full path.</summary>
        protected string Write(string file, string text)
        {
            string path = Path.GetFullPath(file, Scratch);
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllText(path, text);
            return path;
        }

        protected static void AssertNear(Vector3 actual, Vector3 expected, float within = 0.01f) =>
            Assert.That(
                Vector3.Distance(actual, expected),
                Is.LessThan(within),
                $"{actual} against {expected}"
            );

        protected static void Until(Func<bool> condition, float seconds = 30) =>
            Assert.That(Game.RunUntil(condition, seconds), $"Timed out. {string.Join("\n", Log.Entries)}");

        protected static Vector3 V(float x, float y, float z) => new(x, y, z);

        protected static GameObject Point(Vector3 position, string name = "Point") =>
            new(name) { transform = { position = position } };

        protected static GameObject Solid(PrimitiveType shape, Vector3 position, string name = null)
        {
            var solid = GameObject.CreatePrimitive(shape);
            solid.name = name ?? shape.ToString();
            solid.transform.position = position;
            Physics.SyncTransforms();
            return solid;
        }

        protected static GameObject Box(Vector3 position, Vector3 size, string name = "Box")
        {
            var box = Solid(PrimitiveType.Cube, position, name);
            box.transform.localScale = size;
            Physics.SyncTransforms();
            return box;
        }

        /// <summary>Its top is at y = 0.</summary>
        protected static GameObject Floor(float size = 40, float x = 0) =>
            Box(V(x, -0.5f, 0), V(size, 1, size), "Floor");

        protected static GameObject Player(Vector3 position)
        {
            var player = Solid(PrimitiveType.Capsule, position, "Player");
            player.tag = "Player";
            return player;
        }

        /// <summary>"+State" and "-State" as they are delivered.</summary>
        protected static List<string> StateChanges(NpcBehaviour npc)
        {
            var changes = new List<string>();
            npc.StateEntered += state => changes.Add("+" + state);
            npc.StateExited += state => changes.Add("-" + state);
            return changes;
        }

        protected static Vector3 VelocityOf(Rigidbody body) =>
#if UNITY_6000_0_OR_NEWER
            body.linearVelocity;
#else
            body.velocity;
#endif
    }
}
