#if UNITY_EDITOR
using System.Linq;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class InspectorRebuildTests : InspectorTest
    {
        /// <summary>An NPC that was given a value under the old bundle.</summary>
        NpcBehaviour Rebuilt(string name, NpcValue value)
        {
            var npc = Npc();
            Set(npc, name, value);
            Build("inspector-rebuilt");
            npc.NpcType = "Taster";
            return npc;
        }

        [Test]
        public void ValuesStayAndNewDefaultsArriveAlsoInARunningNpc([Values] bool duringPlay)
        {
            var npc = duringPlay ? Start(Npc()) : Npc();
            Set(npc, "Seek.speed", 9);
            Set(npc, "offset", V(4, 5, 6));
            Set(npc, "motto", "onward");
            string[] stored = [.. npc.paramTable.values];
            Build("inspector-rebuilt");
            Log.Entries.RemoveAll(entry => entry.Message.Contains("Reloaded"));
            string[] names = ["Seek.speed", "offset", "slogan", "speed", "Seek.range", "added"];
            Assert.That(Shown(npc, names), Is.EqualTo("9 (4, 5, 6) \"onward\" 4 2 1"));
            Assert.That(InScript(npc, names), Is.EqualTo(Shown(npc, names)));
            Assert.That(npc.paramTable.values, Is.EqualTo(stored));
        }

        [Test]
        public void FormerNamesAreUpdatedOnRequest()
        {
            var npc = Rebuilt("motto", "onward");
            Assert.That(Notices(npc).Single(), Does.StartWith("Info: \"slogan\" is stored as \"motto\""));
            Press("Update", npc);
            Assert.That(npc.paramTable.Entries().Single().Text, Is.EqualTo("1|0|Text|slogan|onward"));
            npc.NpcType = "Sampler";
            Press("Update", npc);
            Assert.That(npc.NpcType, Is.EqualTo("Taster"));
            Assert.That(Notices(npc), Is.Empty);
        }

        [Test]
        public void ARemovedParamsValueIsKeptToldOfAndThereWhenItReturns()
        {
            var npc = Rebuilt("weight", 55);
            Assert.That(
                Notices(npc).Single(),
                Is.EqualTo("Warning: Taster has no param \"weight\". Its value, 55, is kept unused.")
            );
            Assert.That(Start(npc).IsRunning);
            OneMessage("no param \"weight\"");
            npc.gameObject.SetActive(false);
            Set(npc, "mass", 1);
            npc.NpcType = "Sampler";
            Build("inspector");
            Log.Entries.RemoveAll(entry => entry.Message.Contains("Reloaded"));
            Assert.That(Shown(npc, "weight"), Is.EqualTo("55"));
        }

        [Test]
        public void ARemovedParamsValueIsMovedToOneThatTakesItOrRemoved()
        {
            var npc = Rebuilt("weight", 55);
            Assert.That(
                Select(npc).Notices.Single().Fixes.Select(fix => fix.option),
                Is.EqualTo(new[] { null, "added", "mass", "Seek.range", "Seek.speed" })
            );
            Press("Remove", npc);
            Assert.That(npc.paramTable.Entries(), Is.Empty);
            Undo.PerformUndo();
            Press("Move To mass", npc);
            Assert.That(InScript(npc, "mass"), Is.EqualTo("55"));
            Assert.That(Notices(npc), Is.Empty);
        }

        [TestCase("speed", "must be at most 5, but is 9", "Use 5", "5")]
        [TestCase("lives", "must be text, but is 9", "Use \"9\"", "\"9\"")]
        [TestCase("mood", "must be one of calm, cross, but is \"sly\"", "Use Default", "\"calm\"")]
        [TestCase("friend", "but is <A>", "Use [<A>]", "[<A>]")]
        [TestCase("route", "must be a GameObject, but is [<A>]", "Use <A>", "<A>")]
        [TestCase("post", "but is (1, 2, 3)", "Use Default", "[]")]
        public void AValueThatNoLongerFitsStopsTheNpcUntilItIsFixed(
            string name,
            string problem,
            string fix,
            string fixedValue
        )
        {
            var npc = Rebuilt(
                name,
                name switch
                {
                    "mood" => "sly",
                    "friend" => Point(default, "A"),
                    "route" => NpcValue.List(Point(default, "A")),
                    "post" => V(1, 2, 3),
                    _ => (NpcValue)9,
                }
            );
            Assert.That(Notices(npc).Single(), Does.StartWith($"Error: \"{name}\"").And.Contain(problem));
            Assert.That(Select(npc).HasNotice(Row(name, npc)));
            Assert.That(Start(npc).HasFailed);
            OneMessage($"\"{name}\" must be");
            Press(fix, npc);
            Press("Restart", npc);
            Assert.That(InScript(npc, name), Is.EqualTo(fixedValue));
            Assert.That(Notices(npc), Is.Empty);
        }

        [Test]
        public void AVectorThatBecameAPathCanBeGivenWaypoints()
        {
            var npc = Rebuilt("post", V(1, 2, 3));
            Assert.That(
                Select(npc).Notices.Single().Fixes.Select(fix => fix.label),
                Is.EqualTo(new[] { "Use Default" })
            );
            Row("post", npc).EditList(own => own.Add(Point(default, "A")));
            Assert.That(InScript(npc, "post"), Is.EqualTo("[<A>]"));
        }

        [Test]
        public void WhateverKindWasStoredTheInspectorRefusesWhatTheScriptDoesAndEachFixWorks()
        {
            string[] stored =
            [
                "Number|*|2.5",
                "Integer|*|-4",
                "Boolean|*|true",
                "Text|*|Water",
                "Text|*|7",
                "Text|*|",
                "Layers|*|16",
                "Vector|*|1|2|3",
                "States|*|Work",
                "States|*",
                "Entity|*",
                "Path|*|1",
            ];
            GameObject thing = Point(default);
            NpcBehaviour Holding(string entry)
            {
                var npc = Npc();
                if (entry.StartsWith("Entity") || entry.StartsWith("Path"))
                    npc.paramTable.objects[0] = new() { entry = $"1|0|{entry}", targets = [thing] };
                else
                    npc.paramTable.values[0] = $"1|0|{entry}";
                return npc;
            }
            foreach (var param in Select(Npc()).Npcs[0].Type.parameters)
            foreach (string entry in stored.Select(each => each.Replace("*", param.name)))
            {
                var npc = Holding(entry);
                var error = Select(npc)
                    .Notices.SingleOrDefault(notice => notice.Severity == Editor.Severity.Error);
                NpcValue shown = Row(param.name, npc).Value;
                Assert.That(
                    shown.IsNothing || param.Default.IsNothing || shown.Kind == param.Default.Kind,
                    entry
                );
                Assert.That(Start(npc).HasFailed, Is.EqualTo(error != null), entry);
                foreach (var fix in error?.Fixes ?? [])
                {
                    Press(fix.label, npc = Holding(entry));
                    Assert.That(Start(npc).IsRunning, $"{entry}: {fix.label}");
                }
                Log.Entries.Clear();
            }
        }

        [Test]
        public void AMaskThatBecameACountIsPointedOut() =>
            Assert.That(
                Notices(Rebuilt("walls", 17)).Single(),
                Does.Contain("17 as Layers, and is now read as Integer")
            );

        [TestCase("2|0|Number|speed|4")]
        [TestCase("1|0|Colour|speed|4")]
        [TestCase("1|0|Number|speed|4,5")]
        [TestCase("1|0|Number|speed|NaN")]
        [TestCase("1|0|Vector|offset|1|2")]
        [TestCase("<<<<<<< HEAD")]
        public void AnUnreadableEntryIsKeptAndStopsOnlyItsNpc(string text)
        {
            var (npc, other) = (Npc(), Start(Npc()));
            npc.paramTable.values[3] = text;
            Set(npc, "weight", 1);
            Assert.That(Notices(npc).Single(), Does.StartWith("Error").And.Contain(text));
            Assert.That((Start(npc).HasFailed, other.IsRunning), Is.EqualTo((true, true)));
            Assert.That(string.Join("\n", Log.Entries), Does.Contain(text));
            Log.Entries.Clear();
            Press("Remove", npc);
            Press("Restart", npc);
            Assert.That(InScript(npc, "weight"), Is.EqualTo("1"));
        }
    }
}
#endif
