using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// A run of ticks that an NPC skips, by its think rate or by sleep, and the movement that goes on during
    /// them. The wire's Rest command begins it. Each NPC reuses one object.
    /// </summary>
    sealed class SkippedTicks
    {
        public readonly Npc Npc;

        /// <summary>True from the script's command until the tick that ends it.</summary>
        public bool IsActive;
        public bool IsWoken;

        /// <summary>The scheduler's time at the tick that sent the command.</summary>
        public double StartedAt;

        /// <summary>Its index in the <see cref="WakeTimers"/>, or -1.</summary>
        public int TimerIndex = -1;

        float seconds;
        bool keepsMoving;
        bool moves;
        bool flying;
        bool turns;
        bool isIdle;
        Vector3 velocity;
        RotationSlerp turn;

        public SkippedTicks(Npc npc) => Npc = npc;

        /// <summary>Whether a Move or a Turn that comes now applies to all the skipped ticks.</summary>
        public bool KeepsMoving => keepsMoving && IsActive && !IsWoken;

        public void Begin(in RestCommand command, double now)
        {
            (IsActive, IsWoken, StartedAt) = (true, false, now);
            (seconds, keepsMoving) = (command.Seconds, command.Coast);
            moves = turns = isIdle = false;
        }

        public void RepeatMove(in MoveCommand move) =>
            (moves, velocity, flying) = (true, move.Velocity, move.Flying);

        /// <summary>Spreads a turn over the skipped ticks, and returns the rotation for this tick.</summary>
        public Quaternion SpreadTurn(in Quaternion rotation, float dt)
        {
            (turns, turn) = (true, new RotationSlerp(Npc.Motor.Rotation, rotation));
            return TurnAfter(dt);
        }

        /// <summary>Moves the body in one skipped tick. Returns false once the body needs no more moving.</summary>
        public bool MoveBody(double now, float dt)
        {
            bool watchesForLink = Npc.Navigator?.WatchForLink() == true;
            if (!moves && !turns && (isIdle = isIdle || Npc.TryIdle()))
                return watchesForLink;
            Npc.ReadPose();
            if (moves && Npc.Status == NpcStatus.Running)
                Npc.Motor.Move(velocity, flying, dt);
            if (turns && Npc.Status == NpcStatus.Running)
                Npc.Turn(TurnAfter((float)(now - StartedAt) + dt));
            if (Npc.Status != NpcStatus.Running)
                return false;
            Npc.Navigator?.ApplyWaitingChanges();
            Npc.EndTick(dt);
            return true;
        }

        Quaternion TurnAfter(float elapsed) => turn.At(elapsed / seconds);
    }
}
