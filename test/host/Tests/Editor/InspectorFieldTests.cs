#if UNITY_EDITOR
using System.IO;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEditor;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class InspectorFieldTests : InspectorTest
    {
        static string[] Labels(NpcBehaviour npc) =>
            [.. Select(npc).TypeChoices.Select(choice => choice.label)];

        static string Chosen(NpcBehaviour npc) => Labels(npc)[Select(npc).TypeIndex];

        [Test]
        public void TheDropDownListsTheBundlesTypesByName()
        {
            Assert.That(
                Labels(Npc()),
                Is.EqualTo(new[] { "None", "Actor", "Bird", "busy", "Crowded", "Sampler", "Scout", "Twins" })
            );
            Assert.That(Chosen(Npc()), Is.EqualTo("Sampler"));
            Assert.That(Chosen(Npc("")), Is.EqualTo("None"));
            Assert.That(Chosen(Npc("Gone")), Is.EqualTo("Gone (missing)"));
            Assert.That(Chosen(Npc<NPCControl>("")), Is.EqualTo("Default (Guard)"));
        }

        [Test]
        public void TheTypesFollowTheFileHoweverItIsSaved()
        {
            TypeCatalog before = TypeCatalog.Current;
            UnityEditorApp.Update(60);
            Assert.That(TypeCatalog.Current, Is.SameAs(before));
            Save("\uFEFF" + Repo.Bundle("inspector-rebuilt").Replace("\n", "\r\n"));
            Assert.That(Labels(Npc("")), Is.EqualTo(new[] { "None", "busy", "Taster" }));
        }

        [Test]
        public void ABundleOutsideResourcesServesUntilOneAppearsInside()
        {
            File.Delete(Path.Combine(Scratch, BundlePath));
            Save(Repo.Bundle("inspector-rebuilt"), "Assets/Dlc/puerfsm-bundle.txt");
            Assert.That(Labels(Npc("")), Does.Contain("Taster"));
            Build("inspector");
            Assert.That(Labels(Npc("")), Does.Contain("Scout"));
        }

        [TestCase("// puerfsm types 1 ", "// puerfsm types 2 ", "does not describe its NPC types")]
        [TestCase("\"kind\":\"tag\"", "\"kind\":\"colour\"", "cannot be read")]
        [TestCase("{\"types\":[", "{\"types\":[<<<<<<<", "cannot be read")]
        [TestCase(null, null, "There is no puerfsm-bundle.txt")]
        public void WithoutTypesItSaysWhyAndStoredValuesCanStillBeEdited(string from, string to, string why)
        {
            var npc = Npc();
            Set(npc, "speed", 6);
            Set(npc, "mood", "sly");
            if (from == null)
                File.Delete(Path.Combine(Scratch, BundlePath));
            else
                Write(BundlePath, Edited(Repo.Bundle("inspector"), from, to));
            UnityEditorApp.Update(60);
            Assert.That(Notices(npc).Single(), Does.Contain(why));
            Set(npc, "speed", 7);
            Assert.That(Shown(npc, "speed", "mood"), Is.EqualTo("7 \"sly\""));
            Build("inspector");
            Assert.That(InScript(npc, "speed", "mood"), Is.EqualTo("7 \"sly\""));
        }

        [Test]
        public void TheDemosNpcsAreDescribedByItsOwnBundle()
        {
            var npcs = DemoScene
                .Build(new TextAsset(Repo.Bundle("examples")), (_, _) => { })
                .GetComponentsInChildren<NpcBehaviour>(true);
            Assert.That(npcs.Select(Chosen), Is.EqualTo(new[] { "Guard", "Enemy" }));
            Assert.That(npcs.SelectMany(npc => Notices(npc)), Is.Empty);
            Assert.That(Shown(npcs[0], "speed", "player"), Is.EqualTo("5 <Player>"));
        }

        [Test]
        public void EveryExampleCanBeShownAndDrawn()
        {
            Build("examples");
            Assert.That(TypeCatalog.Current.Types, Is.Not.Empty);
            foreach (NpcTypeInfo type in TypeCatalog.Current.Types)
            {
                NpcSelection selection = Select(Npc(type.name));
                ParamRow[] rows = [.. selection.Groups.SelectMany(group => group.rows)];
                Assert.That(rows.Select(row => row.Param), Is.EquivalentTo(type.parameters), type.name);
                Assert.That(
                    rows.Select(row => row.Param.UnmetRequirement(row.Value)),
                    Is.All.Null,
                    type.name
                );
                Assert.That(
                    NpcOutlines.Of(selection.Npcs[0]).Count(),
                    Is.EqualTo(type.sensors.Length),
                    type.name
                );
            }
        }

        [Test]
        public void LooseParamsComeFirstAndFieldsCarryTheirRangesAndTooltips()
        {
            var npc = Npc();
            Assert.That(
                Select(npc).Groups.Select(group => $"{group.name}/{group.rows[0].Param.ShortName}"),
                Is.EqualTo(new[] { "/speed", "Seek/speed" })
            );
            Assert.That(
                Row("speed", npc).Tooltip,
                Is.EqualTo("In metres per second.\n\"speed\", by default 2")
            );
            Assert.That(Row("speed", npc).Param.SuitsSlider, Is.True);
            Assert.That(Row("lives", npc).Param.SuitsSlider, Is.False);
            Assert.That(Row("mood", npc).Param.choices, Is.EqualTo(new[] { "calm", "cross", "sly" }));
            Assert.That(Select(npc).Npcs[0].Type.states, Is.EqualTo(new[] { "Rest", "Work" }));
        }

        [TestCase("speed", 11, 10)]
        [TestCase("speed", double.NegativeInfinity, 0)]
        [TestCase("speed", double.NaN, 2)]
        [TestCase("lives", 2.6, 3)]
        [TestCase("lives", -4, 1)]
        [TestCase("weight", 1e300, 3e38)]
        public void ATypedNumberIsBroughtIntoRange(string name, double typed, double kept)
        {
            var npc = Npc();
            Row(name, npc).SetNumber(typed);
            Assert.That(InScript(npc)[name].AsDouble(), Is.EqualTo(kept));
        }

        [Test]
        public void ASlidersFloatIsStoredAsItReads() =>
            Assert.That(ParamRules.ToShortestDouble(0.1f), Is.EqualTo(0.1));

        [Test]
        public void SeveralNpcsAreEditedAndUndoneTogether()
        {
            NpcBehaviour[] npcs = [Npc(), Npc()];
            Set(npcs[1], "speed", 5);
            Assert.That(Row("speed", npcs).IsMixed, Is.True);
            Assert.That(Row("weight", npcs).IsMixed, Is.False);
            Undo.IncrementCurrentGroup();
            Row("speed", npcs).SetNumber(8);
            Assert.That(Row("speed", npcs).IsMixed, Is.False);
            Assert.That(npcs.Select(npc => InScript(npc, "speed")), Is.All.EqualTo("8"));
            Undo.PerformUndo();
            Assert.That(npcs.Select(npc => InScript(npc, "speed")), Is.EqualTo(new[] { "2", "5" }));
        }

        [Test]
        public void EachOfSeveralNpcsKeepsItsOtherAxesAndItems()
        {
            NpcBehaviour[] npcs = [Npc(), Npc()];
            Set(npcs[1], "offset", V(4, 5, 3));
            Set(npcs[1], "post", V(7, 7, 7));
            Set(npcs[1], "route", NpcValue.List(Point(default, "Own")));
            Assert.That(
                Enumerable.Range(0, 3).Select(Row("offset", npcs).IsAxisMixed),
                Is.EqualTo(new[] { true, true, false })
            );
            Row("offset", npcs).SetAxis(0, 1);
            Row("offset", npcs).SetAxis(1, float.NaN);
            Row("post", npcs).StartVector();
            GameObject shared = Point(default, "Shared");
            Row("route", npcs).EditList(own => own.Add(shared));
            Assert.That(
                npcs.Select(npc => Shown(npc, "offset", "post", "route")),
                Is.EqualTo(
                    new[] { "(1, 2, 3) (0, 0, 0) [<Shared>]", "(1, 5, 3) (7, 7, 7) [<Own>, <Shared>]" }
                )
            );
        }

        [Test]
        public void NpcsOfDifferentTypesShareNoFields()
        {
            NpcSelection selection = Select(Npc(), Npc("Scout"));
            Assert.That(selection.Groups, Is.Empty);
            Assert.That(selection.Notices.Single().Text, Does.Contain("one type"));
        }

        [Test]
        public void AFullTableRefusesOneMoreAndLosesNone()
        {
            var npc = Npc("Crowded");
            InspectedNpc inspected = Select(npc).Npcs[0];
            for (int i = 0; i < ParamTable.ValueSlots; i++)
                inspected.Store.Set(inspected.Type.parameters[i], i + 1);
            Assert.That(
                () => Set(npc, "p299", 1),
                Throws.InvalidOperationException.With.Message.Contain("256")
            );
            NpcValue all = InScript(npc);
            Assert.That(
                Enumerable.Range(0, 256).Select(i => all[$"p{i}"].AsInt()),
                Is.EqualTo(Enumerable.Range(1, 256))
            );
        }

        [Test]
        public void ATableThatWasShortenedGrowsBackWithoutCopies()
        {
            var npc = Npc();
            npc.paramTable.values = ["1|0|Number|weight|5"];
            Set(npc, "speed", 1);
            Assert.That(
                npc.paramTable.Entries().Select(entry => entry.Param.Name),
                Is.EqualTo(new[] { "weight", "speed" })
            );
        }
    }
}
#endif
