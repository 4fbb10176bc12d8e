#if UNITY_EDITOR
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEditor;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class InspectorPrefabTests : InspectorTest
    {
        static string[] Overridden(NpcBehaviour npc)
        {
            using var serialized = new SerializedObject(npc);
            InspectedNpc inspected = Select(npc).Npcs[0];
            return
            [
                .. from param in inspected.Type.parameters
                where
                    inspected
                        .Store.PropertyPaths(param.name)
                        .Any(path => serialized.FindProperty(path).prefabOverride)
                select param.name,
            ];
        }

        [Test]
        public void AnOverridePinsNoOtherParam()
        {
            var prefab = Npc();
            Set(prefab, "weight", 1);
            var instance = Prefabs.Instantiate(prefab);
            Set(instance, "speed", 5);
            Set(instance, "friend", Point(default, "Friend"));
            Set(prefab, "weight", 2);
            Set(prefab, "lives", 9);
            Set(prefab, "speed", 6);
            Set(prefab, "route", NpcValue.List(Point(default, "A")));
            Assert.That(Overridden(instance), Is.EqualTo(new[] { "speed", "friend" }));
            Assert.That(
                InScript(instance, "weight", "lives", "speed", "friend", "route"),
                Is.EqualTo("2 9 5 <Friend> [<A>]")
            );
            Row("weight", prefab).Reset();
            Assert.That(InScript(instance, "weight", "lives", "speed"), Is.EqualTo("70 9 5"));
        }

        [Test]
        public void APrefabAndItsInstanceNeverShareASlotAlsoOnceParamsAreAdded()
        {
            var prefab = Npc("busy");
            var instance = Prefabs.Instantiate(prefab);
            // The instance goes first: a prefab cannot see the slots that its instances have taken.
            for (int i = 0; i < 60; i += 2)
                Set(instance, $"p{i}", i + 1);
            Build("inspector-rebuilt");
            foreach (int i in Enumerable.Range(0, 75).Where(i => i % 2 == 1 || i >= 60))
                Set(prefab, $"p{i}", i + 1);
            NpcValue all = InScript(instance);
            Assert.That(
                Enumerable.Range(0, 75).Select(i => all[$"p{i}"].AsInt()),
                Is.EqualTo(Enumerable.Range(1, 75))
            );
        }

        [Test]
        public void AnOverrideStillWinsWhenThePrefabChangesType()
        {
            var prefab = Npc();
            var instance = Prefabs.Instantiate(prefab);
            Set(instance, "speed", 5);
            Set(instance, "lives", 2);
            Select(prefab).Npcs[0].SetType("Actor");
            Set(prefab, "speed", 6);
            Set(prefab, "boss", Point(default, "Boss"));
            Assert.That(Shown(instance, "speed", "boss"), Is.EqualTo("5 <Boss>"));
            Assert.That(Notices(instance), Has.One.Contain("no param \"lives\". Its value, 2, is kept"));
            Select(prefab).Npcs[0].SetType("Sampler");
            Assert.That(Shown(instance, "speed", "lives"), Is.EqualTo("5 2"));
        }

        [Test]
        public void AnOverrideIsRevertedAppliedAndUndoneByItself()
        {
            var prefab = Npc();
            Set(prefab, "speed", 1);
            var (instance, sibling) = (Prefabs.Instantiate(prefab), Prefabs.Instantiate(prefab));
            Set(instance, "speed", 5);
            Set(instance, "weight", 6);
            Set(instance, "lives", 7);
            Undo.PerformUndo();
            Assert.That(Overridden(instance), Is.EqualTo(new[] { "speed", "weight" }));
            Select(instance).Npcs[0].Store.Apply("weight", "Assets/Npc.prefab");
            Assert.That(Overridden(instance), Is.EqualTo(new[] { "speed" }));
            Assert.That(Shown(sibling, "speed", "weight"), Is.EqualTo("1 6"));
            Row("speed", instance).Revert();
            Assert.That(Overridden(instance), Is.Empty);
            Assert.That(Shown(instance, "speed", "weight"), Is.EqualTo("1 6"));
        }

        [Test]
        public void AnInstanceCanUseTheDefaultWhereItsPrefabHasAValue()
        {
            var prefab = Npc();
            string[] names = ["speed", "friend", "route"];
            Set(prefab, "speed", 1);
            Set(prefab, "friend", Point(default, "A"));
            Set(prefab, "route", NpcValue.List(Point(default, "B")));
            var instance = Prefabs.Instantiate(prefab);
            foreach (string name in names)
                Row(name, instance).Reset();
            Set(prefab, "speed", 4);
            Assert.That(InScript(instance, names), Is.EqualTo("2 nothing []"));
            Assert.That(Overridden(instance), Is.EqualTo(names));
            foreach (string name in names)
                Row(name, instance).Revert();
            Assert.That(InScript(instance, names), Is.EqualTo("4 <A> [<B>]"));
        }

        [Test]
        public void AnInstancesObjectOutlastsThePrefabs()
        {
            var prefab = Npc();
            Set(prefab, "friend", Point(default, "A"));
            Set(prefab, "route", NpcValue.List(Point(default, "B")));
            var instance = Prefabs.Instantiate(prefab);
            Set(instance, "friend", Point(default, "C"));
            Set(instance, "route", NpcValue.List(Point(default, "D")));
            Row("friend", prefab).Reset();
            Row("route", prefab).Reset();
            Assert.That(InScript(instance, "friend", "route"), Is.EqualTo("<C> [<D>]"));
        }

        [Test]
        public void AnInstancesPathKeepsItsLengthAndItsOwnWaypoints()
        {
            var prefab = Npc();
            Set(prefab, "route", NpcValue.List(Point(default, "A"), Point(default, "B")));
            var instance = Prefabs.Instantiate(prefab);
            Row("route", instance).EditList(own => own[1] = Point(default, "Own"));
            Row("route", prefab).EditList(own => own.RemoveAt(1));
            Assert.That(
                (Shown(prefab, "route"), Shown(instance, "route")),
                Is.EqualTo(("[<A>]", "[<A>, <Own>]"))
            );
            Set(
                prefab,
                "route",
                NpcValue.List(Point(default, "X"), Point(default, "Y"), Point(default, "Z"))
            );
            Assert.That(InScript(instance, "route"), Is.EqualTo("[<X>, <Own>]"));
        }

        [Test]
        public void TheNearestOfAnInstanceAVariantAndAPrefabWinsUnderAnyName()
        {
            var prefab = Npc();
            var variant = Prefabs.Instantiate(prefab);
            var instance = Prefabs.Instantiate(variant);
            Set(instance, "motto", "instance");
            Build("inspector-rebuilt");
            Set(variant, "slogan", "variant");
            Set(prefab, "slogan", "prefab");
            Assert.That(
                new[] { prefab, variant, instance }.Select(npc => InScript(npc)["slogan"].AsString()),
                Is.EqualTo(new[] { "prefab", "variant", "instance" })
            );
            Row("slogan", instance).Revert();
            Assert.That(InScript(instance, "slogan"), Is.EqualTo("\"variant\""));
        }

        [Test]
        public void ASlotThatAMergeGaveTwoParamsIsReportedAndFixed()
        {
            var prefab = Npc();
            Set(prefab, "speed", 1);
            var instance = Prefabs.Instantiate(prefab);
            using (var serialized = new SerializedObject(instance))
            {
                string slot = Select(prefab).Npcs[0].Store.PropertyPaths("speed").Single();
                serialized.FindProperty(slot).stringValue = "1|1|Number|weight|5";
                serialized.ApplyModifiedProperties();
            }
            Assert.That(
                Notices(instance).Single(),
                Does.StartWith("Error: The prefab's \"speed\" does not arrive")
            );
            Press("Keep Both", instance);
            Assert.That(InScript(instance, "speed", "weight"), Is.EqualTo("1 5"));
            Assert.That(Notices(instance), Is.Empty);
        }
    }
}
#endif
