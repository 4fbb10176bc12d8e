using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class LifecycleTests(EngineKind engine) : HostTest(engine)
    {
        [Test]
        public void ItsFirstEnterHookSeesWhatWasSetAfterItWasMade()
        {
            var npc = Puppet.On();
            npc.gameObject.AddComponent<Rigidbody>();
            npc.transform.position = V(1, 2, 3);
            npc.SetParam("number", 7);
            npc.SetInput("health", 5);
            npc.SetParam("onEnter", "[npc.position, npc.params.number, npc.inputs.health]");
            Assert.That(npc.IsRunning, Is.False);
            Game.Frame();
            Assert.That(npc.Results.Single().ToString(), Is.EqualTo("[(1, 2, 3), 7, 5]"));
            Assert.That(npc.IsRunning);
        }

        [Test]
        public void OneDisabledBeforeItsFirstTickNeverStarts()
        {
            Puppet.On();
            var npc = Puppet.On();
            var changes = StateChanges(npc);
            npc.enabled = false;
            Game.Frames(3);
            Assert.That(changes, Is.Empty);
        }

        [Test]
        public void EachPhaseThatHasNpcsTakesOneExchangeAndEachFrameOnePump()
        {
            Puppet.On();
            Puppet.On();
            Game.Frame();
            Assert.That(Spy.Exchanges, Is.EqualTo(2), "Hello, and one step");
            Game.Frame(0.06f);
            Assert.That(Spy.Exchanges, Is.EqualTo(5));
            Puppet.On(type: "FramePuppet");
            Game.Frame(0.001f);
            Assert.That((Spy.Exchanges, Spy.Pumps, Spy.PumpsInFixedStep), Is.EqualTo((6, 3, 0)));
        }

        [Test]
        public void AnEventWaitsForItsNpcsOwnPhase()
        {
            var (stepped, framed) = (Puppet.On(), Puppet.On(type: "FramePuppet"));
            Game.Frame();
            stepped.Send("Ping", 1);
            framed.Send("Ping", 2);
            Assert.That(framed.Got, Is.Empty);
            Game.Frame(0.005f);
            Assert.That(stepped.Got.Concat(framed.Got), Is.EqualTo(new[] { "Ping 2" }));
            Game.Frame();
            Assert.That(stepped.Got, Is.EqualTo(new[] { "Ping 1" }));
        }

        [Test]
        public void QueriesSeeTheWorldBeforeApplyAndHandlersAfterIt()
        {
            var (first, second) = (Puppet.On(), Puppet.On());
            var seen = new List<string>();
            NpcHost.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    seen.Add($"query {first.transform.position.x}");
                    return default;
                }
            );
            first.On("Result", _ => seen.Add($"handler {second.transform.position.x}"));
            first.Do("[npc.body.teleport(v(5, 0, 0))]");
            second.Do("(npc.queries.Ask(), npc.body.teleport(v(9, 0, 0)))");
            Game.Frame();
            Assert.That(seen, Is.EqualTo(new[] { "query 0", "handler 9" }));
        }

        [Test]
        public void ADestroyedNpcHandlesItsEventsAndExitsWhereItWasThoughNoTickFollows()
        {
            var npc = Puppet.On();
            npc.SetParam("onExit", "npc.position");
            Game.Frame();
            Time.timeScale = 0;
            npc.transform.position = V(4, 0, 0);
            npc.Send("Ping");
            Object.DestroyImmediate(npc.gameObject);
            Game.Frame();
            Assert.That(npc.Got, Is.EqualTo(new[] { "Ping nothing" }));
            AssertNear(npc.Results.Single().AsVector3(), V(4, 0, 0));
            int exchanges = Spy.Exchanges;
            Time.timeScale = 1;
            Game.Frames(3);
            Assert.That(Spy.Exchanges, Is.EqualTo(exchanges));
        }

        [Test]
        public void APooledNpcStartsFreshWithItsInputsAndOthersForgetItsOldHandle()
        {
            var (watcher, pooled) = (Puppet.On(), Puppet.On());
            var changes = StateChanges(pooled);
            watcher.SetParam("other", pooled);
            pooled.SetInput("health", 40);
            pooled.Eval("npc.memory.mark = 1");
            pooled.gameObject.SetActive(false);
            pooled.gameObject.SetActive(true);
            Assert.That(pooled.Show("[npc.memory.mark, npc.inputs.health]"), Is.EqualTo("[nothing, 40]"));
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main", "+Main" }));
            Assert.That(pooled.ActiveStates, Is.EqualTo(new[] { "Main" }));
            Assert.That(watcher.Eval("npc.params.other.exists").AsBool(), Is.False);
            watcher.SetParam("other", pooled);
            Assert.That(watcher.Eval("npc.params.other.exists").AsBool(), Is.True);
        }

        [Test]
        public void AHandlerMaySpawnDisableAndDestroy()
        {
            var (actor, disabled, destroyed) = (Puppet.On(), Puppet.On(), Puppet.On());
            var stateChanges = new[] { actor, disabled, destroyed }.Select(StateChanges).ToArray();
            Puppet spawned = null;
            actor.StateEntered += _ =>
            {
                spawned = Puppet.On();
                disabled.enabled = false;
                Object.DestroyImmediate(destroyed.gameObject);
                Object.DestroyImmediate(actor.gameObject);
            };
            Game.Frame();
            Assert.That(stateChanges, Is.All.EqualTo(new[] { "+Main", "-Main" }));
            Game.Frame();
            Assert.That(spawned.IsIn("Main"));
        }

        [Test]
        public void AQueryMayDestroyAnNpcThatIsStillToMoveInThatTick()
        {
            var (killer, victim) = (Puppet.On(), Puppet.On());
            victim.gameObject.AddComponent<Rigidbody>();
            victim.EachTick("(npc.body.move(v(1, 0, 0)), npc.raycast(npc.position, v(0, 0, 1), 5))");
            var changes = StateChanges(victim);
            killer.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    Object.DestroyImmediate(victim.gameObject);
                    return "done";
                }
            );
            Assert.That(killer.Eval("npc.queries.Ask()").AsString(), Is.EqualTo("done"));
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main" }));
        }

        [Test]
        public void AHandlerThatThrowsIsLoggedAndTheOthersRun()
        {
            var npc = Puppet.On();
            var calls = new List<string>();
            Action<NpcValue> removed = _ => calls.Add("removed");
            npc.On("Result", _ => throw new InvalidOperationException("oops"));
            npc.On("Result", removed);
            npc.On("Result", _ => calls.Add("named"));
            npc.Off("Result", removed);
            npc.Emitted += (name, _) => calls.Add(name);
            npc.Eval("1");
            OneMessage("oops");
            Assert.That(calls, Is.EqualTo(new[] { "named", "Result" }));
        }

        [Test]
        public void AnEventFromAnEarlierComponentsOnEnableArrives()
        {
            var target = new GameObject();
            target.SetActive(false);
            target.AddComponent<Greeter>();
            var npc = Puppet.On(target);
            npc.Send("Ping", "while inactive");
            target.SetActive(true);
            Game.Frame();
            Assert.That(npc.Got, Is.EqualTo(new[] { "Ping \"hello\"" }));
        }

        [Test]
        public void QuittingRunsExitHooksAndThenDisposesTheEngine()
        {
            var npc = Puppet.On();
            npc.SetParam("onExit", "'bye'");
            npc.StateExited += _ => Puppet.On();
            Game.Frame();
            Game.Quit();
            Assert.That(npc.Results.Single().AsString(), Is.EqualTo("bye"));
            Assert.That((Spy.IsDisposed, Spy.CallsAfterDispose), Is.EqualTo((true, 0)));
        }

        [Test]
        public void ASecondPlayKeepsNothingOfTheFirst()
        {
            NpcHost.RegisterQuery("Ask", (_, _) => 1);
            Puppet.On().Eval("npc.queries.Ask()");
            NpcHost.UseBundle("throw 1");
            Play();
            Puppet.On().Do("npc.queries.Ask()");
            Game.Frame();
            OneMessage("no query \"Ask\"", "RegisterQuery");
        }

        [Test]
        public void ANewSceneKeepsTheEngine()
        {
            var changes = StateChanges(Puppet.On());
            Game.Frame();
            var spy = Spy;
            Game.LoadScene();
            Assert.That(Puppet.On().Eval("1 + 1").AsInt(), Is.EqualTo(2));
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main" }));
            Assert.That(Spy, Is.SameAs(spy));
        }

