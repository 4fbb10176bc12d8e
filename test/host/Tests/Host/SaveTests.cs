using System;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class SaveTests(EngineKind engine) : HostTest(engine)
    {
        const string Mark = "npc.memory.mark";

        static Puppet Named(string name, GameObject parent = null) => Puppet.On(Child(name, parent));

        static GameObject Child(string name, GameObject parent)
        {
            var child = new GameObject(name);
            child.transform.SetParent(parent?.transform);
            return child;
        }

        static string Refusal(TestDelegate action) => Assert.Throws<NpcSaveException>(action).Message;

        [Test]
        public void ASaveLoadsFromStartIntoTheSceneLoadedAgainWithoutEnterHooks()
        {
            static Puppet Build()
            {
                Box(V(3, 0, 5), Vector3.one, "Wall");
                var npc = Named("Guard");
                npc.gameObject.AddComponent<Rigidbody>().useGravity = false;
                npc.SetParam("onEnter", "'entered'");
                return npc;
            }
            var npc = Build();
            npc.Use("Ray");
            npc.Eval("npc.body.teleport(v(3, 0, 0))");
            npc.Eval($"{Mark} = state.equipment.Ray.hit.entity");
            npc.Send("Ping", 1);
            string save = NpcSaves.Save();

            Game.LoadScene("Test");
            npc = Build();
            npc.gameObject.AddComponent<OnStart>().Action = () => Assert.That(NpcSaves.Load(save), Is.Empty);
            Game.Frame();
            Assert.That(npc.Results, Is.Empty);
            Assert.That(npc.ActiveStates, Is.EqualTo(new[] { "Main", "Ray" }));
            Assert.That(npc.Got, Is.EqualTo(new[] { "Ping 1" }));
            Assert.That(
                npc.Show($"[npc.position, {Mark}, {Mark} === state.equipment.Ray.hit.entity]"),
                Is.EqualTo("[(3, 0, 0), <Wall>, true]")
            );
        }

        [Test]
        public void ASaveBeforeTheFirstTickIsACheckpointOfTheStart()
        {
            var npc = Named("Guard");
            var changes = StateChanges(npc);
            npc.SetParam("onEnter", $"void ({Mark} = 1)");
            string save = null;
            npc.gameObject.AddComponent<OnStart>().Action = () => save = NpcSaves.Save();
            Game.Frame();
            npc.Use("Ray");
            npc.Eval($"{Mark} = 2, npc.body.teleport(v(5, 0, 0))");
            NpcSaves.Load(save);
            Assert.That(npc.Show($"[{Mark}, npc.position]"), Is.EqualTo("[1, (0, 0, 0)]"));
            Assert.That(string.Join(" ", changes), Is.EqualTo("+Main -Main +Main +Ray -Ray"));
        }

        [Test]
        public void AHandlerMaySaveAndLoadAndTheGameHearsEverythingInOrder()
        {
            var (first, second) = (Named("First"), Named("Second"));
            var changes = StateChanges(second);
            string save = null;
            first.On("Result", _ => save ??= NpcSaves.Save());
            first.Eval("1");
            first.On("Result", _ => NpcSaves.Load(save));
            second.Send("Switch", NpcValue.List("Ray"));
            first.Eval("2");
            Assert.That(string.Join(" ", changes), Is.EqualTo("+Main -Main +Main +Ray -Ray"));
            Assert.That(second.ActiveStates, Is.EqualTo(new[] { "Main" }));
        }

        [Test]
        public void AQueryCannotSaveAndIsToldWhatToDo()
        {
            var npc = Named("Guard");
            npc.RegisterQuery("Ask", (_, _) => Refusal(() => NpcSaves.Save()));
            Assert.That(npc.Eval("npc.queries.Ask()").AsString(), Does.Contain("from a handler"));
        }

        [Test]
        public void OneNpcsSaveLoadsIntoAnotherWhoseBodyMayStay([Values] bool moveBody)
        {
            var (source, target, bystander) = (Named("Source"), Named("Target"), Named("Bystander"));
            source.Eval($"{Mark} = 7, npc.body.teleport(v(4, 0, 0))");
            string save = NpcSaves.Save(source);
            bystander.Eval($"{Mark} = 1");
            NpcSaves.Load(target, save, moveBody);
            Assert.That(target.transform.position.x, Is.EqualTo(moveBody ? 4 : 0));
            Assert.That((target.Show(Mark), bystander.Show(Mark)), Is.EqualTo(("7", "1")));
        }

        [Test]
        public void ALoadRevivesAHaltedNpc()
        {
            var npc = Named("Guard");
            npc.Eval($"{Mark} = 7");
            string save = NpcSaves.Save();
            npc.Do("npc.nothing.here");
            Game.Frame();
            OneMessage("TypeError");
            NpcSaves.Load(save);
            Assert.That(npc.Show(Mark), Is.EqualTo("7"));
        }

        [Test]
        public void ABadSaveSaysWhyAndChangesNothing()
        {
            var (npc, flier) = (Named("Guard"), Puppet.On(type: "Flier"));
            npc.Eval($"{Mark} = 1");
            string save = NpcSaves.Save(npc);
            npc.Eval($"{Mark} = 2, npc.body.teleport(v(4, 0, 0))");
            npc.Send("Ping");
            Assert.That(Refusal(() => NpcSaves.Load(save[..^9])), Does.Contain("cut short"));
            Assert.That(Refusal(() => NpcSaves.Load("")), Does.Contain("not a puerfsm save"));
            Assert.That(
                Refusal(() => NpcSaves.Load(save.Replace("\"version\":1", "\"version\":99"))),
                Does.Contain("99")
            );
            Assert.That(Refusal(() => NpcSaves.Load(new string(' ', 20_000_000))), Does.Contain("limit"));
            Assert.That(Refusal(() => NpcSaves.Load(flier, save)), Does.Contain("Flier"));
            flier.enabled = false;
            Assert.That(Refusal(() => NpcSaves.Save(flier)), Does.Contain("not enabled"));
            Assert.That(npc.Show($"[{Mark}, npc.position.x]"), Is.EqualTo("[2, 4]"));
            Assert.That(npc.Got, Has.Count.EqualTo(1));
            NpcSaves.Load("\uFEFF" + save + "\r\n");
            Assert.That(npc.Show(Mark), Is.EqualTo("1"));
            Game.Quit();
            Assert.That(Refusal(() => NpcSaves.Save()), Does.Contain("not playing"));
        }

        [Test]
        public void MissingNpcsAreListedAndCanBeMadeAgainByTheirSaveId()
        {
            var summoned = Named("Imp(Clone)");
            summoned.SaveId = "imp/7";
            Named("Guard", new GameObject("Camp"));
            summoned.Eval($"{Mark} = 7");
            string save = NpcSaves.Save();
            Game.LoadScene("Test");
            Assert.That(NpcSaves.Load(save), Is.EqualTo(new[] { "imp/7", "Test/Camp/Guard" }));
            summoned = Named("Any name");
            summoned.SaveId = "imp/7";
            Assert.That(NpcSaves.Load(save), Is.EqualTo(new[] { "Test/Camp/Guard" }));
            Assert.That(summoned.Show(Mark), Is.EqualTo("7"));
            Named("Twin").SaveId = "imp/7";
            Assert.That(Refusal(() => NpcSaves.Load(save)), Does.Contain("same save id"));
            Assert.That(Refusal(() => NpcSaves.Save()), Does.Contain("same save id"));
        }

        [Test]
        public void AwkwardObjectsAreFoundAgainInANewPlay()
        {
            static (Puppet, GameObject[]) Build(string anchorName)
            {
                var (a, hidden, kept, anchor) = (
                    Point(default, "a"),
                    Point(default, "Off"),
                    Point(default, "a"),
                    Point(default, anchorName)
                );
                Object.DontDestroyOnLoad(kept);
                anchor.AddComponent<NpcEntity>().SaveId = "#a/%2F";
                GameObject[] all =
                [
                    .. new[] { "b", "b", "b[1]", "", "b/c", "b%2Fc", "门" }.Select(name => Child(name, a)),
                    Child("a/b", null),
                    Child("a", null),
                    Child("b", hidden),
                    Child("b", kept),
                    Child("b", anchor),
                    anchor,
                    kept,
                ];
                hidden.SetActive(false);
                anchor.SetActive(false);
                return (Named("Guard"), all);
            }
            var (npc, objects) = Build("Old name");
            npc.RegisterQuery("Ask", (_, _) => NpcValue.List(objects.Select(each => (NpcValue)each)));
            npc.Eval($"{Mark} = npc.queries.Ask()");
            string save = NpcSaves.Save();
            Play();
            (npc, objects) = Build("New name");
            NpcSaves.Load(save);
            NpcValue found = npc.Eval(Mark);
            Assert.That(
                objects.Select((each, i) => found[i].AsGameObject() == each),
                Is.All.True,
                found.ToString()
            );
        }

        [Test]
        public void TheDeathOfAnNpcDoesNotRenumberOthersWithItsName()
        {
            static Puppet[] Build() => [Named("Guard"), Named("Guard"), Named("Guard")];
            var guards = Build();
            for (int i = 0; i < 3; i++)
                guards[i].Eval($"{Mark} = {i}");
            Object.DestroyImmediate(guards[0].gameObject);
            string save = NpcSaves.Save();
            Game.LoadScene("Test");
            guards = Build();
            NpcSaves.Load(save);
            Assert.That(guards.Select(guard => guard.Show(Mark)), Is.EqualTo(new[] { "nothing", "1", "2" }));
        }

        [Test]
        public void EngineCallsGrowInProportionToTheSiblings()
        {
            static long Calls(int count)
            {
                Game.LoadScene();
                var npcs = Enumerable.Range(0, count).Select(_ => Named("Guard")).ToArray();
                Game.Frame();
                EngineCalls.Count = 0;
                Assert.That(NpcSaves.Load(NpcSaves.Save()), Is.Empty);
                foreach (var npc in npcs)
                    NpcSaves.Load(npc, NpcSaves.Save(npc));
                return EngineCalls.Count;
            }
            Assert.That(Calls(120), Is.LessThan(4.4 * Calls(30)));
        }

        sealed class OnStart : MonoBehaviour
        {
            public Action Action;

            void Start() => Action();
        }
    }
}
