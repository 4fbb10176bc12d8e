#if PUERFSM_PHYSICS_3D
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    static partial class SetupCheck
    {
        const RigidbodyConstraints Upright =
            RigidbodyConstraints.FreezeRotationX | RigidbodyConstraints.FreezeRotationZ;

        static partial void FindType3D(string need, ref Type type) =>
            type ??= Array.Find(
                new[] { typeof(Rigidbody), typeof(CharacterController) },
                each => each.Name == need
            );

        static partial void CheckBody3D(InspectedNpc npc, List<Notice> notices) =>
            notices.AddRange(CheckRigidbody(npc));

        // Follows the order in which Bodies/MotorFactory.cs chooses.
        static IEnumerable<Notice> CheckRigidbody(InspectedNpc npc)
        {
            GameObject target = npc.Npc.gameObject;
            if (!target.TryGetComponent(out Rigidbody body) || body.isKinematic)
                yield break;
            bool hasAgent = target.TryGetComponent(out NavMeshAgent agent) && agent.enabled;
            if (hasAgent || target.TryGetComponent(out CharacterController _))
            {
                string mover = hasAgent ? nameof(NavMeshAgent) : nameof(CharacterController);
                yield return new Notice(
                    Severity.Error,
                    $"Its {mover} and its dynamic Rigidbody will fight over its position."
                ).With("Make Kinematic", Change(body, () => body.isKinematic = true));
                yield break;
            }
            if (npc.Type.flying && body.useGravity)
            {
                yield return new Notice(
                    Severity.Warning,
                    $"{npc.Type.name} flies, but its Rigidbody uses gravity."
                ).With("Turn Off Gravity", Change(body, () => body.useGravity = false));
            }
            if (!npc.Type.flying && (body.constraints & Upright) != Upright)
            {
                yield return new Notice(Severity.Warning, "Its Rigidbody can tip over.").With(
                    "Freeze Rotation X and Z",
                    Change(body, () => body.constraints |= Upright)
                );
            }
        }
    }
}
#endif