#if UNITY_EDITOR
        [Test]
        public void ARecompileDisposesTheEngineAndRestartsTheNpcs()
        {
            var npc = Puppet.On();
            var changes = StateChanges(npc);
            Game.Frame();
            var old = Spy;
            Game.Recompile(whileUnloaded: () => Assert.That(old.IsDisposed));
            Game.Frames(3);
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main", "+Main" }));
            Assert.That((old.CallsAfterDispose, Spy.Exchanges), Is.EqualTo((0, 4)));
        }
#endif

        [Test]
        public void AnotherBundleRestartsRunningNpcsAndLosesNoNewNpcsEvents()
        {
            var early = Puppet.On();
            var changes = StateChanges(early);
            early.Send("Ping", 1);
            NpcHost.UseBundle(Repo.Bundle("puppet"));
            Game.Frame();
            NpcHost.UseBundle(null);
            var late = Puppet.On();
            late.Send("Ping", 2);
            Game.Frame();
            Assert.That(early.Got.Concat(late.Got), Is.EqualTo(new[] { "Ping 1", "Ping 2" }));
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main", "+Main" }));
        }

        [Test]
        public void ABundleGivenInATickWaitsForItsEnd()
        {
            var npc = Puppet.On();
            var changes = StateChanges(npc);
            npc.RegisterQuery(
                "Ask",
                (_, _) =>
                {
                    NpcHost.UseBundle(null);
                    return Spy.IsDisposed;
                }
            );
            Assert.That(npc.Eval("npc.queries.Ask()").AsBool(), Is.False);
            Game.Frame();
            Assert.That(changes, Is.EqualTo(new[] { "+Main", "-Main", "+Main" }));
        }

        [Test]
        public void TheSeedDecidesTheRandomNumbers()
        {
            double First(int seed)
            {
                Play();
                NpcHost.Seed = seed;
                return Puppet.On().Eval("npc.random.next()").AsDouble();
            }
            Assert.That(First(5), Is.EqualTo(First(5)).And.Not.EqualTo(First(6)));
        }

        sealed class Greeter : MonoBehaviour
        {
            void OnEnable() => GetComponent<NpcBehaviour>().Send("Ping", "hello");
        }
    }
}
