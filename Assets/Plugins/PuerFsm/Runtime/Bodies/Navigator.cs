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
        const string OffMeshMessage =
            "is not on a navmesh, so it cannot walk. Bake one under it, or move it onto one.";

        public readonly NavMeshAgent Agent;
        readonly Npc npc;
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
        bool suspended;

        bool turnedThisTick;
        bool controlsRotation;
        bool originalUpdateRotation;

        public Navigator(Npc npc, NavMeshAgent agent)
        {
            this.npc = npc;
            Agent = agent;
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

        /// <summary>Whether it has yet to ask for its path, or to let the agent turn again.</summary>
        public bool NeedsTicks => controlsRotation || HasWaitingRequest;

        bool HasWaitingRequest => hasGoal && request == Request.Unsent && !suspended;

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
            SendWaitingRequest();
        }

        public void SendWaitingRequest()
        {
            if (HasWaitingRequest && IsOnMesh)
                SendRequest();
        }

        /// <summary>Asks for the path again at the next tick, as after a warp, which drops it.</summary>
        public void RequestPathAgain() => request = Request.Unsent;

        public void Stop()
        {
            if (hasGoal && !suspended && IsOnMesh)
                Agent.ResetPath();
            hasGoal = false;
        }

        /// <summary>Lets go of the agent while something else drives. The goal waits.</summary>
        public void Suspend(bool suspend)
        {
            if (suspend && !suspended && hasGoal && IsOnMesh)
                Agent.ResetPath();
            if (suspend)
                RequestPathAgain();
            suspended = suspend;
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
        }

        /// <summary>Leaves the agent as it was found, for the game or for when the NPC is enabled again.</summary>
        public void Release()
        {
            Stop();
            turnedThisTick = false;
            EndTick();
            if (configured)
                Configure(-1, -1, -1, -1);
        }

        public void WritePath(WireWriter frame, in Vector3 position)
        {
            if (!hasGoal)
                return;
            PathStatus status = UpdatePathStatus();
            float remaining = 0;
            Vector3 end = destination;
            if (status == PathStatus.Complete || status == PathStatus.Partial)
            {
                remaining = Agent.remainingDistance;
                if (remaining == 0 && HasLostPath(position))
                {
                    SendRequest();
                    status = PathStatus.Pending;
                }
                else
                    pathEnd = end = Agent.pathEndPosition;
            }
            frame.WritePath(npc.Handle, goal, status, remaining, end);
        }

        PathStatus UpdatePathStatus()
        {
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
            if (request == Request.Refused)
                return PathStatus.Invalid;
            if (Agent.pathPending)
                return PathStatus.Pending;
            return Agent.pathStatus switch
            {
                NavMeshPathStatus.PathComplete => PathStatus.Complete,
                NavMeshPathStatus.PathPartial => PathStatus.Partial,
                _ => PathStatus.Invalid,
            };
        }

        /// <summary>When the game warps an agent, its path is dropped and it looks as if it had arrived.</summary>
        bool HasLostPath(in Vector3 position)
        {
            if (!(pathEnd is Vector3 end) || Agent.hasPath)
                return false;
            var away = new Vector3(end.x - position.x, 0, end.z - position.z);
            return away.magnitude > Agent.stoppingDistance + ArrivalTolerance;
        }

        void SendRequest()
        {
            pathEnd = null;
            Agent.isStopped = false;
            request = Agent.SetDestination(destination) ? Request.Accepted : Request.Refused;
            if (request == Request.Refused)
                Agent.ResetPath();
        }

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
