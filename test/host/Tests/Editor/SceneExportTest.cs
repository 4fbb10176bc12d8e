#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>An editor outside play, with an empty scene and a workspace.</summary>
    public abstract class SceneExportTest : InspectorTest
    {
        [SetUp]
        public void OpenAnEmptyScene()
        {
            AddWorkspace();
            Game.LoadScene("Level");
            Game.Quit();
        }

        protected string SceneFile => Path.Combine(Scratch, "Npcs", "scenes", "Level.scene.json");

        /// <summary>Chooses the menu item, and returns the file's text. Each note is a part of one warning.</summary>
        protected string Export(params string[] notes)
        {
            Assert.That(Choose("Export Scene"));
            Assert.That(User.Dialogs, Is.Empty);
            string[] lines = [.. Log.Entries.Select(entry => entry.Message)];
            Log.Entries.Clear();
            Assert.That(lines, Has.Length.EqualTo(notes.Length + 1), string.Join("\n", lines));
            foreach (var (line, note) in lines.Zip(notes))
                Assert.That(line, Does.Contain(note));
            return File.ReadAllText(
                Path.Combine(Scratch, lines[^1].Split("Exported ")[1].Split(". Load")[0])
            );
        }

        /// <summary>One member of one object, as the file has it. Null if it is left out.</summary>
        protected static string Member(string file, string path, string name) =>
            JsonDocument
                .Parse(file)
                .RootElement.GetProperty("objects")
                .EnumerateArray()
                .Single(each => each.GetProperty("path").GetString() == path)
                .TryGetProperty(name, out JsonElement member)
                ? member.GetRawText()
                : null;

        /// <summary>test/testing/scene loads the samples. One that was released never changes.</summary>
        protected static void AssertIsSample(string file, string name)
        {
            string sample = Path.Combine(Repo.Root, "test", "testing", "scene", "samples", name);
            Assert.That(file, Is.EqualTo(File.ReadAllText(sample).Replace("\r\n", "\n")));
        }

        protected static GameObject Child(GameObject parent, GameObject child)
        {
            child.transform.SetParent(parent.transform);
            return child;
        }

        /// <summary>An NPC on a primitive, with no type in the bundle needed.</summary>
        protected static NpcBehaviour Npc(
            GameObject body,
            string type,
            params (string name, NpcValue value)[] values
        )
        {
            var npc = body.AddComponent<SuppliedNpc>();
            npc.NpcType = type;
            npc.Supply = supplied => Array.ForEach(values, each => supplied[each.name] = each.value);
            return npc;
        }

        /// <summary>Runs a command on a scenario that loads the export, and returns its exit code and its output.</summary>
        protected (int code, string output) RunScenario(string source, params string[] command)
        {
            string examples = Path.Combine(Repo.Root, "ts-src", "examples").Replace('\\', '/');
            string scenario = Write("Npcs/src/level.scenario.ts", source.Replace("EXAMPLES", examples));
            return Cli.Run(Scratch, [command[0], scenario, .. command[1..]]);
        }

        protected sealed class SuppliedNpc : NpcBehaviour
        {
            public Action<IDictionary<string, NpcValue>> Supply;

            protected override void SupplyParams(IDictionary<string, NpcValue> values) => Supply(values);
        }
    }
}
#endif
