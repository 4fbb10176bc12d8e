using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using static PuerFsm.Tests.ScenarioValues;

namespace PuerFsm.Tests
{
    /// <summary>Takes the steps of one scenario. The repository's test/conformance/README.md lists them.</summary>
    sealed partial class ScenarioRun
    {
        const double DefaultTolerance = 0.01;

        readonly Level level;
        readonly ConsoleWatch console;
        readonly string defaultBody;
        readonly RuntimeAnimatorController controller;
        readonly Dictionary<string, GameObject> things = new Dictionary<string, GameObject>();
        readonly List<NpcValue> heard = new List<NpcValue>();
        readonly List<NpcActionCall> calls = new List<NpcActionCall>();
        readonly SortedSet<string> blows = new SortedSet<string>(StringComparer.Ordinal);
        string saved;

        /// <param name="controller">Null gives the NPCs no Animator.</param>
        public ScenarioRun(
            Level level,
            ConsoleWatch console,
            string body,
            RuntimeAnimatorController controller
        ) => (this.level, this.console, defaultBody, this.controller) = (level, console, body, controller);

        public static bool NeedsAnimator(NpcValue steps) => steps.ToString().Contains("npc.animator");

        public IEnumerator TakeAll(NpcValue steps)
        {
            foreach (NpcValue step in steps.Items())
            {
                switch (step[0].AsString())
                {
                    case "run":
                        yield return Run(step[1].AsInt());
                        break;
                    case "repeat":
                        for (int i = 0; i < step[1].AsInt(); i++)
                            yield return TakeAll(step[2]);
                        break;
                    case "ask":
                        NpcOf(step).Send("Do", $"{{ answer: {step[2].AsString()} }}");
                        yield return Run(1);
                        Check(TakeAnswer(step), step, 3);
                        break;
                    default:
                        Take(step);
                        break;
                }
            }
        }

        IEnumerator Run(int ticks)
        {
            level.Bake();
            return LevelTest.Frames(ticks);
        }

        /// <summary>The steps that take no time, which a handler may take too.</summary>
        void Take(NpcValue step)
        {
            var (verb, first, second) = (step[0].AsString(), step.At(1), step.At(2));
            switch (verb)
            {
                case "space":
                    level.Space = first.AsString();
                    break;
                case "floor" or "box" or "trigger" or "platform" or "ramp" or "actor" or "npc":
                    Add(verb, first.AsString(), second.Or(NpcValue.Record()));
                    break;
                case "link":
                    level.Bake();
                    Vector3 from = second["from"].ToVector();
                    things[first.AsString()] = level.Add(first.AsString(), from);
                    ThingOf(step).AddComponent<TestLink>().Connect(from, second["to"].ToVector());
                    break;
                case "set":
                    if (!second["at"].IsNothing)
                        ThingOf(step).transform.position = second["at"].ToVector();
                    if (!second["yaw"].IsNothing)
                        level.Turn(ThingOf(step).transform, second["yaw"].AsFloat());
                    if (!second["kind"].IsNothing)
                        ThingOf(step).GetComponent<NpcPlace>().Kind = second["kind"].AsString();
                    Set(ThingOf(step), second);
                    break;
                case "place":
                    AddPlace(first.AsString(), second);
                    break;
                case "clock":
                    NpcClock.Rate = first["rate"].Or(NpcClock.Rate).AsFloat();
                    NpcClock.Day = first["day"].Or(NpcClock.Day).AsInt();
                    NpcClock.Hour = first["hour"].Or(NpcClock.Hour).AsDouble();
                    break;
                case "hours":
                    Check(NpcClock.TotalHours, step, 1);
                    break;
                case "destroy":
                    UnityEngine.Object.DestroyImmediate(ThingOf(step));
                    break;
                case "send":
                    NpcOf(step).Send(second.AsString(), Given(step.At(3), things));
                    break;
                case "noise":
                    NpcHost.MakeNoise(first.ToVector(), second.AsFloat(), source: things[step[3].AsString()]);
                    break;
                case "answer":
                    Transform other = things[second.AsString()].transform;
                    NpcOf(step)
                        .RegisterQuery("Ask", (_, argument) => NpcValue.List(argument, other.position));
                    break;
                case "handle":
                    NpcOf(step).RegisterAction(second.AsString(), call => calls.Add(call));
                    break;
                case "complete":
                    calls[first.AsInt()].Complete(Given(second, things));
                    break;
                case "fail":
                    calls[first.AsInt()].Fail(second.AsString());
                    break;
                case "calls":
                    Check(NpcValue.List(calls.Select(Describe)), step, 1);
                    break;
                case "on":
                    NpcOf(step).On("Result", _ => Take(second));
                    break;
                case "save":
                    saved = NpcSaves.Save();
                    break;
                case "load":
                    level.Bake();
                    NpcSaves.Load(saved);
                    break;
                case "reload":
                    NpcHost.Reload(SelfTestBundle.Source, LevelTest.BundleName);
                    break;
                case "at":
                    Check(Written(ThingOf(step).transform.position), step, 2);
                    break;
                case "yaw":
                    // Unity may give 359.999 for 0.
                    float yaw = level.YawOf(ThingOf(step).transform);
                    Check(second.AsFloat() + Mathf.DeltaAngle(second.AsFloat(), yaw), step, 2);
                    break;
                case "heard":
                    Check(NpcValue.List(heard), step, 1);
                    heard.Clear();
                    break;
                case "blows":
                    Check(NpcValue.List(blows), step, 1);
                    blows.Clear();
                    break;
                case "forget":
                    heard.Clear();
                    break;
                case "error":
                    console.RequireOne(first.AsString());
                    break;
                default:
                    throw new ArgumentException($"There is no step {verb}.");
            }
        }

