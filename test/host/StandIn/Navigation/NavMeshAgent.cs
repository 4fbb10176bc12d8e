using UnityStandIn;

namespace UnityEngine.AI
{
    /// <summary>Moves once a frame, after Update.</summary>
    public sealed partial class NavMeshAgent : Behaviour
    {
        const float GoalRange = 10;
        internal static readonly ComponentList<NavMeshAgent> All = new ComponentList<NavMeshAgent>();

        readonly NavMeshPath route = new NavMeshPath();

        [SerializeField]
        float topSpeed = 3.5f,
            thrust = 8,
            turnRate = 120,
            stopAt,
            lift,
            agentRadius = 0.5f,
            length = 2;

        [SerializeField]
        bool turns = true,
            standsUp = true,
            moves = true,
            brakes = true;

        [SerializeField]
        int areas = NavMesh.AllAreas,
            agentType;
        Island island;
        Vector3 place,
            shown,
            motion,
            goal;
        int corner,
            pendingFrames;
        bool stopped;

        public float speed
        {
            get => Native(topSpeed);
            set => topSpeed = Native(value);
        }
        public float acceleration
        {
            get => Native(thrust);
            set => thrust = Native(value);
        }
        public float angularSpeed
        {
            get => Native(turnRate);
            set => turnRate = Native(value);
        }
        public float stoppingDistance
        {
            get => Native(stopAt);
            set => stopAt = Native(value);
        }
        public float baseOffset
        {
            get => Native(lift);
            set => lift = Native(value);
        }
        public float radius
        {
            get => Native(agentRadius);
            set => agentRadius = Native(value);
        }
        public float height
        {
            get => Native(length);
            set => length = Native(value);
        }
        public int areaMask
        {
            get => Native(areas);
            set => areas = Native(value);
        }
        public int agentTypeID
        {
            get => Native(agentType);
            set => agentType = Native(value);
        }
        public bool updateRotation
        {
            get => Native(turns);
            set => turns = Native(value);
        }

        /// <summary>While true, an agent on a navmesh in XY lays its Transform on that, where a sprite is seen edge on.</summary>
        public bool updateUpAxis
        {
            get => Native(standsUp);
            set => standsUp = Native(value);
        }
        public bool updatePosition
        {
            get => Native(moves);
            set
            {
                bool snapsBack = Native(value) && !moves && island != null;
                moves = value;
                if (snapsBack)
                    Show();
            }
        }
        public bool autoBraking
        {
            get => Native(brakes);
            set => brakes = Native(value);
        }
        public Vector3 velocity
        {
            get => Native(motion);
            set
            {
                if (Log.RequireFinite(Native(value), this))
                    motion = value;
            }
        }
        public Vector3 desiredVelocity => Native(Desired());
        public Vector3 nextPosition
        {
            get => Native(place + Lift);
            set
            {
                if (Native(island) != null)
                    place = island.Slide(place, value - place);
            }
        }
        public bool isOnNavMesh => Native(island != null);
        public bool isStopped
        {
            get => OnMesh("IsStopped") && stopped;
            set
            {
                if (OnMesh(value ? "Stop" : "Resume"))
                    stopped = value;
            }
        }
        public bool hasPath => Native(HasPath);

        /// <summary>A copy, from where the agent is.</summary>
        public NavMeshPath path
        {
            get
            {
                var left = new NavMeshPath { outcome = route.outcome, points = { place } };
                left.points.AddRange(route.points.GetRange(corner, route.points.Count - corner));
                return Native(left);
            }
        }
        public bool pathPending => Native(pendingFrames > 0);
        public NavMeshPathStatus pathStatus =>
            Native(
                island == null ? NavMeshPathStatus.PathInvalid
                : pendingFrames > 0 || route.points.Count == 0 ? NavMeshPathStatus.PathComplete
                : route.outcome
            );
        public Vector3 destination
        {
            get => Native(pendingFrames > 0 ? goal : End);
            set => SetDestination(value);
        }
        public Vector3 pathEndPosition => Native(End);
        public Vector3 steeringTarget => Native(HasPath ? route.points[corner] : place);

        /// <summary>Belongs to the old path while one is pending, and is infinite with over two corners to go.</summary>
        public float remainingDistance =>
            !OnMesh("GetRemainingDistance") || route.points.Count - corner > 2 ? Mathf.Infinity : Remaining();

        Vector3 Lift => (island?.Up ?? Vector3.up) * (lift * owner.pose.Scale.y);
        bool HasPath => corner < route.points.Count;
        Vector3 End => route.points.Count > 0 ? route.points[route.points.Count - 1] : place;

        public bool SetDestination(Vector3 target)
        {
            if (!OnMesh("SetDestination") || !Log.RequireFinite(target, this))
                return false;
            LeaveLink();
            Navigation.PathRequests++;
            if (Navigation.Locate(target, GoalRange, out var nearest) == null)
                return false;
            (goal, pendingFrames) = (nearest, Mathf.Max(1, Navigation.PendingFrames));
            return true;
        }

        public bool CalculatePath(Vector3 targetPosition, NavMeshPath path) =>
            OnMesh("CalculatePolygonPath") && path.Plan(island, place, targetPosition, GoalRange, areas);

