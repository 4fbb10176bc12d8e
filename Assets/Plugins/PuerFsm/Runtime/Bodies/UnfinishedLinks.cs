using System.Collections.Generic;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>The agents whose NPC halted or was disabled on an off-mesh link, until they are across.</summary>
    sealed class UnfinishedLinks
    {
        readonly List<LinkCrossing> crossings = new List<LinkCrossing>();

        public bool IsEmpty => crossings.Count == 0;

        public void Add(LinkCrossing crossing)
        {
            if (crossing.BeginFinishing() && !crossings.Contains(crossing))
                crossings.Add(crossing);
        }

        /// <summary>An NPC that is enabled again carries on with the crossing that its agent is in.</summary>
        public LinkCrossing CrossingFor(NavMeshAgent agent) =>
            crossings.Find(each => each.Agent == agent) ?? new LinkCrossing(agent);

        public void Advance(float dt)
        {
            for (int i = crossings.Count - 1; i >= 0; i--)
            {
                if (!crossings[i].Finish(dt))
                    crossings.RemoveAt(i);
            }
        }
    }
}
