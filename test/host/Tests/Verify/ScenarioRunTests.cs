using System;
using System.Collections.Generic;
using NUnit.Framework;
using NUnit.Framework.Internal;
using PuerFsm.Tests;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The runner of the shipped scenarios: that it can fail, and that a project's settings do not sway it.</summary>
    public class ScenarioRunTests
    {
        [SetUp]
        public void Play() => Engines.ClearScript.Play();

        [TearDown]
        public void Quit()
        {
            Game.Quit();
            (Application.targetFrameRate, QualitySettings.vSyncCount) = (-1, 1);
        }

        static NpcValue L(params NpcValue[] items) => NpcValue.List(items);

        static IEnumerable<TestCaseData> WrongSteps()
        {
            TestCaseData Case(NpcValue step, string message) =>
                new TestCaseData(step, message).SetArgDisplayNames(message);

            yield return Case(L("at", "A", L(0, 0, 0.02)), "found [0, 0, 0]");
            yield return Case(L("yaw", "A", 5, 4), "found 0");
            yield return Case(L("heard", L("A +Other")), "found [\"A +Main\"]");
            yield return Case(L("blows", L("A hit B")), "found []");
            yield return Case(L("ask", "A", "[1, 2]", L(1)), "found [1, 2]");
            yield return Case(L("ask", "A", "({ a: 1 })", NpcValue.Record(("b", 1))), "found { a: 1 }");
            yield return Case(L("ask", "A", "undefined", false), "found nothing");
            yield return Case(L("ask", "A", "npc.no.such", 1), "The console says: [puerfsm]");
            yield return Case(L("error", "TypeError"), "Expected one error");
            yield return Case(L("repeat", 2, L(L("send", "A", "Pong"), L("run", 1))), "Did you mean");
            yield return Case(L("dance"), "There is no step dance");
        }

        [TestCaseSource(nameof(WrongSteps))]
        public void AWrongStepFails(NpcValue step, string message) =>
            Assert.That(Outcome(L("npc", "A"), L("run", 1), step)?.Message, Does.Contain(message));

        [Test]
        public void AProjectsOwnTimeAndGravityAreSetAsideAndPutBack()
        {
            (Time.fixedDeltaTime, Time.timeScale, Physics.gravity) = (0.05f, 0.3f, Vector3.up);
            Application.targetFrameRate = 30;
            Game.Frames(7, 0.013f);
            Exception failure = Outcome(
                L("floor", "Floor"),
                L("npc", "A", NpcValue.Record(("body", "rigidbody"), ("at", L(0, 1, 0)))),
                L("run", 99),
                L("ask", "A", "[npc.dt, npc.time, npc.position.y]", L(0.02, 2, 0))
            );
            Assert.That(failure, Is.Null);
            Assert.That(
                (
                    Time.fixedDeltaTime,
                    Time.timeScale,
                    Time.captureDeltaTime,
                    Physics.gravity,
                    Application.targetFrameRate
                ),
                Is.EqualTo((0.05f, 0.3f, 0f, Vector3.up, 30))
            );
        }

        [Test]
        public void AFailedScenarioLeavesNothingForTheNext()
        {
            Assert.That(Outcome(L("floor", "Floor"), L("npc", "A"), L("run", 1), L("dance")), Is.Not.Null);
            Assert.That(SceneManager.GetActiveScene().GetRootGameObjects(), Is.Empty);
            Assert.That(NavMesh.CalculateTriangulation().vertices, Is.Empty);
            Assert.That(NpcHost.RunsProjectBundle);
        }

        [TestCase("No save file", "Game.Bootstrap:Start ()", true)]
        [TestCase("[puerfsm] Guard failed", "Game.Bootstrap:Start ()", false)]
        [TestCase("The agent is not on a NavMesh", "PuerFsm.Bodies.Navigator:Go ()", false)]
        [TestCase("AnimationEvent has no receiver", "", false)]
        public void OnlyTheGamesOwnMessagesAreIgnored(string message, string stack, bool isIgnored) =>
            Assert.That(ConsoleWatch.IsFromGame(message, stack), Is.EqualTo(isIgnored));

#if !UNITY_EDITOR
        [Test]
        public void APlayerWithoutTheControllerSkipsWhatNeedsIt() =>
            Assert.That(
                Outcome(L("npc", "A"), L("ask", "A", "npc.animator.isPlaying('Idle')", true)),
                Is.TypeOf<IgnoreException>()
            );
#endif

        static Exception Outcome(params NpcValue[] steps)
        {
            // Otherwise NUnit would hold the inner test's failure against this one.
            using var isolated = new TestExecutionContext.IsolatedContext();
            try
            {
                var scenario = new Scenario("made up", "3d", "none", () => L(steps));
                PlayModeTests.Run(typeof(Conformance).GetMethod(nameof(Conformance.Conforms)), scenario);
                return null;
            }
            catch (Exception error)
            {
                return error;
            }
        }
    }
}