        public bool SetPath(NavMeshPath path)
        {
            if (!OnMesh("SetPath"))
                return false;
            LeaveLink();
            Forget();
            route.CopyFrom(path);
            (corner, goal) = (Mathf.Min(1, route.points.Count), End);
            return corner > 0;
        }

        public void ResetPath()
        {
            if (!OnMesh("ResetPath"))
                return;
            LeaveLink();
            Forget();
        }

        public bool Warp(Vector3 newPosition)
        {
            if (!Log.RequireFinite(Native(newPosition), this))
                return false;
            Forget();
            motion = Vector3.zero;
            owner.pose.Position = newPosition;
            owner.pose.MarkMoved();
            return live && Land();
        }

        public void Move(Vector3 offset)
        {
            if (!OnMesh("Move") || !Log.RequireFinite(offset, this))
                return;
            LeaveLink();
            FollowTransform();
            place = island.Slide(place, offset);
            Show();
        }

        internal override void Activate()
        {
            All.Add(this);
            if (!Land())
                Log.Write(
                    LogType.Warning,
                    "Failed to create agent because it is not close enough to the NavMesh",
                    this
                );
        }

        internal override void Deactivate()
        {
            Forget();
            (island, motion, stopped) = (null, Vector3.zero, false);
        }

        /// <summary>Moves to the island of a new bake, and plans again.</summary>
        internal void Rebaked()
        {
            if (island == null || link != null)
                return;
            island = Navigation.Locate(place, NavMesh.Snap, out var nearest);
            if (island == null)
            {
                Forget();
                return;
            }
            place = nearest;
            if (HasPath && pendingFrames == 0)
                pendingFrames = 1;
        }

        void Advance(float dt)
        {
            if (island == null)
                return;
            if (link != null)
            {
                CrossLink(dt);
                return;
            }
            FollowTransform();
            if (pendingFrames > 0 && --pendingFrames == 0)
            {
                route.Plan(island, place, goal, GoalRange, areas);
                corner = 1;
            }
            if (dt == 0)
                return;
            var desired = Desired();
            if (desired == Vector3.zero)
            {
                motion = Vector3.MoveTowards(motion, Vector3.zero, thrust * dt);
                place = island.Slide(place, motion * dt);
            }
            else
                Walk(Mathf.MoveTowards(motion.magnitude, desired.magnitude, thrust * dt), dt);
            if (island.IsUpright && (standsUp || (turns && motion != Vector3.zero)))
                owner.pose.Rotation = Quaternion.About(Vector3.right, -90);
            else if (turns && motion.Flat != Vector3.zero)
                owner.pose.Rotation = Quaternion.Towards(
                    owner.pose.Rotation,
                    Quaternion.Heading(motion),
                    turnRate * dt
                );
            Show();
        }

        void Walk(float pace, float dt)
        {
            for (float left = pace * dt; left > 0 && HasPath; corner++)
            {
                if ((link = route.LinkTo(corner)) != null)
                {
                    motion = Vector3.zero;
                    return;
                }
                var leg = route.points[corner] - place;
                motion = leg.normalized * pace;
                if (leg.magnitude > left)
                {
                    place = island.Slide(place, leg.normalized * left);
                    return;
                }
                left -= leg.magnitude;
                place = route.points[corner];
            }
            if (!HasPath)
                motion = Vector3.zero;
        }

        Vector3 Desired()
        {
            float room = Remaining() - stopAt;
            if (stopped || !HasPath || (room <= 0 && stopAt > 0))
                return Vector3.zero;
            var leg = route.points[corner] - place;
            // Standing on a corner gives no direction, but the walk must still pass it.
            return (leg == Vector3.zero ? Vector3.forward : leg.normalized)
                * (brakes ? Mathf.Min(topSpeed, Mathf.Sqrt(2 * thrust * room) + 0.01f) : topSpeed);
        }

        float Remaining()
        {
            float total = 0;
            for (int i = corner; i < route.points.Count; i++)
                total += Vector3.Distance(i == corner ? place : route.points[i - 1], route.points[i]);
            return total;
        }

        bool Land()
        {
            island = Navigation.Locate(owner.pose.Position - Lift, NavMesh.Snap, out var nearest);
            if (island == null)
                return false;
            place = nearest;
            Show();
            return true;
        }

        // A write to the Transform drags the agent along the mesh, so it stops at walls where Warp would not.
        void FollowTransform()
        {
            if (moves && owner.pose.Position != shown)
                place = island.Slide(place, owner.pose.Position - place);
        }

        void Show()
        {
            if (!moves)
                return;
            owner.pose.Position = place + Lift;
            shown = owner.pose.Position;
            owner.pose.MarkMoved();
        }

        void Forget()
        {
            route.points.Clear();
            corner = pendingFrames = 0;
            link = null;
        }

        bool OnMesh(string call)
        {
            if (Native(island) == null)
                Log.Write(
                    LogType.Error,
                    $"\"{call}\" can only be called on an active agent that has been placed on a NavMesh.",
                    this
                );
            return island != null;
        }
    }
}
