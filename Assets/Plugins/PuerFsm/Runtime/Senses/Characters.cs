using System.Collections.Generic;
using PuerFsm.Modules;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Senses
{
    /// <summary>Tells characters from scenery, as the wire defines them.</summary>
    static class Characters
    {
        /// <summary>Whether a collider is on a character or on any of its children.</summary>
        public static bool Own(PhysicsModule physics, Component collider, List<NpcEntity> scratch)
        {
            for (Transform part = collider.transform; part is object; part = part.parent)
            {
                GameObject target = part.gameObject;
                if (
                    target.CompareTag("Player")
                    || IsNpcOrHasTeam(target, scratch)
                    || physics.HasCharacterController(target)
                    || target.TryGetComponent(out NavMeshAgent _)
                )
                    return true;
            }
            return false;
        }

        public static bool IsNpcOrHasTeam(GameObject target, List<NpcEntity> scratch)
        {
            target.GetComponents(scratch);
            foreach (var entity in scratch)
            {
                if (
                    entity.Team.Length > 0
                    || (entity is NpcBehaviour npc && (npc.Instance != null || npc.HasBeenRemote))
                )
                    return true;
            }
            return false;
        }
    }
}
