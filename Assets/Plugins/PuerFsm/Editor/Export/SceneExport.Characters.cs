using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;

namespace PuerFsm.Editor.Export
{
    // NPCs, the player, and whatever else walks. In the test world, each is one body.
    sealed partial class SceneExport
    {
        readonly HashSet<Transform> characters = new HashSet<Transform>();

        partial void FindCharacters3D();

        partial void ReadBody3D(Transform target, Body body);

        partial void ReadBody2D(Transform target, Body body);

        void FindCharacters()
        {
            characters.UnionWith(hierarchy.Components<NpcBehaviour>().Select(npc => npc.transform));
            characters.UnionWith(hierarchy.Components<NavMeshAgent>().Select(agent => agent.transform));
            FindCharacters3D();
            foreach (Transform target in hierarchy.All.Where(each => each.CompareTag("Player")))
            {
                bool isRig = characters.Any(each => each.IsChildOf(target) && each.CompareTag("Player"));
                if (CharacterOf(target) == null && !isRig)
                    characters.Add(target);
            }
        }

        /// <summary>The character that an object is, or is a part of. Null if there is none.</summary>
        Transform CharacterOf(Transform target)
        {
            while (target != null && !characters.Contains(target))
                target = target.parent;
            return target;
        }

        /// <summary>Chooses the kind of body as <see cref="MotorFactory"/> does.</summary>
        Body ReadBody(Transform target)
        {
            var body = new Body { Feet = target.position };
            ReadBody2D(target, body);
            ReadBody3D(target, body);
            if (target.GetComponentInChildren<Animator>(true) != null)
                body.Components.Add("Animator");
            if (!target.TryGetComponent(out NavMeshAgent agent))
                return body;
            body.Components.Add("NavMeshAgent");
            if (!agent.enabled && (body.Kind == "rigidbody" || body.Kind == "character"))
                return body;
            body.Kind = "agent";
            body.Feet = target.position - AgentSize.PivotOffset(agent, Wire.SpaceKind.ThreeD);
            body.Radius = AgentSize.Radius(agent);
            body.Height = agent.height * Mathf.Abs(target.lossyScale.y);
            return body;
        }

        Json DescribeBody(Transform target)
        {
            Body body = ReadBody(target);
            return new Json
            {
                { "kind", Json.Text(body.Kind) },
                { "feet", Json.Point(body.Feet) },
                { "radius", body.Radius is float radius ? Length(radius) : null },
                { "height", body.Height is float height ? Length(height) : null },
                { "physics", body.Has2D == body.Has3D ? null : Json.Text(body.Has2D ? "2d" : "3d") },
                { "gravity", body.HasGravity },
                {
                    "gravityScale",
                    body.GravityScale > 0 && body.GravityScale != 1 ? Length(body.GravityScale) : null
                },
                { "damping", body.Damping > 0 ? Json.Number(body.Damping) : null },
            };
        }

        static string Length(float metres) => Json.Number(Mathf.Max(SceneLimits.MinSize, metres));

        Json DescribeNpc(NpcBehaviour npc)
        {
            string path = hierarchy.PathOf(npc.transform);
            if (string.IsNullOrEmpty(npc.NpcType))
                throw new ExportException("It is an NPC without a type. Choose one in the Inspector.");
            if (npc.TryGetComponent(out INpcMotor _))
                Notes.Add(
                    "its INpcMotor does not run, so it moves as its other components would move it.",
                    path
                );
            if (npc.TryGetComponent(out INpcPathfinder _))
                Notes.Add("its INpcPathfinder does not run. Give its type the option pathfinder.", path);
            var targets = new List<Object>();
            string[] words = StoredValue.Write(WithoutPrefabs(ParamsOf(npc), path), targets, null).ToArray();
            return new Json
            {
                { "type", Json.Text(npc.NpcType) },
                { "components", Json.ListOrNull(ReadBody(npc.transform).Components.ConvertAll(Json.Text)) },
                { "agent", npc.TryGetComponent(out NavMeshAgent agent) ? DescribeAgent(agent) : null },
                { "params", words.Length > 2 ? Json.List(words.Select(Json.Text)) : null },
                { "targets", Json.ListOrNull(targets.ConvertAll(target => Json.Text(NameOf(target)))) },
            };
        }

        static Json DescribeAgent(NavMeshAgent agent)
        {
            static string Setting(float value) => Json.Number(Mathf.Clamp(value, 0, Json.MaxNumber));
            return new Json
            {
                { "speed", Setting(agent.speed) },
                { "acceleration", Setting(agent.acceleration) },
                { "angularSpeed", Setting(agent.angularSpeed) },
                { "stoppingDistance", Setting(agent.stoppingDistance) },
            };
        }

        /// <summary>From SupplyParams, the profile and the Inspector, as the NPC would start with them.</summary>
        static NpcValue ParamsOf(NpcBehaviour npc)
        {
            try
            {
                return npc.CollectParams(new Dictionary<string, NpcValue>());
            }
            catch (Exception error)
            {
                throw new ExportException($"Its params cannot be read: {error.Message}", error);
            }
        }

        /// <summary>An entity that is in no open scene has no actor in the test world.</summary>
        NpcValue WithoutPrefabs(NpcValue value, string npcPath)
        {
            switch (value.Kind)
            {
                case NpcValueKind.List:
                    return NpcValue.List(value.Contents.Items.Select(item => WithoutPrefabs(item, npcPath)));
                case NpcValueKind.Record:
                    return NpcValue.Record(
                        value.Names.Select(name => (name, WithoutPrefabs(value[name], npcPath))).ToArray()
                    );
                case NpcValueKind.Entity
                    when value.AsGameObject() is { } target && hierarchy.PathOf(target.transform) == null:
                    Notes.Add(
                        "a param that refers to an object outside the open scenes is not set.",
                        npcPath
                    );
                    return default;
                default:
                    return value;
            }
        }

        /// <summary>An object's path, or an asset's name.</summary>
        string NameOf(Object target)
        {
            if (!(target is GameObject found) || hierarchy.PathOf(found.transform) == null)
                return string.IsNullOrEmpty(target.name) ? target.GetType().Name : target.name;
            // A part of the player, such as a point to aim at, would stay behind when the player walks.
            Transform owner = CharacterOf(found.transform);
            Transform named = owner != null && owner.CompareTag("Player") ? owner : found.transform;
            Keep(named);
            return hierarchy.PathOf(named);
        }

        sealed class Body
        {
            public readonly List<string> Components = new List<string>();
            public string Kind = "none";
            public Vector3 Feet;
            public bool Has3D;
            public bool Has2D;
            public float GravityScale = 1;
            public float Damping;

            /// <summary>Null without a collider or an agent.</summary>
            public float? Radius;
            public float? Height;

            /// <summary>Null leaves it to the NPC's type.</summary>
            public bool? HasGravity;
        }
    }
}
