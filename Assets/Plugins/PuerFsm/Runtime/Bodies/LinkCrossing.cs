using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// Takes an agent over off-mesh links. During a crossing the agent's simulation waits at the link's start, and
    /// its Transform moves freely. It outlives the NPC, if that stops on a link.
    /// </summary>
    sealed class LinkCrossing
    {
        /// <summary>A crossing that ends this near to the link's end keeps its path.</summary>
        const float EndTolerance = 0.1f;
        const float NavMeshSearchRange = 20;
        const float SlowestFinishingSpeed = 1;

        public readonly NavMeshAgent Agent;
        public SpaceKind Space;
        readonly Transform transform;
        bool originalUpdatePosition;

        /// <summary>The destination of the path that is to be stopped. The game may set another in the meantime.</summary>
        Vector3 stoppedDestination;

        /// <summary>Whether the crossing began on a link. One that a load resumes does not.</summary>
        bool beganOnLink;
        Vector3 finishAt;

        public LinkCrossing(NavMeshAgent agent)
        {
            Agent = agent;
            transform = agent.transform;
        }

        /// <summary>Whether the agent waits at links for the script, rather than it or the game crossing them.</summary>
        public bool IsTakenOver { get; private set; }
        public bool IsCrossing { get; private set; }
        public bool HasWaitingStop { get; private set; }

        /// <summary>Whether the NPC has stopped on a link, so that <see cref="Finish"/> must be called each frame.</summary>
        public bool IsFinishing { get; private set; }

        /// <summary>What <see cref="ReadIsOnLink"/> last found, or true during a crossing.</summary>
        public bool IsOnLink { get; private set; }

        bool IsAgentOnLink => Agent != null && Agent.isOnOffMeshLink;

        public bool ReadIsOnLink() => IsOnLink = IsCrossing || IsAgentOnLink;

        /// <summary>Call it before each request for a path. The agent keeps its own setting while it has none.</summary>
        public void BeginPath(bool scriptMayCross)
        {
            HasWaitingStop = IsFinishing = false;
            // Without updatePosition, the game places the Transform, and would undo each step of a crossing.
            if (IsTakenOver || !scriptMayCross || !Agent.autoTraverseOffMeshLink || !Agent.updatePosition)
                return;
            IsTakenOver = true;
            Agent.autoTraverseOffMeshLink = false;
        }

        /// <summary>Drops the path, once the agent is off any link: ResetPath would snap it to the link's end.</summary>
        public void StopPath()
        {
            if (!ReadIsOnLink())
                DropPath();
            else if (!HasWaitingStop && Agent != null)
                (HasWaitingStop, stoppedDestination) = (true, Agent.destination);
        }

        public void ApplyWaitingStop()
        {
            if (HasWaitingStop && !ReadIsOnLink())
                DropPath();
        }

        /// <summary>Puts the pivot here. Returns false if that has cost the agent its path.</summary>
        public bool Cross(Vector3 position)
        {
            IsFinishing = false;
            if (Agent == null)
                return false;
            if (!IsCrossing)
            {
                IsCrossing = IsOnLink = true;
                originalUpdatePosition = Agent.updatePosition;
                Agent.updatePosition = false;
                beganOnLink = IsTakenOver && IsAgentOnLink;
                if (!beganOnLink && Agent.isOnNavMesh)
                {
                    Agent.ResetPath();
                    Agent.velocity = Vector3.zero;
                }
            }
            transform.position = position;
            return beganOnLink;
        }

        /// <summary>Puts the agent on the navmesh here. Returns false if that has cost the agent its path.</summary>
        public bool EndCross(Vector3 position)
        {
            bool keepsPath = false;
            if (IsAgentOnLink)
            {
                Agent.CompleteOffMeshLink();
                keepsPath = Vector3.Distance(Agent.nextPosition, position) <= EndTolerance;
            }
            if (Agent != null)
            {
                if (keepsPath || (Agent.isActiveAndEnabled && Agent.Warp(NearestOnNavMesh(position))))
                    position = Agent.nextPosition;
                transform.position = position;
            }
            EndCrossing();
            return keepsPath;
        }

        /// <summary>Call it before a warp.</summary>
        public void Leave()
        {
            // It also frees the link for other agents.
            if (IsAgentOnLink)
                Agent.CompleteOffMeshLink();
            EndCrossing();
            ApplyWaitingStop();
        }

        /// <summary>The NPC has stopped, and so has its path. Returns whether the agent has a link to finish.</summary>
        public bool BeginFinishing()
        {
            if (IsFinishing || Agent == null || !(IsCrossing || HasWaitingStop))
                return IsFinishing;
            if (IsCrossing || (IsTakenOver && IsAgentOnLink))
            {
                finishAt =
                    Cross(transform.position) && IsAgentOnLink
                        ? Agent.currentOffMeshLinkData.endPos + AgentSize.PivotOffset(Agent, Space)
                        : NearestOnNavMesh(transform.position);
            }
            IsFinishing = true;
            return Finish(0);
        }

        /// <summary>Moves the agent on towards the link's end. Returns false once it is done.</summary>
        public bool Finish(float dt)
        {
            if (!IsFinishing || Agent == null)
                return false;
            if (IsCrossing)
                MoveToFinish(dt);
            ApplyWaitingStop();
            return IsFinishing = IsCrossing || HasWaitingStop;
        }

        void MoveToFinish(float dt)
        {
            // Nobody sees an inactive object move, and it must be on the navmesh when it is next activated.
            if (!transform.gameObject.activeInHierarchy)
                EndCross(finishAt);
            // The game has taken the body, as for a ragdoll or a warp.
            else if (!Agent.enabled || (beganOnLink && !IsAgentOnLink))
                EndCrossing();
            else
            {
                float step = Mathf.Max(Agent.speed, SlowestFinishingSpeed) * dt;
                Vector3 position = Vector3.MoveTowards(transform.position, finishAt, step);
                transform.position = position;
                if (position == finishAt)
                    EndCross(finishAt);
            }
        }

        void EndCrossing()
        {
            if (IsCrossing && Agent != null)
                Agent.updatePosition = originalUpdatePosition;
            IsCrossing = IsOnLink = false;
        }

        void DropPath()
        {
            if (Agent != null)
            {
                if (Agent.isOnNavMesh && (!HasWaitingStop || Agent.destination == stoppedDestination))
                    Agent.ResetPath();
                if (IsTakenOver)
                    Agent.autoTraverseOffMeshLink = true;
            }
            HasWaitingStop = IsTakenOver = false;
        }

        Vector3 NearestOnNavMesh(Vector3 pivot)
        {
            Vector3 offset = AgentSize.PivotOffset(Agent, Space);
            return NavMesh.SamplePosition(
                pivot - offset,
                out var hit,
                NavMeshSearchRange,
                NavMeshQueries.FilterOf(Agent)
            )
                ? hit.position + offset
                : pivot;
        }
    }
}
