using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    /// <summary>Finds what would keep an NPC from starting or from moving well, before anyone presses Play.</summary>
    static partial class SetupCheck
    {
        static readonly Type[] Components = { typeof(NavMeshAgent), typeof(Animator) };

        /// <summary>For asking what components an object has, in edit mode too.</summary>
        public static readonly PhysicsModules Physics = new PhysicsModules();

        public static IEnumerable<Notice> Of(InspectedNpc npc, TypeCatalog catalog)
        {
            Notice mismatch = CheckSpace(npc);
            // The mismatch is why it seems to have no body, so that is the one thing to say.
            IEnumerable<Notice> parts =
                mismatch != null
                    ? new[] { mismatch }
                    : npc.Type.needs.Select(need => CheckRequiredComponent(npc, need)).Concat(CheckBody(npc));
            return new[] { CheckType(npc, npc.Npc.NpcType, catalog), CheckRunningNpc(npc, catalog) }
                .Concat(parts)
                .Where(notice => notice != null);
        }

        public static Notice CheckType(InspectedParams npc, string name, TypeCatalog catalog)
        {
            if (catalog.Problem != null)
                return new Notice(Severity.Warning, catalog.Problem);
            if (string.IsNullOrEmpty(name))
                return new Notice(Severity.Error, "Choose an NPC type.");
            if (!npc.IsDescribed)
            {
                return new Notice(
                    Severity.Error,
                    $"The bundle has no NPC type \"{name}\". Export it from the entry file, or choose another."
                );
            }
            if (name == npc.Type.name)
                return null;
            return new Notice(
                Severity.Info,
                $"The type is stored as \"{name}\", which works while {npc.Type.name} lists that under renamed."
            ).With("Update", () => npc.SetType(npc.Type.name));
        }

        static Notice CheckRunningNpc(InspectedNpc inspected, TypeCatalog catalog)
        {
            NpcBehaviour npc = inspected.Npc;
            string running = npc.Instance?.Type;
            bool isOther =
                running != null && running != npc.NpcType && catalog.Find(running) != inspected.Type;
            Notice notice =
                npc.HasFailed ? new Notice(Severity.Error, "It has stopped. The console says why.")
                : isOther ? new Notice(Severity.Info, $"It runs as {running} until it restarts.")
                : null;
            return notice?.With(
                "Restart",
                () =>
                {
                    npc.enabled = false;
                    npc.enabled = true;
                }
            );
        }

        static Notice CheckRequiredComponent(InspectedNpc npc, string need)
        {
            GameObject target = npc.Npc.gameObject;
            Type type = Array.Find(Components, each => each.Name == need);
            if (npc.Type.Space == SpaceKind.ThreeD)
                FindType3D(need, ref type);
            else
                FindType2D(need, ref type);
            if (type == typeof(Animator) && AnimatorOf(target.transform) is Animator animator)
            {
                return animator.runtimeAnimatorController == null
                    ? new Notice(Severity.Warning, "Its Animator has no controller, so nothing will play.")
                    : null;
            }
            if (type == typeof(NavMeshAgent) && target.TryGetComponent(out INpcPathfinder _))
                return null;
            if (type == null || target.GetComponent(type) != null)
                return null;
            return new Notice(
                Severity.Error,
                $"{npc.Type.name} needs the component {type.Name}, and will not start without it."
            ).With($"Add {type.Name}", () => Undo.AddComponent(target, type));
        }

        // The Animator that the NPC will find once it is active. GetComponentInChildren skips all children of
        // a pooled NPC.
        static Animator AnimatorOf(Transform part) =>
            part.TryGetComponent(out Animator own)
                ? own
                : Enumerable
                    .Range(0, part.childCount)
                    .Select(part.GetChild)
                    .Where(child => child.gameObject.activeSelf)
                    .Select(AnimatorOf)
                    .FirstOrDefault(found => found != null);

        static IEnumerable<Notice> CheckBody(InspectedNpc npc)
        {
            var notices = new List<Notice>();
            if (npc.Type.Space != SpaceKind.ThreeD)
                notices.Add(CheckFacing(npc));
            if (npc.Npc.TryGetComponent(out INpcMotor _))
                return notices;
            if (npc.Type.Space == SpaceKind.SideView && npc.Npc.TryGetComponent(out NavMeshAgent _))
                notices.Add(
                    new Notice(Severity.Warning, "A side view has no navmesh. Remove its NavMeshAgent.")
                );
            if (npc.Type.Space == SpaceKind.ThreeD)
                CheckBody3D(npc, notices);
            else
                CheckBody2D(npc, notices);
            return notices;
        }

        static Notice CheckSpace(InspectedNpc npc)
        {
            if (!npc.IsDescribed)
                return null;
            bool is2D = npc.Type.Space != SpaceKind.ThreeD;
            if ((is2D ? Physics.In2D : Physics.In3D) is MissingModule missing && npc.Type.sensors.Length > 0)
                return new Notice(Severity.Warning, $"It {missing.Problem}");
            if (!Physics.IsOfOtherPhysics(npc.Npc.gameObject, npc.Type.Space))
                return null;
            return new Notice(
                Severity.Warning,
                is2D
                    ? $"{npc.Type.name} lives in 2D, but this object has a 3D body or collider. Use a Rigidbody2D and a Collider2D, or remove the type's space."
                    : $"{npc.Type.name} lives in 3D, but this object has a 2D body or collider. Give the type space: \"topDown\" or \"sideView\"."
            );
        }

        static Notice CheckFacing(InspectedNpc npc)
        {
            GameObject target = npc.Npc.gameObject;
            if (!target.TryGetComponent(out NpcFacing2D facing))
                return new Notice(
                    Severity.Info,
                    "Its art is taken to face right. NPC Facing 2D changes that, and how it turns."
                ).With("Add NPC Facing 2D", () => Undo.AddComponent(target, typeof(NpcFacing2D)));
            // Outside play, an Animator does not list its parameters.
            bool lacksAnimator =
                facing.Mode == NpcFacingMode.Animator && AnimatorOf(target.transform) == null;
            bool lacksSprite =
                facing.Mode == NpcFacingMode.FlipSprite
                && target.GetComponentInChildren<SpriteRenderer>(true) == null;
            return lacksAnimator || lacksSprite
                ? new Notice(
                    Severity.Warning,
                    $"Its NPC Facing 2D needs {(lacksSprite ? "a SpriteRenderer" : "an Animator")}."
                )
                : null;
        }

        // Without their physics module, these have no body, and the calls to them are left out.
        static partial void CheckBody3D(InspectedNpc npc, List<Notice> notices);

        static partial void CheckBody2D(InspectedNpc npc, List<Notice> notices);

        static partial void FindType3D(string need, ref Type type);

        static partial void FindType2D(string need, ref Type type);

        /// <summary>A fix that can be undone, and that a prefab's instance keeps.</summary>
        static Action Change(Component component, Action change) =>
            () =>
            {
                Undo.RecordObject(component, $"Fix {component.GetType().Name}");
                change();
                PrefabUtility.RecordPrefabInstancePropertyModifications(component);
            };
    }
}
