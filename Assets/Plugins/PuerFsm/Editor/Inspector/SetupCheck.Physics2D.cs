#if PUERFSM_PHYSICS_2D
using System;
using System.Collections.Generic;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    static partial class SetupCheck
    {
        /// <summary>A push of 5 m/s then slides for a metre.</summary>
        const float TopDownDamping = 5;

        static partial void FindType2D(string need, ref Type type)
        {
            if (need == nameof(Parts.Rigidbody))
                type = typeof(Rigidbody2D);
        }

        static partial void CheckBody2D(InspectedNpc npc, List<Notice> notices)
        {
            if (npc.Npc.TryGetComponent(out Rigidbody2D body))
                notices.AddRange(CheckRigidbody2D(npc, body));
        }

        static IEnumerable<Notice> CheckRigidbody2D(InspectedNpc npc, Rigidbody2D body)
        {
            bool isTopDown = npc.Type.Space == SpaceKind.TopDown;
            bool hasAgent = isTopDown && body.TryGetComponent(out NavMeshAgent agent) && agent.enabled;
            if (body.bodyType == RigidbodyType2D.Kinematic)
                yield break;
            if (hasAgent || body.bodyType == RigidbodyType2D.Static)
            {
                yield return (
                    body.bodyType == RigidbodyType2D.Static
                        ? new Notice(
                            Severity.Warning,
                            "Its Rigidbody2D is static, and so is not meant to move."
                        )
                        : new Notice(
                            Severity.Error,
                            "Its NavMeshAgent and its dynamic Rigidbody2D will fight over its position."
                        )
                ).With("Make Kinematic", Change(body, () => body.bodyType = RigidbodyType2D.Kinematic));
                yield break;
            }
            if ((isTopDown || npc.Type.flying) && Physics2D.gravity * body.gravityScale != Vector2.zero)
            {
                yield return new Notice(
                    Severity.Warning,
                    $"{npc.Type.name} {(isTopDown ? "is top-down" : "flies")}, but its Rigidbody2D has gravity."
                ).With("Turn Off Gravity", Change(body, () => body.gravityScale = 0));
            }
            if (isTopDown && Rigidbody2DLink.DampingOf(body) == 0)
            {
                yield return new Notice(
                    Severity.Warning,
                    "Its Rigidbody2D has no damping, so it slides on after a push."
                ).With("Add Damping", Change(body, () => Rigidbody2DLink.SetDamping(body, TopDownDamping)));
            }
            bool isMeantToRotate =
                body.TryGetComponent(out NpcFacing2D facing) && facing.Mode != NpcFacingMode.Auto
                    ? facing.Mode == NpcFacingMode.Rotate && facing.Art == null
                    : isTopDown;
            if (!isMeantToRotate && !body.freezeRotation)
            {
                yield return new Notice(Severity.Warning, "Its Rigidbody2D can tip over.").With(
                    "Freeze Rotation",
                    Change(body, () => body.freezeRotation = true)
                );
            }
        }
    }
}
#endif
