using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>Describes the off-mesh link that an agent is on.</summary>
    sealed class LinkReport
    {
        Object lastOwner;
        int lastArea = NavMeshQueries.JumpArea;

        public void Write(WireWriter frame, Npc npc, NavMeshAgent agent)
        {
            OffMeshLinkData link = agent.currentOffMeshLinkData;
            if (!link.valid)
                return;
            LinkKind kind = link.linkType switch
            {
                OffMeshLinkType.LinkTypeDropDown => LinkKind.DropDown,
                OffMeshLinkType.LinkTypeJumpAcross => LinkKind.JumpAcross,
                _ => LinkKind.Manual,
            };
            Object owner = kind == LinkKind.Manual ? OwnerOf(link, agent) : null;
            if (!ReferenceEquals(owner, lastOwner))
                (lastOwner, lastArea) = (owner, AreaOf(owner));
            GameObject holder =
                owner is Component component && component != null
                    ? component.gameObject
                    : owner as GameObject;
            Vector3 offset = AgentSize.PivotOffset(agent, npc.Space);
            int handle = npc.Session.Entities.HandleOf(holder);
            frame.WriteLink(npc.Handle, link.startPos + offset, link.endPos + offset, kind, lastArea, handle);
        }

        static Object OwnerOf(OffMeshLinkData link, NavMeshAgent agent) =>
#if UNITY_2023_2_OR_NEWER
            link.owner;
#else
            // A NavMeshLink is no OffMeshLink, but it owns the polygon that the agent is on.
            link.offMeshLink != null ? link.offMeshLink : agent.navMeshOwner;
#endif

        // Both kinds of link have this property. One is obsolete, and the other is in a package that a game may lack.
        static int AreaOf(Object owner) =>
            owner != null && owner.GetType().GetProperty("area")?.GetValue(owner) is int area
                ? area
                : NavMeshQueries.JumpArea;
    }
}
