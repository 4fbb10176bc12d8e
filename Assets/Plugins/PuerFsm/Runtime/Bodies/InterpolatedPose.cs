using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// Where one Transform was before and after the last fixed step. Poses are local, so a parent may move freely.
    /// The game may write to the Transform at any time, which shows as a difference from the pose last seen.
    /// </summary>
    sealed class InterpolatedPose
    {
        /// <summary>A move by the game of more than this many metres is a teleport. A shorter one is a push.</summary>
        const float LongestPush = 0.5f;

        /// <summary>Unity normalises a rotation that it is given, so the last bits may come back changed.</summary>
        const float RotationTolerance = 1e-6f;

        /// <summary>Whether the <see cref="Interpolator"/> has it in this step's list.</summary>
        public bool IsListed;

        readonly Transform transform;
        Transform parent;
        (Vector3 position, Quaternion rotation) from,
            to,
            lastSeen;
        bool hasStep;
        bool isMoving;
        bool isShown;

        public InterpolatedPose(Transform transform) => this.transform = transform;

        /// <summary>The kind of body that last began a move.</summary>
        public Motor Motor { get; private set; }

        /// <summary>Call it before each write in a fixed step. <see cref="EndMove"/> must follow the last.</summary>
        public void BeginMove(Motor motor)
        {
            if (isMoving)
                return;
            Motor = motor;
            if (hasStep)
                TakeGamesMoves(arePartOfStep: true);
            else
                (from, parent) = (Read(), transform.parent);
            hasStep = isMoving = true;
        }

        public void EndMove()
        {
            if (isMoving && transform != null)
                to = lastSeen = Read();
            isMoving = false;
        }

        /// <summary>Adds what the game's FixedUpdate did to the step, such as holding the body back.</summary>
        public void EndStep()
        {
            // An agent has made this frame's own move by now, which needs no smoothing.
            if (hasStep && transform != null && !(Motor is AgentMotor))
                TakeGamesMoves(arePartOfStep: true);
        }

        /// <summary>Puts the Transform this far through the step. Returns whether it has written to it.</summary>
        public bool Show(float fraction)
        {
            if (!hasStep || transform == null)
                return false;
            TakeGamesMoves(arePartOfStep: false);
            Vector3 position = from.position + (to.position - from.position) * fraction;
            return isShown = Write(position, new RotationSlerp(from.rotation, to.rotation).At(fraction));
        }

        /// <summary>Undoes <see cref="Show"/>, and keeps what the game has done since.</summary>
        public void Restore()
        {
            if (isShown && transform != null)
            {
                TakeGamesMoves(arePartOfStep: false);
                Write(to.position, to.rotation);
            }
            isShown = false;
        }

        /// <summary>Takes the Transform's rotation for that of the whole step.</summary>
        public void SkipTurn() => from.rotation = to.rotation = lastSeen.rotation = transform.localRotation;

        /// <summary>Leaves the Transform at its simulated pose until its next move.</summary>
        public void Forget()
        {
            Restore();
            hasStep = isMoving = false;
        }

        static bool IsSame(in Quaternion a, in Quaternion b) =>
            Mathf.Abs(a.x - b.x) + Mathf.Abs(a.y - b.y) + Mathf.Abs(a.z - b.z) + Mathf.Abs(a.w - b.w)
            <= RotationTolerance;

        void TakeGamesMoves(bool arePartOfStep)
        {
            var now = Read();
            bool hasTurned = !IsSame(now.rotation, lastSeen.rotation);
            if (!hasTurned && now.position.Equals(lastSeen.position))
                return;
            Vector3 move = now.position - lastSeen.position;
            lastSeen = now;
            if (!ReferenceEquals(transform.parent, parent))
            {
                (from, to, parent) = (now, now, transform.parent);
                return;
            }
            if (hasTurned)
                to.rotation = now.rotation;
            if ((parent is null ? move : parent.TransformVector(move)).magnitude > LongestPush)
            {
                to.position = now.position;
                from = to;
                return;
            }
            to.position = isShown ? to.position + move : now.position;
            if (arePartOfStep)
                return;
            from.position += move;
            if (hasTurned)
                from.rotation = now.rotation;
        }

        (Vector3 position, Quaternion rotation) Read()
        {
#if UNITY_2022_3_OR_NEWER
            transform.GetLocalPositionAndRotation(out Vector3 position, out Quaternion rotation);
            return (position, rotation);
#else
            return (transform.localPosition, transform.localRotation);
#endif
        }

        bool Write(in Vector3 position, in Quaternion rotation)
        {
            bool moves = !position.Equals(lastSeen.position);
            bool turns = !rotation.Equals(lastSeen.rotation);
            if (moves)
                transform.localPosition = position;
            if (turns)
                transform.localRotation = rotation;
            lastSeen = (position, rotation);
            return moves || turns;
        }
    }
}
