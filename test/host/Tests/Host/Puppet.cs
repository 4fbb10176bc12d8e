using System.Collections.Generic;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The game's side of test/conformance/probe.ts, which evaluates the expressions that a test sends it.</summary>
    public class Puppet : NpcBehaviour
    {
        public readonly List<NpcValue> Results = [];

        /// <summary>Each event that it was sent, as "Type payload".</summary>
        public readonly List<string> Got = [];

        public static Puppet On(GameObject target = null, string type = "Puppet")
        {
            var puppet = (target ?? new GameObject("Puppet")).AddComponent<Puppet>();
            puppet.NpcType = type;
            puppet.On("Result", puppet.Results.Add);
            puppet.On("Got", got => puppet.Got.Add($"{got["type"].AsString()} {got["payload"]}"));
            return puppet;
        }

        /// <summary>Its bundle, with another default for the param "number".</summary>
        public static string BundleWithDefault(int number) =>
            HostTest.Edited(Repo.Bundle("puppet"), " number: 1,", $" number: {number},");

        public void Do(string code) => Send("Do", code);

        public void EachTick(string code) => SetParam("eachTick", code);

        /// <summary>Makes these states active beside Main. Each holds the sensor or hand-over of its name.</summary>
        public void Use(params string[] states)
        {
            Send("Switch", NpcValue.List(states));
            Game.Frames(2);
        }

        /// <summary>Runs a frame, and returns what the expression gave in it.</summary>
        public NpcValue Eval(string code)
        {
            Results.Clear();
            Do($"[{code}]");
            Game.Frame();
            Assert.That(Results, Has.Count.EqualTo(1), string.Join("\n", Log.Entries));
            return Results[0][0];
        }

        /// <summary>Like <see cref="Eval"/>, as text.</summary>
        public string Show(string code) => Eval(code).ToString();
    }
}
