using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The ticks that an NPC skips, and the movement that goes on through them. Reused for its next rest.</summary>
    sealed class Rest
    {
        public readonly Npc Npc;

        /// <summary>True from the script's command until the tick that ends it.</summary>
        public bool IsOn;
        public bool IsWoken;

        /// <summary>Its roster's clock at the tick that asked for it.</summary>
        public double Since;

        /// <summary>Its place in the <see cref="Alarms"/>, or -1.</summary>
        public int Alarm = -1;

        float seconds;
        bool coasts;
        bool moves;
        bool flying;
        bool turns;
        Vector3 velocity;
        Arc turn;

        public Rest(Npc npc) => Npc = npc;

        /// <summary>Whether a Move or a Turn that comes now is meant for the whole rest.</summary>
        public bool Coasts => coasts && IsOn && !IsWoken;

        public void Begin(in RestCommand command, double now)
        {
            (IsOn, IsWoken, Since) = (true, false, now);
            (seconds, coasts) = (command.Seconds, command.Coast);
            moves = turns = false;
        }

        public void Repeat(in MoveCommand move) =>
            (moves, velocity, flying) = (true, move.Velocity, move.Flying);

        /// <summary>Returns as much of the turn as falls in this tick.</summary>
        public Quaternion Spread(in Quaternion rotation, float dt)
        {
            (turns, turn) = (true, new Arc(Npc.Motor.Rotation, rotation));
            return TurnAfter(dt);
        }

        /// <summary>Stands in for a skipped tick. Returns false once the body needs nothing more.</summary>
        public bool Coast(double now, float dt)
        {
            if (!moves && !turns && Npc.TryPark())
                return false;
            Npc.ReadPose();
            if (moves && Npc.Stage == Stage.Running)
                Npc.Motor.Move(velocity, flying, dt);
            if (turns && Npc.Stage == Stage.Running)
                Npc.Turn(TurnAfter((float)(now - Since) + dt));
            if (Npc.Stage != Stage.Running)
                return false;
            Npc.Navigator?.SendWaitingRequest();
            Npc.Settle(dt);
            return true;
        }

        Quaternion TurnAfter(float elapsed) => turn.At(elapsed / seconds);
    }
}
