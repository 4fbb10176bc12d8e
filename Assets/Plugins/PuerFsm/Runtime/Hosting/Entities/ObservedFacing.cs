using PuerFsm.Bodies;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The way that a 2D object faces which is no running NPC, such as the player.</summary>
    sealed class ObservedFacing
    {
        /// <summary>In m/s.</summary>
        const float LeastSpeed = 0.1f;

        readonly Art2D art;

        /// <summary>False once its art is known to show more than left and right.</summary>
        bool showsOnlySides;
        Vector2 lastWay;

        public ObservedFacing(GameObject target)
        {
            art = new Art2D(target);
            showsOnlySides = art.Mode != NpcFacingMode.Animator && art.Mode != NpcFacingMode.Rotate;
        }

        /// <summary>Seen from above, an object whose art does not say more faces the way that it last moved.</summary>
        public Quaternion Read(Vector2 velocity, bool isTopDown)
        {
            Vector2 direction = art.Read();
            showsOnlySides &= art.Given == Vector2.zero && Mathf.Abs(direction.y) < 0.01f;
            if (velocity.sqrMagnitude > LeastSpeed * LeastSpeed)
                lastWay = velocity;
            return SpaceKind.TopDown.Facing(
                isTopDown && showsOnlySides && lastWay != Vector2.zero ? lastWay : direction
            );
        }
    }
}
