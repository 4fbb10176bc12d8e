using PuerFsm.Hosting;
using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Ground and gravity for a body in side view, as the wire's Launch and Grounded specify them.</summary>
    sealed class Fall
    {
        // In metres.
        const float SideMargin = 0.02f;
        const float Gap = 0.01f;
        const float LeastRise = 0.001f;
        const float LiftInAir = 0.05f;
        const float LiftOnGround = 0.1f;

        /// <summary>The rise of the steepest ground for each metre along it.</summary>
        const float SteepestRise = 1.2f;

        /// <summary>The game may change a collider's size, as for a crouch.</summary>
        const int StepsBetweenMeasures = 25;

        /// <summary>In m/s, upward.</summary>
        public float Speed;
        readonly Npc npc;
        BodyBox box;
        int measuredAtFlip = -1;
        int measuredInStep;
        Surface ground;

        public Fall(Npc npc) => this.npc = npc;

        /// <summary>Whether its last step ended on ground.</summary>
        public bool HasLanded { get; private set; }

        /// <summary>The speed along x of what it stands on.</summary>
        public float GroundSpeed => HasLanded ? ground.Velocity.x : 0;

        public void Reset() => (Speed, HasLanded) = (0, false);

        public bool IsGrounded(Vector2 position, Vector2 velocity)
        {
            Measure();
            float lift = box.Half.y / 2;
            return Sweep(position, lift, 0, -lift - LiftOnGround, out Surface below)
                && velocity.y - below.Velocity.y <= SteepestRise * Mathf.Abs(velocity.x) + 0.1f;
        }

        /// <summary>What becomes of a step of <paramref name="along"/> metres along x.</summary>
        public Vector2 Step(Vector2 from, float along, float dt)
        {
            Measure();
            bool wasOnGround = HasLanded && Speed <= 0;
            float lift = wasOnGround
                ? Mathf.Min(box.Half.y, LiftOnGround + SteepestRise * Mathf.Abs(along))
                : LiftInAir;
            if (along != 0 && IsBlocked(from, lift, along, 0, out float room))
                along = Mathf.Sign(along) * room;
            var at = new Vector2(from.x + along, from.y);
            Speed -= box.Gravity * dt;
            float rise = Speed * dt;
            HasLanded =
                Speed <= 0
                && Sweep(at, lift, 0, -lift - Mathf.Max(-rise, wasOnGround ? lift : 0), out ground);
            if (HasLanded)
            {
                (Speed, rise) = (0, ground.Distance > 0 ? lift - ground.Distance : 0);
                // Once its head was in a ceiling, no wall would stop it.
                if (rise > LeastRise && IsBlocked(at, lift, 0, rise + Gap, out _))
                    return default;
                // Rounding must not keep a body that stands from being still.
                if (along == 0 && Mathf.Abs(rise) < LeastRise / 10)
                    return default;
            }
            else if (Speed > 0 && IsBlocked(at, lift, 0, rise, out room))
                (Speed, rise) = (0, room);
            return new Vector2(along, rise);
        }

        void Measure()
        {
            int step = npc.Session.FixedSteps;
            if (measuredAtFlip != npc.Facing.Flips || step - measuredInStep >= StepsBetweenMeasures)
                (box, measuredAtFlip, measuredInStep) = (npc.Physics.Measure(npc), npc.Facing.Flips, step);
        }

        /// <summary>What it starts inside does not block it, so that it can walk out.</summary>
        bool IsBlocked(Vector2 pivot, float lift, float x, float y, out float room)
        {
            bool meets = Sweep(pivot, lift, x, y, out Surface surface);
            room = Mathf.Max(0, surface.Distance - Gap);
            return meets && surface.Distance > 0;
        }

        /// <summary>Casts the body's box without its lowest <paramref name="lift"/> metres.</summary>
        bool Sweep(Vector2 pivot, float lift, float x, float y, out Surface surface)
        {
            var half = new Vector2(Mathf.Max(0, box.Half.x - SideMargin), box.Half.y - lift / 2);
            var sweep = new BoxSweep(
                pivot + box.Offset + Vector2.up * (lift / 2),
                half,
                new Vector2(x, y),
                ~0
            );
            return npc.Physics.Sweep(npc, sweep, mayBeBuried: false, out surface);
        }
    }
}
