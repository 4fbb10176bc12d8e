using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The ticks that an NPC skips, and the movement that goes on through them. Reused for its next rest.</summary>
    sealed class SkippedTicks
    {
        public readonly Npc Npc;

        /// <summary>True from the script's command until the tick that ends it.</summary>
        public bool IsActive;
        public bool IsWoken;

        /// <summary>Its roster's clock at the tick that asked for it.</summary>
        public double StartedAt;

        /// <summary>Its place in the <see cref="WakeTimers"/>, or -1.</summary>
        public int TimerIndex = -1;

        float seconds;
        bool keepsMoving;
        bool moves;
        bool flying;
        bool turns;
        Vector3 velocity;
        RotationSlerp turn;

        public SkippedTicks(Npc npc) => Npc = npc;

        /// <summary>Whether a Move or a Turn that comes now is meant for the whole rest.</summary>
        public bool KeepsMoving => keepsMoving && IsActive && !IsWoken;

        public void Begin(in RestCommand command, double now)
        {
            (IsActive, IsWoken, StartedAt) = (true, false, now);
            (seconds, keepsMoving) = (command.Seconds, command.Coast);
            moves = turns = false;
        }

        public void RepeatMove(in MoveCommand move) =>
            (moves, velocity, flying) = (true, move.Velocity, move.Flying);

        /// <summary>Returns as much of the turn as falls in this tick.</summary>
        public Quaternion SpreadTurn(in Quaternion rotation, float dt)
        {
            (turns, turn) = (true, new RotationSlerp(Npc.Motor.Rotation, rotation));
            return TurnAfter(dt);
        }

        /// <summary>Stands in for a skipped tick. Returns false once the body needs nothing more.</summary>
        public bool MoveBody(double now, float dt)
        {
            if (!moves && !turns && Npc.TryIdle())
                return false;
            Npc.ReadPose();
            if (moves && Npc.Status == NpcStatus.Running)
                Npc.Motor.Move(velocity, flying, dt);
            if (turns && Npc.Status == NpcStatus.Running)
                Npc.Turn(TurnAfter((float)(now - StartedAt) + dt));
            if (Npc.Status != NpcStatus.Running)
                return false;
            Npc.Navigator?.SendWaitingRequest();
            Npc.EndTick(dt);
            return true;
        }

        Quaternion TurnAfter(float elapsed) => turn.At(elapsed / seconds);
    }
}