        static NpcValue Describe(NpcActionCall call) =>
            NpcValue.List(
                Written(call.Argument),
                call.CancellationToken.IsCancellationRequested ? "cancelled"
                    : call.IsRunning ? "running"
                    : "answered"
            );

        GameObject ThingOf(NpcValue step) => things[step[1].AsString()];

        NpcBehaviour NpcOf(NpcValue step) => ThingOf(step).GetComponent<NpcBehaviour>();

        NpcValue TakeAnswer(NpcValue step)
        {
            int index = heard.FindIndex(each =>
                each.Kind == NpcValueKind.List
                && each[1].Kind == NpcValueKind.Record
                && each[1].Names.Contains("answer")
            );
            if (index < 0)
                throw new AssertionException($"The step {step} got no answer.");
            NpcValue answer = heard[index][1]["answer"];
            heard.RemoveAt(index);
            return answer;
        }

        /// <param name="index">Where the step has the expected value. Any tolerance follows that.</param>
        static void Check(NpcValue actual, NpcValue step, int index)
        {
            if (!Matches(actual, step[index], step.At(index + 1).Or(DefaultTolerance).AsDouble()))
                throw new AssertionException($"The step {step} found {actual}.");
        }

        void Add(string kind, string name, NpcValue options)
        {
            string body = kind == "npc" ? options["body"].Or(defaultBody).AsString() : "none";
            if (level.Is2D)
                Add2D(kind, name, options, options["body"].Or(body).AsString());
            else
                Add3D(kind, name, options, body);
            GameObject thing = things[name];
            thing.layer = LayerMask.NameToLayer(options["layer"].Or("Default").AsString());
            if (kind == "npc")
                MakeNpc(thing, name, options["type"].Or("Puppet").AsString());
            Set(thing, options);
        }

        // Without their physics module, these have no body, and their scenarios are left out.
        partial void Add3D(string kind, string name, NpcValue options, string body);

        partial void Add2D(string kind, string name, NpcValue options, string body);

        void AddPlace(string name, NpcValue options)
        {
            GameObject thing = things[name] = level.Add(name, options["at"].ToVector());
            level.Turn(thing.transform, YawIn(options));
            var place = thing.AddComponent<NpcPlace>();
            place.Kind = options["kind"].AsString();
            foreach (NpcValue slot in options["slots"].Or(NpcValue.List()).Items())
            {
                Transform child = new GameObject("Slot").transform;
                child.SetParent(thing.transform, false);
                child.position += level.Turned(slot["at"].ToVector(), YawIn(options));
                level.Turn(child, YawIn(options) + slot["yaw"].Or(0).AsFloat());
                place.Slots.Add(child);
            }
        }

        float YawIn(NpcValue options) => options["yaw"].Or(level.Space == "sideView" ? 90 : 0).AsFloat();

        void MakeNpc(GameObject thing, string name, string type)
        {
            if (controller != null)
            {
                var animator = thing.AddComponent<Animator>();
                (animator.applyRootMotion, animator.runtimeAnimatorController) = (false, controller);
            }
            var npc = thing.AddComponent<NpcBehaviour>();
            npc.NpcType = level.Is2D ? level.Space + type : type;
            npc.StateEntered += state => heard.Add($"{name} +{state}");
            npc.StateExited += state => heard.Add($"{name} -{state}");
            npc.On("Attack", blow => blows.Add($"{name} hit {blow["target"].AsGameObject().name}"));
            npc.On("Result", value => heard.Add(NpcValue.List(name, Written(value))));
            npc.On("Got", got => heard.Add(NpcValue.List(name, got["type"], Written(got["payload"]))));
        }

        void Set(GameObject thing, NpcValue options)
        {
            NpcEntity Entity() =>
                thing.TryGetComponent(out NpcEntity entity) ? entity : thing.AddComponent<NpcEntity>();

            if (options.Names.Contains("team"))
                Entity().Team = options["team"].Or("").AsString();
            if (!options["tag"].IsNothing)
                thing.tag = options["tag"].AsString();
            if (!options["active"].IsNothing)
                thing.SetActive(options["active"].AsBool());
            foreach (var (name, value) in options["params"].Fields())
                thing.GetComponent<NpcBehaviour>().SetParam(name, Given(value, things));
            foreach (var (name, value) in options["inputs"].Fields())
                Entity().SetInput(name, Given(value, things));
            // The headless world's physics sees a move at once.
            level.SyncTransforms();
        }
    }
}
