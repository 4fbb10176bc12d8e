#if PUERFSM_PHYSICS_3D
using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace PuerFsm.Tests
{
    /// <summary>
    /// Measures the host's whole tick on this computer: senses, script and commands, but not Unity's own physics
    /// step or its agents' movement. A slow result does not fail.
    /// </summary>
    public class Cost : LevelTest
    {
        const int Npcs = 200;
        const int Columns = 20;
        const int WarmUpTicks = 100;
        const int TimedTicks = 100;

        [UnityTest]
        public IEnumerator AGuardOnItsPath() =>
            Measure(
                "FollowingPath",
                (position, player) =>
                {
                    NpcBehaviour guard = Level.AddNpc("Guard", position, "rigidbody");
                    guard.SetParam("player", player);
                    guard.SetParam("path", NpcValue.List(position + 40 * Vector3.back, position));
                    return guard;
                }
            );

        [UnityTest]
        public IEnumerator AnEnemyThatSeeks() =>
            Measure("Seek", (position, _) => Level.AddNpc("Enemy", position, "agent"));

        IEnumerator Measure(string state, Func<Vector3, GameObject, NpcBehaviour> addNpc)
        {
            var milliseconds = new List<double>();
            yield return Play(Time(state, addNpc, milliseconds));
            double median = milliseconds.OrderBy(each => each).ElementAt(TimedTicks / 2);
            Assert.Pass(
                FormattableString.Invariant(
                    $"{median * 1000 / Npcs:0.0} microseconds per NPC per tick, or {median:0.00} ms for {Npcs}"
                )
            );
        }

        IEnumerator Time(
            string state,
            Func<Vector3, GameObject, NpcBehaviour> addNpc,
            List<double> milliseconds
        )
        {
            Level.AddFloor("Floor", Vector3.zero, 120, 120);
            GameObject player = Level.AddPlayer(new Vector3(55, 0, 55));
            var clock = new Stopwatch();
            GameObject timer = Level.Add("Timer", Vector3.zero);
            timer.AddComponent<BeforeHost>().Clock = clock;
            timer.AddComponent<AfterHost>().Clock = clock;
            NpcBehaviour[] npcs = Enumerable
                .Range(0, Npcs)
                .Select(i => addNpc(new Vector3(i % Columns * 3 - 30, 0, i / Columns * 3 - 10), player))
                .ToArray();
            Vector3[] starts = npcs.Select(npc => npc.transform.position).ToArray();

            yield return Frames(WarmUpTicks);
            while (milliseconds.Count < TimedTicks)
            {
                clock.Reset();
                yield return null;
                milliseconds.Add(clock.Elapsed.TotalMilliseconds);
            }

            int working = npcs.Where(
                    (npc, i) => npc.IsIn(state) && Vector3.Distance(npc.transform.position, starts[i]) > 1
                )
                .Count();
            Assert.That(
                working,
                Is.GreaterThan(0.9 * Npcs),
                $"Nearly all of them move, in the state {state}."
            );
        }
    }
}
#endif
