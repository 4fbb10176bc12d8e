using System.Collections;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.Scripting;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>What any host must do. The headless world of the TypeScript tests passes the same scenarios.</summary>
    public class Conformance : LevelTest
    {
        // An editor in the background may run only ten frames a second.
        const int TimeoutMilliseconds = 8 * 60 * 1000;

        /// <summary>Without those that need a physics module which the project lacks.</summary>
        [Preserve]
        public static IEnumerable<Scenario> All() =>
            Scenarios.All.Where(scenario => Level.HasPhysicsFor(scenario.Space));

        [UnityTest]
        [Timeout(TimeoutMilliseconds)]
        public IEnumerator Conforms([ValueSource(nameof(All))] Scenario scenario)
        {
            NpcValue steps = scenario.Steps();
            RuntimeAnimatorController controller = ScenarioRun.NeedsAnimator(steps)
                ? TestAnimator.Require()
                : null;
            yield return Play(new ScenarioRun(Level, Console, scenario.Body, controller).TakeAll(steps));
        }
    }
}
