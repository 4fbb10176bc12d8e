using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>An upright box in side view, and the way that it is cast. With no size, it is a ray.</summary>
    readonly struct BoxSweep
    {
        public readonly Vector2 Centre;
        public readonly Vector2 Half;
        public readonly Vector2 Way;
        public readonly int Layers;

        public BoxSweep(Vector2 centre, Vector2 half, Vector2 way, int layers) =>
            (Centre, Half, Way, Layers) = (centre, half, way, layers);
    }

    /// <summary>What a <see cref="BoxSweep"/> has met, as the wire describes it.</summary>
    struct Surface
    {
        public float Distance;
        public Vector2 Normal;
        public Vector2 Velocity;
        public bool IsOneWay;
    }

    /// <summary>The bounds of a 2D body about its pivot, and its gravity in m/s² downward.</summary>
    struct BodyBox
    {
        public Vector2 Offset;
        public Vector2 Half;
        public float Gravity;

        /// <summary>The layers on which characters stop it, which is none unless it is dynamic.</summary>
        public int CollidesWith;

        /// <summary>For a body without a collider.</summary>
        public static BodyBox Default =>
            new BodyBox { Offset = new Vector2(0, 0.45f), Half = new Vector2(0.3f, 0.45f) };
    }
}
