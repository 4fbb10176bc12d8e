#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEditor;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class InspectorParamTests(EngineKind engine) : InspectorTest(engine)
    {
        static readonly (string name, Func<NpcValue> value)[] OfEachKind =
        [
            ("speed", () => 0.1),
            ("lives", () => 16777217),
            ("brave", () => true),
            ("motto", () => " 守卫 a|b %7C 100%\r\n\"😀\" "),
            ("mood", () => "sly"),
            ("prey", () => "Respawn"),
            ("walls", () => int.MinValue | 1),
            ("offset", () => V(0.1f, -2.5f, 1e-7f)),
            ("post", () => Vector3.zero),
            ("friend", () => Point(default, "Friend")),
            ("route", () => NpcValue.List(Point(default, "A"), Point(default, "B"))),
            ("next", () => NpcValue.List("Work", "Rest")),
            ("Seek.speed", () => -7.25),
        ];

        [Test]
        public void EveryKindReachesTheScriptExactly([Values] bool duringPlay)
        {
            var npc = duringPlay ? Start(Npc()) : Npc();
            var values = OfEachKind.Select(each => each.value()).ToArray();
            string[] names = [.. OfEachKind.Select(each => each.name)];
            for (int i = 0; i < names.Length; i++)
                Set(npc, names[i], values[i]);
            Assert.That(Shown(npc, names), Is.EqualTo(string.Join(" ", values)));
            Assert.That(InScript(npc, names), Is.EqualTo(string.Join(" ", values)));
            Assert.That(Notices(npc), Is.Empty);
        }

        [Test]
        public void AnUntouchedNpcShowsTheScriptsDefaultsAndStoresNothing()
        {
            var npc = Npc();
            string[] names =
            [
                "speed",
                "lives",
                "brave",
                "motto",
                "mood",
                "prey",
                "offset",
                "post",
                "friend",
                "route",
                "next",
            ];
            Assert.That(Shown(npc, names), Is.EqualTo(InScript(npc, names)));
            Assert.That(Shown(npc, "walls", "speed"), Is.EqualTo("16 2"));
            Assert.That(npc.paramTable.Entries(), Is.Empty);
        }

        [Test]
        public void EmptyTextsAndListsOutrankTheirDefaults()
        {
            var npc = Npc();
            Set(npc, "motto", "");
            Set(npc, "next", NpcValue.List());
            Set(npc, "walls", 0);
            Assert.That(InScript(npc, "motto", "next", "walls"), Is.EqualTo("\"\" [] 0"));
        }

        [Test]
        [SetCulture("de-DE")]
        public void NumbersAreStoredAlikeInEveryLocale()
        {
            var npc = Npc();
            Set(npc, "offset", V(1.5f, -2, 0));
            Assert.That(npc.paramTable.Entries().Single().Text, Is.EqualTo("1|0|Vector|offset|1.5|-2|0"));
            Assert.That(InScript(npc, "offset"), Is.EqualTo("(1.5, -2, 0)"));
        }

        [Test]
        public void AnEditInPlayCanBeUndoneAndReset()
        {
            var npc = Start(Npc());
            Set(npc, "speed", 5);
            Set(npc, "speed", 6);
            Undo.PerformUndo();
            Assert.That(InScript(npc, "speed"), Is.EqualTo("5"));
            Row("speed", npc).Reset();
            Assert.That(InScript(npc, "speed"), Is.EqualTo("2"));
            Assert.That(Row("speed", npc).IsStored, Is.False);
        }

        [Test]
        public void APathsEmptySlotsStayInTheListAndAreLeftOutOfTheScripts()
        {
            var npc = Npc();
            Row("route", npc)
                .EditList(own => own.AddRange([Point(default, "A"), default, Point(default, "B")]));
            Assert.That(Shown(npc, "route"), Is.EqualTo("[<A>, nothing, <B>]"));
            Assert.That(InScript(npc, "route"), Is.EqualTo("[<A>, <B>]"));
            Row("route", npc).EditList(own => own.Clear());
            Assert.That(InScript(npc, "route"), Is.EqualTo("[]"));
        }

        [Test]
        public void ACloneKeepsTheValuesAndPointsAtItsOwnChildren()
        {
            var npc = Npc();
            GameObject child = Point(default);
            child.transform.SetParent(npc.transform);
            Set(npc, "friend", child);
            Set(npc, "speed", 9);
            var clone = UnityEngine.Object.Instantiate(npc);
            Assert.That(
                InScript(clone)["friend"].AsGameObject(),
                Is.SameAs(clone.transform.GetChild(0).gameObject)
            );
            Assert.That(InScript(clone, "speed"), Is.EqualTo("9"));
        }

        [Test]
        public void SetParamOutranksTheInspectorWhichOutranksSupplyParams()
        {
            var npc = Npc<Supplier>("Sampler");
            Assert.That(Row("speed", npc).ReadOnlyReason, Does.Contain("Supplier supplies"));
            Assert.That(Shown(npc, "speed"), Is.EqualTo("7").And.EqualTo(InScript(npc, "speed")));
            Set(npc, "speed", 8);
            Assert.That(Notices(npc).Single(), Does.Contain("outranks what Supplier supplies"));
            Assert.That(Shown(npc, "speed"), Is.EqualTo("8").And.EqualTo(InScript(npc, "speed")));
            npc.SetParam("speed", 9);
            Set(npc, "weight", 1);
            Assert.That(Row("speed", npc).ReadOnlyReason, Does.Contain("SetParam"));
            Assert.That(Shown(npc, "speed"), Is.EqualTo("9").And.EqualTo(InScript(npc, "speed")));
        }

        [Test]
        public void ASubclasssFieldReachesTheRunningScript()
        {
            var npc = Npc<Supplier>("Sampler");
            Start(npc);
            npc.pace = 1;
            Select(npc).ResendParams();
            Assert.That(InScript(npc, "speed"), Is.EqualTo("1"));
        }

        sealed class Supplier : NpcBehaviour
        {
            public float pace = 7;

            protected override void SupplyParams(IDictionary<string, NpcValue> values) =>
                values["speed"] = pace;
        }
    }
}
#endif
