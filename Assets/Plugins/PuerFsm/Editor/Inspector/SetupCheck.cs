using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    /// <summary>Finds what would keep an NPC from starting or from moving well, before anyone presses Play.</summary>
    static partial class SetupCheck
    {
        static readonly Type[] Components = { typeof(NavMeshAgent), typeof(Animator) };

        public static IEnumerable<Notice> Of(InspectedNpc npc, TypeCatalog catalog) =>
            new[] { CheckType(npc, npc.Npc.NpcType, catalog), CheckRunningNpc(npc, catalog) }
                .Concat(npc.Type.needs.Select(need => CheckRequiredComponent(npc, need)))
                .Concat(CheckBody(npc))
                .Where(notice => notice != null);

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
            FindType3D(need, ref type);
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
                $"{npc.Type.name} needs the component {need}, and will not start without it."
            ).With($"Add {need}", () => Undo.AddComponent(target, type));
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
            if (!npc.Npc.TryGetComponent(out INpcMotor _))
                CheckBody3D(npc, notices);
            return notices;
        }

        // Without their physics module, these have no body, and the calls to them are left out.
        static partial void CheckBody3D(InspectedNpc npc, List<Notice> notices);

        static partial void FindType3D(string need, ref Type type);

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
