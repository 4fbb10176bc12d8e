using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// Keeps a NavMeshAgent on the script's goal, and reports its path, hiding the stale values of a pending
    /// path.
    /// </summary>
    sealed class Navigator
    {
        // How far beyond its stopping distance an agent without a path may be from that path's end.
        const float ArrivalTolerance = 1;
        const float LeastSideways = 1e-4f;
        const int TicksBetweenArrivalChecks = 16;
        const string OffMeshMessage =
            "is not on a navmesh, so it cannot walk. Bake one under it, or move it onto one.";

        public readonly NavMeshAgent Agent;

        // The path as Read has found it.
        public PathStatus Status;
        public float Remaining;
        public Vector3 End;
        readonly Npc npc;
        readonly LinkCrossing links;
        LinkReport linkReport;
        readonly float speed;
        readonly float acceleration;
        readonly float angularSpeed;
        readonly float stoppingDistance;
        bool configured;

        bool hasGoal;
        int goal;
        Vector3 destination;
        Request request;
        Vector3? pathEnd;
        bool wasComplete;
        bool suspended;

        /// <summary>Whether the agent may still be walking its path.</summary>
        bool mayReachLink;
        int ticksWatched;

        /// <summary>From a warp to the end of the next tick: the velocity to carry on at, without waiting for a path.</summary>
        Vector3? resumeVelocity;
        NavMeshPath immediatePath;

        bool turnedThisTick;
        bool controlsRotation;
        bool originalUpdateRotation;

        public Navigator(Npc npc, NavMeshAgent agent)
        {
            this.npc = npc;
            Agent = agent;
            links = npc.Session.UnfinishedLinks.CrossingFor(agent);
            links.Space = npc.Space;
            speed = agent.speed;
            acceleration = agent.acceleration;
            angularSpeed = agent.angularSpeed;
            stoppingDistance = agent.stoppingDistance;
        }

        enum Request
        {
            Unsent,
            Accepted,
            Refused,
        }

        // Off the mesh, and so when disabled, nearly every member of an agent logs an error.
        bool IsOnMesh => Agent != null && Agent.isOnNavMesh;

        /// <summary>Whether it has yet to ask for its path, to stop it, or to let the agent turn again.</summary>
        public bool NeedsTicks => controlsRotation || HasWaitingRequest || links.HasWaitingStop;

        /// <summary>Whether the agent was on an off-mesh link when it was last read.</summary>
        public bool IsOnLink => links.IsOnLink;

        public bool IsCrossing => links.IsCrossing;

        public bool HasGoal => hasGoal;

        /// <summary>Whether the script has turned it in the tick that has just ended.</summary>
        public bool IsTurnedByScript => controlsRotation;

        /// <summary>Whether <see cref="Read"/> would do nothing but read the same complete path, if there is one.</summary>
        public bool IsSteady =>
            !NeedsTicks
            && !links.IsOnLink
            && (!hasGoal || (wasComplete && request == Request.Accepted && pathEnd.HasValue));

        bool IsAtLink => links.IsOnLink && links.IsTakenOver && !links.IsCrossing && Agent != null;

        bool HasWaitingRequest => hasGoal && request == Request.Unsent && !suspended;

        /// <summary>On a navmesh in the XY plane, an agent can stall on a way that has no x at all.</summary>
        public static Vector3 OffVertical(Vector3 to, float fromX)
        {
            if (Mathf.Abs(to.x - fromX) < LeastSideways)
                to.x = fromX + LeastSideways;
            return to;
        }

        public void Configure(in AgentCommand wanted) =>
            Configure(wanted.Speed, wanted.Acceleration, wanted.AngularSpeed, wanted.StoppingDistance);

        public void GoTo(int newGoal, Vector3 position)
        {
            if (hasGoal && goal == newGoal && destination.Equals(position))
                return;
            hasGoal = true;
            goal = newGoal;
            destination = position;
            RequestPathAgain();
            ApplyWaitingChanges();
        }

        /// <summary>Sends the request or the stop that could not be sent off the mesh or on a link.</summary>
        public void ApplyWaitingChanges()
        {
            if (!HasWaitingRequest)
                links.ApplyWaitingStop();
            else if (IsOnMesh && !links.ReadIsOnLink())
                SendRequest();
        }

        public void Stop()
        {
            if (hasGoal && !suspended)
                links.StopPath();
            hasGoal = false;
        }

        /// <summary>Lets go of the agent while something else drives. The goal waits.</summary>
        public void Suspend(bool suspend)
        {
            if (suspend && !suspended && hasGoal)
                links.StopPath();
            if (suspend)
                RequestPathAgain();
            suspended = suspend;
        }

        public void Teleport(Vector3 position)
        {
            // A warp would cost the agent its path and its link, as at a load that follows its save at once.
            if (
                npc.Motor is AgentMotor
                && !links.IsCrossing
                && IsOnMesh
                && position == npc.Transform.position
            )
                return;
            links.Leave();
            npc.Motor.Teleport(position);
            RequestPathAgain();
            resumeVelocity = Vector3.zero;
            ApplyWaitingChanges();
        }

        /// <summary>
        /// Gives the agent a velocity if it has a path, or gets one in this tick. Otherwise the velocity came from
        /// steering, which the agent's own would add to.
        /// </summary>
        public void SetVelocity(Vector3 velocity)
        {
            resumeVelocity = velocity;
            // The load's Turn is not steering, so it must not keep the agent from turning itself in the next tick.
            turnedThisTick = false;
            if (IsOnMesh && !links.ReadIsOnLink())
                Agent.velocity = hasGoal && !suspended ? velocity : Vector3.zero;
        }

        public void Cross(Vector3 position)
        {
            npc.BeginMove();
            if (!links.Cross(npc.AtOwnDepth(position)))
                RequestPathAgain();
        }

        public void EndCross(Vector3 position)
        {
            if (!links.EndCross(npc.AtOwnDepth(position)))
                RequestPathAgain();
            resumeVelocity = Vector3.zero;
            ApplyWaitingChanges();
        }

        /// <summary>For a skipped tick: wakes the NPC at a link. Returns whether to call it in the next one too.</summary>
        public bool WatchForLink()
        {
            if (!mayReachLink || !links.IsTakenOver || links.IsCrossing)
                return false;
            if (links.ReadIsOnLink())
            {
                npc.Wake();
                return false;
            }
            if (++ticksWatched % TicksBetweenArrivalChecks == 0)
                mayReachLink =
                    IsOnMesh && (Agent.pathPending || Agent.remainingDistance > Agent.stoppingDistance);
            return mayReachLink;
        }

        public void TakeOverRotation()
        {
            turnedThisTick = true;
            if (controlsRotation || Agent == null)
                return;
            controlsRotation = true;
            originalUpdateRotation = Agent.updateRotation;
            Agent.updateRotation = false;
        }

        public void EndTick()
        {
            if (controlsRotation && !turnedThisTick)
            {
                controlsRotation = false;
                if (Agent != null)
                    Agent.updateRotation = originalUpdateRotation;
            }
            turnedThisTick = false;
            resumeVelocity = null;
        }

        /// <summary>Leaves the agent as it was found, for the game or for when the NPC is enabled again.</summary>
        public void Release()
        {
            Stop();
            npc.Session.UnfinishedLinks.Add(links);
            turnedThisTick = false;
            EndTick();
            if (configured)
                Configure(-1, -1, -1, -1);
        }

        /// <summary>Reads the path. Returns whether the agent waits at a link for the script.</summary>
        public bool Read(in Vector3 position)
        {
            if (hasGoal)
            {
                Status = ReadPath(position, out Remaining, out End);
                wasComplete = Status == PathStatus.Complete;
            }
            else if (links.IsOnLink)
                links.ReadIsOnLink();
            links.ApplyWaitingStop();
            return IsAtLink;
        }

        /// <summary>Writes what <see cref="Read"/> has found: the path, and the link that the agent waits at.</summary>
        public void Write(WireWriter frame)
        {
            WritePath(frame);
            if (IsAtLink)
                (linkReport ??= new LinkReport()).Write(frame, npc, Agent);
        }

        public void WritePath(WireWriter frame)
        {
            if (hasGoal)
                frame.WritePath(npc.Handle, goal, Status, Remaining, End);
        }

        /// <summary>Asks for the path again as soon as it can, as after a warp, which drops it.</summary>
        void RequestPathAgain() => request = Request.Unsent;

        PathStatus ReadPath(in Vector3 position, out float remaining, out Vector3 end)
        {
            (remaining, end) = (0, destination);
            if (ReadReasonForNoPath() is PathStatus reason)
                return reason;
            float distance = Agent.remainingDistance;
            Vector3 agentEnd = Agent.pathEndPosition;
            // A complete path that still leads to the same end is still complete, which saves two engine calls.
            bool isUnchanged =
                wasComplete && distance > 0 && pathEnd is Vector3 last && last.Equals(agentEnd);
            PathStatus status = isUnchanged ? PathStatus.Complete : ReadAgentStatus();
            if (status != PathStatus.Complete && status != PathStatus.Partial)
                return status;
            if (distance == 0 && HasLostPath(position))
            {
                SendRequest();
                return PathStatus.Pending;
            }
            mayReachLink = distance > 0;
            remaining = distance;
            pathEnd = end = agentEnd;
            return status;
        }

        /// <summary>Null if the agent has accepted the goal and is free to walk to it.</summary>
        PathStatus? ReadReasonForNoPath()
        {
            if (links.ReadIsOnLink())
                return PathStatus.Pending;
            if (!IsOnMesh)
            {
                // A disabled agent is no mistake: games disable it on purpose, as for a knockback.
                if (Agent != null && Agent.enabled)
                    npc.Session.ConsoleLog.ErrorOnce(npc, OffMeshMessage);
                RequestPathAgain();
                return PathStatus.OffMesh;
            }
            if (request == Request.Unsent)
            {
                if (!suspended)
                    SendRequest();
                return PathStatus.Pending;
            }
            return request == Request.Refused ? PathStatus.Invalid : (PathStatus?)null;
        }

        PathStatus ReadAgentStatus() =>
            Agent.pathPending
                ? PathStatus.Pending
                : Agent.pathStatus switch
                {
                    NavMeshPathStatus.PathComplete => PathStatus.Complete,
                    NavMeshPathStatus.PathPartial => PathStatus.Partial,
                    _ => PathStatus.Invalid,
                };

        /// <summary>When the game warps an agent, its path is dropped and it looks as if it had arrived.</summary>
        bool HasLostPath(in Vector3 position)
        {
            if (!(pathEnd is Vector3 end) || Agent.hasPath)
                return false;
            return npc.Space.Flatten(end - position).magnitude > Agent.stoppingDistance + ArrivalTolerance;
        }

        void SendRequest()
        {
            pathEnd = null;
            mayReachLink = true;
            links.BeginPath(scriptMayCross: npc.Motor is AgentMotor);
            Agent.isStopped = false;
            Vector3 target = npc.Space == SpaceKind.ThreeD ? destination : DestinationIn2D();
            bool isAccepted =
                (resumeVelocity.HasValue && TrySetPathAtOnce(target)) || Agent.SetDestination(target);
            request = isAccepted ? Request.Accepted : Request.Refused;
            if (!isAccepted)
                Agent.ResetPath();
            else if (resumeVelocity is Vector3 velocity && velocity != Vector3.zero)
                Agent.velocity = velocity;
        }

        Vector3 DestinationIn2D()
        {
            Vector3 feet = Agent.nextPosition - AgentSize.PivotOffset(Agent, npc.Space);
            return OffVertical(new Vector3(destination.x, destination.y, feet.z), feet.x);
        }

        // A partial path is left to SetDestination, with which the agent remembers where it was meant to go.
        bool TrySetPathAtOnce(Vector3 target) =>
            Agent.CalculatePath(target, immediatePath ??= new NavMeshPath())
            && immediatePath.status == NavMeshPathStatus.PathComplete
            && Agent.SetPath(immediatePath);

        void Configure(
            float newSpeed,
            float newAcceleration,
            float newAngularSpeed,
            float newStoppingDistance
        )
        {
            if (Agent == null)
                return;
            configured = true;
            Agent.speed = newSpeed < 0 ? speed : newSpeed;
            Agent.acceleration = newAcceleration < 0 ? acceleration : newAcceleration;
            Agent.angularSpeed = newAngularSpeed < 0 ? angularSpeed : newAngularSpeed;
            Agent.stoppingDistance = newStoppingDistance < 0 ? stoppingDistance : newStoppingDistance;
        }
    }
}
