using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class EntityTests(EngineKind engine) : HostTest(engine)
    {
        [Test]
        public void EveryKindOfValueCrossesBothWays()
        {
            var npc = Puppet.On();
            var list = NpcValue.List(
                true,
                false,
                -0.1,
                "odd",
                "守卫😀",
                "",
                V(1, 2, 3),
                npc,
                default,
                NpcValue.List()
            );
            var sent = NpcValue.Record(("list", list), ("__proto__", 1), ("long", new string('x', 70001)));
            NpcValue received = default;
            npc.On("Got", got => received = got["payload"]);
            npc.Send("Ping", sent);
            Game.Frame();
            Assert.That(received.ToString(), Is.EqualTo(sent.ToString()));
            Assert.That(received["list"][7].AsGameObject(), Is.SameAs(npc.gameObject));
        }

        [Test]
        public void TheGameGivesTeamsAsTheManualShows()
        {
            var npc = Puppet.On();
            var player = new GameObject("Player");
            player.AddComponent<NpcEntity>();
            npc.SetParam("other", player);
            string Attitude() => npc.Eval("npc.attitudeTo(npc.params.other)").AsString();
            npc.Team = "Orcs";
            Assert.That(Attitude(), Is.EqualTo("neutral"));

            player.GetComponent<NpcEntity>().Team = "Humans";
            npc.Team = "Humans";
            Assert.That(Attitude(), Is.EqualTo("friendly"));
            npc.Team = "";
            Assert.That((Attitude(), npc.Eval("npc.team").AsString()), Is.EqualTo(("neutral", "")));
        }

        [Test]
        public void ThousandsOfMadeUpFieldNamesStayApart()
        {
            var npc = Puppet.On();
            for (int round = 0; round < 3; round++)
            {
                var sent = NpcValue.Record([
                    .. Enumerable.Range(0, 3000).Select(i => ($"f{round}.{i}", (NpcValue)i)),
                ]);
                npc.Send("Ping", sent);
                Game.Frame();
                Assert.That(npc.Got[round], Is.EqualTo($"Ping {sent}"));
            }
        }

        [Test]
        public void TheInspectorsOverridesOfEveryKindArriveAndSetParamOutranksThem()
        {
            var npc = Puppet.On();
            var door = Point(Vector3.zero, "Door");
            // Format version 1, which scenes hold for ever.
            npc.paramTable.values =
            [
                "1|0|Number|number|2.5",
                "",
                "1|0|Integer|integer|3",
                "1|0|Boolean|boolean|true",
                "1|0|Choice|choice|b",
                "1|0|Tag|tag|Player",
                "1|0|Layers|layers|-5",
                "1|0|Vector|vector|1|2|3",
                "1|0|States|states|Main",
            ];
            npc.paramTable.objects =
            [
                new() { entry = "1|0|Entity|other", targets = [door] },
                new() { entry = "1|0|Path|path", targets = [null, door] },
            ];
            Assert.That(
                npc.Show("Object.values(npc.params).slice(0, 11)"),
                Is.EqualTo(
                    "[2.5, 3, true, \"default\", \"b\", \"Player\", -5, (1, 2, 3), <Door>, [<Door>], [\"Main\"]]"
                )
            );
            npc.SetParam("number", 9);
            Assert.That(npc.Eval("npc.params.number").AsInt(), Is.EqualTo(9));
            npc.enabled = false;
            npc.enabled = true;
            Assert.That(npc.Eval("npc.params.number").AsInt(), Is.EqualTo(9));
        }

        [Test]
        public void AnotherObjectsInputsAndTagStayCurrent()
        {
            var npc = Puppet.On();
            var player = Player(V(1, 0, 0)).AddComponent<NpcEntity>();
            player.SetInput("health", 70);
            npc.SetParam("other", player);
            const string Read =
                "[npc.params.other.inputs(shape).health, npc.params.other.tag, npc.params.other.active]";
            Assert.That(npc.Show(Read), Is.EqualTo("[70, \"Player\", true]"));
            player.gameObject.SetActive(false);
            player.SetInput("health", 20);
            player.gameObject.tag = "Untagged";
            Assert.That(npc.Show(Read), Is.EqualTo("[20, \"Untagged\", false]"));
        }

        [Test]
        public void TheVelocityOfAnObjectThatTheGameMovesIsMeasured()
        {
            var npc = Puppet.On();
            var player = Player(Vector3.zero).AddComponent<SamplePlayer>();
            player.route = [Point(V(100, 0, 0)).transform];
            npc.SetParam("other", player);
            npc.EachTick("npc.params.other.velocity");
            Game.Frames(20);
            AssertNear(npc.Results.Last().AsVector3(), V(4, 0, 0));
        }

        [Test]
        public void HandlesOfDestroyedObjectsAreReusedButNeverNameANewObject()
        {
            var npc = Puppet.On();
            GameObject[] wave = [];
            npc.RegisterQuery("Ask", (_, _) => NpcValue.List(wave.Select(each => each.transform)));
            npc.Do("void (npc.memory.all = [])");
            for (int round = 0; round < 30; round++)
            {
                Array.ForEach(wave, Object.DestroyImmediate);
                wave = [.. Enumerable.Range(0, 100).Select(_ => new GameObject())];
                npc.Eval("npc.memory.all.push(...npc.queries.Ask())");
            }
            Assert.That(
                npc.Eval("new Set(npc.memory.all.map((e) => e.handle)).size").AsInt(),
                Is.EqualTo(3000)
            );
            Assert.That(
                npc.Eval("Math.max(...npc.memory.all.map((e) => e.handle % 2 ** 20))").AsInt(),
                Is.LessThan(400)
            );
            Assert.That(npc.Eval("npc.memory.all.filter((e) => e.exists).length").AsInt(), Is.EqualTo(100));
        }

        [Test]
        public void ASlotWhoseGenerationsAreUsedUpIsRetired()
        {
            var npc = Puppet.On();
            npc.SetParam("onEnter", "npc.entity.handle");
            for (int cycle = 0; cycle < 2100; cycle++)
            {
                npc.enabled = true;
                Game.Frame();
                npc.enabled = false;
                Game.Frame(0);
            }
            var handles = npc.Results.Select(handle => handle.AsInt()).Distinct().ToArray();
            Assert.That(handles, Has.Length.EqualTo(2100));
            Assert.That(
                handles.GroupBy(handle => handle % (1 << 20)).Select(slot => slot.Count()),
                Is.EqualTo(new[] { 1023, 1023, 54 })
            );
        }

        [Test]
        public void TheRealGameObjectIsReachableUntilItIsDestroyed()
        {
            var (npc, door) = (Puppet.On(), Point(Vector3.zero));
            npc.SetParam("other", door);
            Assert.That(npc.Eval("npc.params.other.gameObject !== undefined").AsBool(), Is.True);
            Object.DestroyImmediate(door);
            Assert.That(npc.Eval("npc.params.other.gameObject !== undefined").AsBool(), Is.False);
        }

        [Test]
        public void AnNpcsOwnQueryOutranksTheGames()
        {
            var npc = Puppet.On();
            NpcHost.RegisterQuery("Ask", (asker, argument) => $"{asker.name} {argument}");
            npc.RegisterQuery("Ask", (_, _) => "own");
            Assert.That(npc.Eval("npc.queries.Ask(3)").AsString(), Is.EqualTo("own"));
            npc.UnregisterQuery("Ask");
            Assert.That(npc.Eval("npc.queries.Ask(3)").AsString(), Is.EqualTo("Puppet 3"));
        }
    }
}
