using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using UnityEditorInternal;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    /// <summary>
    /// The open scenes as the text of a scene file. docs/internals/scene-format.md defines it. Each of Unity's
    /// optional modules adds its part through a partial method, which vanishes in a project without that module.
    /// </summary>
    sealed partial class SceneExport
    {
        const int Version = 1;

        readonly Hierarchy hierarchy = new Hierarchy();
        readonly HashSet<Transform> kept = new HashSet<Transform>();
        readonly Dictionary<Transform, PhysicsParts> partsByObject =
            new Dictionary<Transform, PhysicsParts>();
        readonly SharedData meshes = new SharedData();
        readonly SharedData terrains = new SharedData();
        readonly NavigationExport navigation;
        bool has2D;

        public SceneExport()
        {
            has2D = hierarchy.Components<NpcFacing2D>().Any();
            FindPhysics2D();
            navigation = new NavigationExport(hierarchy, Notes, has2D);
        }

        public ExportNotes Notes { get; } = new ExportNotes();

        /// <exception cref="ExportException">It is too large, or one of its objects cannot be read.</exception>
        public string Write()
        {
            FindCharacters();
            foreach (Transform target in hierarchy.All.Where(IsOfInterest))
                Keep(target);
            // NPCs come first, since their params keep more objects.
            var npcs = hierarchy
                .Components<NpcBehaviour>()
                .ToDictionary(npc => npc.transform, npc => About(npc.transform, () => DescribeNpc(npc)));
            SceneLimits.Check(kept.Count, SceneLimits.Objects, "objects");
            foreach (Transform target in hierarchy.All.Where(kept.Contains))
                PartsOf(target);
            string objects = Json.Lines(
                hierarchy
                    .All.Where(kept.Contains)
                    .Select(target => About(target, () => Describe(target, npcs.GetValueOrDefault(target))))
            );
            var file = new Json
            {
                { "format", Json.Text("puerfsm-scene") },
                { "version", Version },
                {
                    "layers",
                    Json.List(Enumerable.Range(0, 32).Select(LayerMask.LayerToName).Select(Json.Text))
                },
                { "tags", Json.List(InternalEditorUtility.tags.Select(Json.Text)) },
                { "objects", objects },
                { "meshes", meshes.Write() },
                { "terrains", terrains.Write() },
                { "navmesh", navigation.DescribeNavMesh() },
            };
            return file.InLines() + "\n";
        }

        partial void AddColliders3D(Transform target, PhysicsParts parts);

        partial void FindPhysics2D();

        partial void AddColliders2D(Transform target, PhysicsParts parts);

        partial void AddTerrain(Transform target, PhysicsParts parts);

        /// <summary>Leaves out what is only drawn, the user interface, and the bones of characters.</summary>
        bool IsOfInterest(Transform target)
        {
            if (characters.Contains(target) || target.TryGetComponent(out NpcPlace _))
                return true;
            if (CharacterOf(target) != null || target.GetType() != typeof(Transform))
                return false;
            Component[] components = target.GetComponents<Component>();
            return components.Length == 1
                || !target.CompareTag("Untagged")
                || components.Any(each => each is Behaviour)
                || !PartsOf(target).IsEmpty;
        }

        void Keep(Transform target)
        {
            while (target != null && kept.Add(target))
                target = target.parent;
        }

        T About<T>(Transform target, Func<T> describe)
        {
            try
            {
                return describe();
            }
            catch (ExportException error)
            {
                throw new ExportException(
                    $"The cause is \"{hierarchy.PathOf(target)}\". {error.Message}",
                    error
                );
            }
        }

        Json Describe(Transform target, Json npc)
        {
            GameObject self = target.gameObject;
            bool isCharacter = characters.Contains(target);
            // The player is one object, though its model or its rig may have the tag too.
            bool hasTag = !self.CompareTag("Untagged") && (isCharacter || !self.CompareTag("Player"));
            bool isSwitchedOff = self.TryGetComponent(out NpcBehaviour script) && !script.enabled;
            string team = self.GetComponents<NpcEntity>()
                .Select(each => each.Team)
                .FirstOrDefault(each => each != "");
            PhysicsParts parts = PartsOf(target);
            return new Json
            {
                { "path", Json.Text(hierarchy.PathOf(target)) },
                { "position", Json.Point(target.position) },
                { "rotation", Json.Rotation(target.rotation) },
                { "facing", FacingOf(target) },
                { "tag", hasTag ? Json.Text(self.tag) : null },
                { "layer", self.layer == 0 ? null : (object)self.layer },
                { "active", self.activeSelf && !isSwitchedOff, true },
                { "team", team == null ? null : Json.Text(team) },
                { "rigidbody", parts.HasRigidbody, false },
                { "colliders", Json.ListOrNull(parts.Colliders) },
                { "colliders2d", Json.ListOrNull(parts.Colliders2D) },
                { "obstacle", isCharacter ? null : NavigationExport.DescribeObstacle(target) },
                { "links", Json.ListOrNull(navigation.DescribeLinks(target)) },
                { "place", DescribePlace(target) },
                { "body", isCharacter ? DescribeBody(target) : null },
                { "npc", npc },
            };
        }

        /// <summary>Null unless a flip or an <see cref="NpcFacing2D"/> makes it face another way than along its X.</summary>
        string FacingOf(Transform target) =>
            has2D && Json.Point(Art2D.DirectionOf(target)) is var facing && facing != Json.Point(target.right)
                ? facing
                : null;

        PhysicsParts PartsOf(Transform target)
        {
            if (partsByObject.TryGetValue(target, out PhysicsParts known))
                return known;
            return partsByObject[target] = About(
                target,
                () =>
                {
                    var parts = new PhysicsParts();
                    if (CharacterOf(target) != null)
                        return parts;
                    AddColliders3D(target, parts);
                    AddTerrain(target, parts);
                    AddColliders2D(target, parts);
                    return parts;
                }
            );
        }

        Json DescribePlace(Transform target)
        {
            if (!target.TryGetComponent(out NpcPlace place) || !place.enabled || place.Kind == "")
                return null;
            // A place that is inactive itself may be enabled later, and then its slots are open.
            Transform[] slots = (place.Slots.Count == 0 ? new[] { target } : place.Slots)
                .Where(slot => slot != null && (slot == target || slot.gameObject.activeSelf))
                .ToArray();
            if (slots.Length == 0)
                return null;
            Json Slot(Transform slot) =>
                new Json
                {
                    { "position", Json.Point(slot.position) },
                    { "rotation", Json.Rotation(slot.rotation) },
                    { "facing", FacingOf(slot) },
                };
            return new Json { { "kind", Json.Text(place.Kind) }, { "slots", Json.List(slots.Select(Slot)) } };
        }

        /// <summary>The physics of an object that is no character.</summary>
        sealed class PhysicsParts
        {
            public readonly List<Json> Colliders = new List<Json>();
            public readonly List<Json> Colliders2D = new List<Json>();
            public bool HasRigidbody;

            public bool IsEmpty => Colliders.Count == 0 && !HasRigidbody;
        }
    }
}
