using PuerFsm.Bodies;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    enum WaitStage
    {
        /// <summary>The script knows that the NPC is not waiting.</summary>
        None,
        Waiting,

        /// <summary>The wait is over, and its Waited has yet to be written.</summary>
        Over,
    }

    enum WaitTick
    {
        Unchanged,

        /// <summary>Nothing has changed, but the body needs its end of tick, as one that falls or slides does.</summary>
        Moving,
        Changed,
    }

    /// <summary>
    /// The wire's Wait. In each tick it reads what the NPC's own tick would have read, and compares. Each NPC reuses
    /// one object.
    /// </summary>
    sealed class Wait
    {
        public readonly Npc Npc;
        public WaitStage Stage;
        public bool IsWoken;

        /// <summary>Whether the NPC's pose, path and sensors have been read for the tick that is running.</summary>
        public bool HasSample;

        /// <summary>The list that holds it, or null, and its place there.</summary>
        public WaitList List;
        public int Index;

        /// <summary>Where the NPC was in the latest tick.</summary>
        public Vector3 Position;
        float remaining;
        bool isQuick;

        /// <summary>Whether the motor and the navigator are out of date, since the latest tick was a quick one.</summary>
        bool isBehind;
        QuickCheck quick;
        public WaitConditions Conditions;
        public PathWatch Path;

        /// <summary>Where the script last heard that the NPC was.</summary>
        public Vector3 ReportedAt;

        // These three are times of the scheduler.
        double startedAt;
        double wakeAt;
        double endedAt;

        public Wait(Npc npc) => Npc = npc;

        public void Begin(float seconds, double now)
        {
            (Stage, IsWoken, HasSample) = (WaitStage.Waiting, false, false);
            (startedAt, wakeAt) = (now, seconds < 0 ? double.PositiveInfinity : now + seconds);
            ReportedAt = Position = Npc.Motor.Position;
            remaining = Npc.Navigator?.Remaining ?? 0;
            isQuick = isBehind = Path.IsOn = false;
            Conditions.Clear();
        }

        /// <summary>Finds out whether a quick check may do for the next tick.</summary>
        public void PrepareNextTick() => isQuick = !Conditions.HasPose && quick.TryPrepare(Npc);

        /// <summary>Reads one tick, and compares.</summary>
        public WaitTick Advance(double now, EntityTable entities)
        {
            float left = remaining;
            if (
                isQuick
                && !IsWoken
                && now < wakeAt
                && quick.TryRead(entities.Frame, out Vector3 position, ref left)
                && Conditions.Hold(position, entities)
                && (!Path.IsOn || Path.Holds(position, left, now))
            )
            {
                Path.KeepTick(Position, remaining);
                Position = position;
                remaining = left;
                isBehind = true;
                return WaitTick.Unchanged;
            }
            return AdvanceInFull(now, entities);
        }

        /// <summary>Brings the motor and the navigator up to date with the latest tick.</summary>
        public void CatchUp()
        {
            if (!isBehind || Npc.Motor.Component == null)
                return;
            isBehind = false;
            Npc.Motor.Read();
            Npc.Motor.Position = Position;
            Npc.Navigator.Remaining = remaining;
        }

        /// <param name="at">The scheduler's time at the end of the last tick that was waited through.</param>
        /// <param name="isInTick">Whether <see cref="Advance"/> has already read the tick after that.</param>
        public void End(double at, bool isInTick)
        {
            CatchUp();
            if (!isInTick)
                Path.KeepTick(Position, remaining);
            (Stage, endedAt, HasSample) = (WaitStage.Over, at, isInTick);
        }

        /// <summary>Call it once the wait is over.</summary>
        public void Write(WireWriter writer)
        {
            Stage = WaitStage.None;
            writer.WriteWaited(Npc.Handle, endedAt - startedAt);
            if (Path.IsOn && endedAt > startedAt)
                Path.Write(writer, Npc.Handle, endedAt);
        }

        WaitTick AdvanceInFull(double now, EntityTable entities)
        {
            Npc npc = Npc;
            Navigator navigator = npc.Navigator;
            isQuick = isBehind = false;
            npc.ReadPose();
            if (npc.Status != NpcStatus.Running)
                return WaitTick.Unchanged;
            Path.KeepTick(Position, remaining);
            Position = npc.Motor.Position;
            bool isAtLink = navigator != null && navigator.Read(Position);
            remaining = navigator?.Remaining ?? 0;
            bool sensesChange = npc.Sensors.ScanAndCompare(npc);
            if (IsWoken || isAtLink || sensesChange || now >= wakeAt || !Conditions.HoldPose(npc.Motor))
                return WaitTick.Changed;
            if (Path.IsOn && !(Path.IsSamePath(navigator) && Path.Holds(Position, remaining, now)))
                return WaitTick.Changed;
            if (!Conditions.Hold(Position, entities))
                return WaitTick.Changed;
            PrepareNextTick();
            return isQuick ? WaitTick.Unchanged : WaitTick.Moving;
        }
    }
}
