using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>What an NPC's space means for a vector. ts-src/npc/space has the same for scripts.</summary>
    static class Spaces
    {
        const float RootOfHalf = 0.70710678f;

        public static Vector3 Up(this SpaceKind space) =>
            space == SpaceKind.TopDown ? Vector3.back : Vector3.up;

        /// <summary>Without its z in 2D, where that is only a sorting depth.</summary>
        public static Vector3 DropDepth(this SpaceKind space, Vector3 vector)
        {
            if (space != SpaceKind.ThreeD)
                vector.z = 0;
            return vector;
        }

        /// <summary>The part that is along the ground.</summary>
        public static Vector3 Flatten(this SpaceKind space, Vector3 vector)
        {
            if (space != SpaceKind.TopDown)
                vector.y = 0;
            return space.DropDepth(vector);
        }

        /// <summary>In 2D, the rotation whose +Z is this direction and whose +Y is up. Side view has only left and right.</summary>
        public static Quaternion Facing(this SpaceKind space, Vector2 direction)
        {
            if (space == SpaceKind.SideView)
                return new Quaternion(0, direction.x < 0 ? -RootOfHalf : RootOfHalf, 0, RootOfHalf);
            float half = Mathf.Atan2(direction.x, direction.y) / 2,
                sine = Mathf.Sin(half) * RootOfHalf,
                cosine = Mathf.Cos(half) * RootOfHalf;
            return new Quaternion(-cosine, sine, -sine, cosine);
        }

        /// <summary>In degrees from +X toward +Y, as Unity counts a turn about Z.</summary>
        public static float AngleOf(Vector2 direction) =>
            Mathf.Atan2(direction.y, direction.x) * Mathf.Rad2Deg;

        public static Vector2 DirectionAt(float degrees) =>
            new Vector2(Mathf.Cos(degrees * Mathf.Deg2Rad), Mathf.Sin(degrees * Mathf.Deg2Rad));
    }
}
