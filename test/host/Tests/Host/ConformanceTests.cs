using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>Runs the scenarios of test/conformance, whose README lists the steps.</summary>
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class ConformanceTests(EngineKind engine) : HostTest(engine)
    {
        static readonly string[] Bodies = ["none", "rigidbody", "kinematic", "character", "agent"];

        Dictionary<string, GameObject> things;
        List<GameObject> floors;
        bool isBaked;
        JsonArray heard;
        SortedSet<string> blows;
        string defaultBody;
        string saved;

        static IEnumerable<TestCaseData> Scenarios() =>
            from file in Directory.GetFiles(Path.Combine(Repo.Root, "test", "conformance", "scenarios"))
            from scenario in JsonNode.Parse(File.ReadAllText(file)).AsObject()
            from body in scenario.Key.Contains("$body") ? Bodies : ["none"]
            select new TestCaseData(scenario.Value, body).SetArgDisplayNames(
                scenario.Key.Replace("$body", body)
            );

        [TestCaseSource(nameof(Scenarios))]
        public void Conforms(JsonNode steps, string body)
        {
            (things, floors, heard, defaultBody, isBaked) = ([], [], [], body, false);
            blows = new(StringComparer.Ordinal);
            Project.DefineLayer(6, "Walls");
            foreach (var step in steps.AsArray())
                Take(step.AsArray());
        }

        static Vector3 Vector(JsonNode node) =>
            node == null ? default : V((float)node[0], (float)node[1], (float)node[2]);

        static JsonNode Written(NpcValue value) =>
            value.Kind switch
            {
                NpcValueKind.Bool => value.AsBool(),
                NpcValueKind.Number => value.AsDouble(),
                NpcValueKind.Text => value.AsString(),
                NpcValueKind.Entity => "@" + value.AsGameObject().name,
                NpcValueKind.Vector when value.AsVector3() is var v => Written(NpcValue.List(v.x, v.y, v.z)),
                NpcValueKind.List => new JsonArray([
                    .. Enumerable.Range(0, value.Count).Select(i => Written(value[i])),
                ]),
                NpcValueKind.Record => new JsonObject(
                    value.Names.Select(name => KeyValuePair.Create(name, Written(value[name])))
                ),
                _ => null,
            };

        static bool Matches(JsonNode actual, JsonNode expected, double within) =>
            (actual, expected) switch
            {
                (JsonArray a, JsonArray e) => a.Count == e.Count
                    && a.Zip(e).All(pair => Matches(pair.First, pair.Second, within)),
                (JsonObject a, JsonObject e) => e.All(field => Matches(a[field.Key], field.Value, within)),
                (JsonValue a, JsonValue e) when a.TryGetValue(out double x) && e.TryGetValue(out double y) =>
                    Math.Abs(x - y) < within,
                _ => JsonNode.DeepEquals(actual, expected),
            };

        static void Check(JsonNode actual, JsonArray step, int at) =>
            Assert.That(
                Matches(actual, step[at], (double?)step.ElementAtOrDefault(at + 1) ?? 0.01),
                $"{step.ToJsonString()} found {actual?.ToJsonString()}"
            );

        NpcValue Given(JsonNode node) =>
            node?.GetValueKind() switch
            {
                JsonValueKind.Number => (double)node,
                JsonValueKind.True or JsonValueKind.False => (bool)node,
                JsonValueKind.String when (string)node is ['@', .. var name] => things[name],
                JsonValueKind.String => (string)node,
                JsonValueKind.Array => NpcValue.List(node.AsArray().Select(Given)),
                JsonValueKind.Object when node["v"] != null => Vector(node["v"]),
                JsonValueKind.Object => NpcValue.Record([
                    .. node.AsObject().Select(field => (field.Key, Given(field.Value))),
                ]),
                _ => default(NpcValue),
            };

        void Take(JsonArray step)
        {
            var (verb, first, second) = (
                (string)step[0],
                step.ElementAtOrDefault(1),
                step.ElementAtOrDefault(2)
            );
            GameObject Thing() => things[(string)first];
            Puppet Npc() => Thing().GetComponent<Puppet>();
            if (verb is "run" or "ask" or "load")
                Bake();
            switch (verb)
            {
                case "floor" or "box" or "trigger" or "actor" or "npc":
                    Add(verb, (string)first, second ?? new JsonObject());
                    break;
                case "link":
                    var link = things[(string)first] = Point(Vector(second["from"]), (string)first);
                    Navigation.AddLink(link, Vector(second["from"]), Vector(second["to"]));
                    break;
                case "set":
                    Set(Thing(), second);
                    break;
                case "destroy":
                    NoteChange(Thing());
                    UnityEngine.Object.DestroyImmediate(Thing());
                    break;
                case "send":
                    Npc().Send((string)second, Given(step.ElementAtOrDefault(3)));
                    break;
                case "noise":
                    NpcHost.MakeNoise(Vector(first), (float)second, source: things[(string)step[3]]);
                    break;
                case "answer":
                    Npc()
                        .RegisterQuery(
                            "Ask",
                            (_, argument) =>
                                NpcValue.List(argument, things[(string)second].transform.position)
                        );
                    break;
                case "on":
                    Npc().On("Result", _ => Take(second.AsArray()));
                    break;
                case "run":
                    Game.Frames((int)first);
                    break;
                case "repeat":
                    for (var i = 0; i < (int)first; i++)
                        foreach (var inner in second.AsArray())
                            Take(inner.AsArray());
                    break;
                case "save":
                    saved = NpcSaves.Save();
                    break;
                case "load":
                    NpcSaves.Load(saved);
                    break;
                case "reload":
                    NpcHost.Reload(Repo.Bundle("puppet"));
                    OneMessage("Reloaded");
                    break;
                case "ask":
                    Npc().Do($"{{ answer: {(string)second} }}");
                    Game.Frame();
                    var answer = heard
                        .OfType<JsonArray>()
                        .FirstOrDefault(each => each[1] is JsonObject result && result.ContainsKey("answer"));
                    Assert.That(heard.Remove(answer), string.Join("\n", Log.Entries));
                    Check(answer[1]["answer"], step, 3);
                    break;
                case "at":
                    Check(Written(Thing().transform.position), step, 2);
                    break;
                case "yaw":
                    Check(Written(Thing().transform.eulerAngles.y), step, 2);
                    break;
                case "heard":
                    Check(heard, step, 1);
                    heard.Clear();
                    break;
                case "blows":
                    Assert.That(blows, Is.EqualTo(first.AsArray().Select(blow => (string)blow)));
                    blows.Clear();
                    break;
                case "forget":
                    heard.Clear();
                    break;
                case "error":
                    OneMessage((string)first);
                    break;
                default:
                    throw new ArgumentException($"There is no step {verb}.");
            }
        }

        void Add(string kind, string name, JsonNode options)
        {
            var thing = things[name] = Point(Vector(options["at"]), name);
            thing.transform.rotation = Quaternion.Euler(0, (float?)options["yaw"] ?? 0, 0);
            thing.layer = LayerMask.NameToLayer((string)options["layer"] ?? "Default");
            if (kind is "actor" or "npc")
                AddBody(
                    thing,
                    kind == "npc" ? (string)options["body"] ?? defaultBody : "none",
                    (string)options["type"] != "Flier"
                );
            else
            {
                var (box, size) = (thing.AddComponent<BoxCollider>(), options["size"]);
                box.size =
                    kind == "floor" ? V((float?)size?[0] ?? 100, 1, (float?)size?[1] ?? 100) : Vector(size);
                box.center = V(0, box.size.y / (kind == "floor" ? -2 : 2), 0);
                box.isTrigger = kind == "trigger";
            }
            if (kind == "floor")
                floors.Add(thing);
            if (kind == "npc")
                Animate(Puppet.On(thing, (string)options["type"] ?? "Puppet"), name);
            Set(thing, options);
        }

        void NoteChange(GameObject thing) => isBaked &= !thing.TryGetComponent(out BoxCollider _);

        /// <summary>The world's navmesh follows its floors and boxes.</summary>
        void Bake()
        {
            if (!isBaked)
                Navigation.Bake([.. floors.Where(floor => floor != null && floor.activeSelf)]);
            isBaked = true;
        }

        void AddBody(GameObject thing, string body, bool falls)
        {
            if (body == "agent")
            {
                Bake();
                thing.AddComponent<NavMeshAgent>();
            }
            if (body == "character")
                thing.AddComponent<CharacterController>().center = Vector3.up;
            else if (thing.AddComponent<CapsuleCollider>() is var capsule)
                (capsule.height, capsule.center) = (2, Vector3.up);
            if (body is "rigidbody" or "kinematic" && thing.AddComponent<Rigidbody>() is var rigidbody)
                (rigidbody.isKinematic, rigidbody.useGravity) = (body == "kinematic", falls);
        }

        void Animate(Puppet npc, string name)
        {
            var animator = npc.gameObject.AddComponent<Animator>();
            animator.applyRootMotion = false;
            animator.runtimeAnimatorController = new TestController()
                .Parameter("Hit", AnimatorControllerParameterType.Trigger)
                .State("Idle", loop: true)
                .State("Lunge", loop: true, rootVelocity: V(0, 0, 2))
                .State("Swing", trigger: "Hit", then: "Idle")
                .Event(0.5f, "NpcEvent", "Strike");
            npc.StateEntered += state => heard.Add((JsonNode)$"{name} +{state}");
            npc.StateExited += state => heard.Add((JsonNode)$"{name} -{state}");
            npc.On("Attack", blow => blows.Add($"{name} hit {blow["target"].AsGameObject().name}"));
            npc.On("Result", value => heard.Add(new JsonArray(name, Written(value))));
            npc.On(
                "Got",
                got => heard.Add(new JsonArray(name, Written(got["type"]), Written(got["payload"])))
            );
        }

        void Set(GameObject thing, JsonNode options)
        {
            NpcEntity Entity() => thing.GetComponent<NpcEntity>() ?? thing.AddComponent<NpcEntity>();
            NoteChange(thing);
            if (options.AsObject().ContainsKey("team"))
                Entity().Team = (string)options["team"];
            if (options["at"] != null)
                thing.transform.position = Vector(options["at"]);
            if (options["tag"] != null)
                thing.tag = (string)options["tag"];
            if (options["active"] != null)
                thing.SetActive((bool)options["active"]);
            foreach (var (name, value) in options["params"]?.AsObject() ?? [])
                thing.GetComponent<Puppet>().SetParam(name, Given(value));
            foreach (var (name, value) in options["inputs"]?.AsObject() ?? [])
                Entity().SetInput(name, Given(value));
            // The world's physics sees a move at once.
            Physics.SyncTransforms();
        }
    }
}
