using System;
using PuerFsm.Bodies;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>How a 2D object shows the way that it faces.</summary>
    public enum NpcFacingMode
    {
        /// <summary>
        /// <see cref="Animator"/> if its Animator has the parameters. Otherwise <see cref="Rotate"/> for a top-down NPC
        /// whose art faces up, or whose dynamic Rigidbody2D is free to rotate. Otherwise <see cref="FlipScale"/>.
        /// </summary>
        Auto,

        /// <summary>It turns about Z.</summary>
        Rotate,

        /// <summary>It does not turn. Two float parameters of its Animator hold the direction.</summary>
        Animator,

        /// <summary>The x of its scale changes sign, which mirrors its children and colliders too.</summary>
        FlipScale,

        /// <summary>Its SpriteRenderer's Flip X changes, and nothing else.</summary>
        FlipSprite,

        /// <summary>It makes a half turn about Y.</summary>
        FlipRotation,

        /// <summary>Nothing changes. The game shows <see cref="NpcFacing2D.Direction"/> in its own way.</summary>
        None,
    }

    /// <summary>The way that a sprite faces as it was drawn.</summary>
    public enum NpcArtDirection
    {
        /// <summary>Toward +X.</summary>
        Right,

        /// <summary>Toward +Y.</summary>
        Up,

        /// <summary>Toward -X.</summary>
        Left,

        /// <summary>Toward -Y.</summary>
        Down,
    }

    /// <summary>
    /// Says how a 2D object shows its facing, where the default does not suit its art. An NPC reads the settings when
    /// it starts. On any other object, such as the player, it tells NPCs which way that faces.
    /// </summary>
    [AddComponentMenu("PuerFsm/NPC Facing 2D")]
    [DisallowMultipleComponent]
    public sealed class NpcFacing2D : MonoBehaviour
    {
        internal const string DefaultX = "FacingX";
        internal const string DefaultY = "FacingY";

        [Tooltip(
            "Auto uses the Animator if that has the parameters below. Otherwise a top-down NPC rotates if its art faces "
                + "up, or if its dynamic Rigidbody2D is free to. Any other flips its scale."
        )]
        [SerializeField]
        NpcFacingMode mode;

        [Tooltip("The way that the sprite faces before it is rotated or flipped.")]
        [SerializeField]
        NpcArtDirection artFaces;

        [Tooltip(
            "The child to rotate or flip, so that the rest stays as it is. Left empty, it is this object."
        )]
        [SerializeField]
        Transform art;

        [Tooltip("The Animator's float parameter for the direction's x, from -1 to 1.")]
        [SerializeField]
        string xParameter = DefaultX;

        [Tooltip("The Animator's float parameter for the direction's y. A side view needs none.")]
        [SerializeField]
        string yParameter = DefaultY;

        [NonSerialized]
        PerPlay<PlayState> play;

        /// <summary>How it shows the way that it faces.</summary>
        public NpcFacingMode Mode
        {
            get => mode;
            set => mode = value;
        }

        /// <summary>The way that the sprite faces before it is rotated or flipped.</summary>
        public NpcArtDirection ArtFaces
        {
            get => artFaces;
            set => artFaces = value;
        }

        /// <summary>The child to rotate or flip, or null for this object.</summary>
        public Transform Art
        {
            get => art;
            set => art = value;
        }

        /// <summary>The Animator's float parameter for the direction's x.</summary>
        public string XParameter
        {
            get => xParameter;
            set => xParameter = value;
        }

        /// <summary>The Animator's float parameter for the direction's y.</summary>
        public string YParameter
        {
            get => yParameter;
            set => yParameter = value;
        }

        /// <summary>
        /// The way that it faces, of length 1. Setting it turns an NPC at its next tick. For any other object, NPCs take
        /// the value that was set in place of what the art shows, until it is set to zero.
        /// </summary>
        public Vector2 Direction
        {
            get =>
                Given != Vector2.zero ? Given
                : TryGetComponent(out NpcBehaviour npc) && npc.Instance?.Facing is Facing2D facing
                    ? facing.Direction
                : (play.Value.Art ??= new Art2D(gameObject)).Read();
            set =>
                play.Value.Given = NpcValue.IsFinite(value)
                    ? value.normalized
                    : throw new ArgumentException("A direction cannot hold NaN or infinity.", nameof(value));
        }

        /// <summary>What the game has set, or zero.</summary>
        internal Vector2 Given => play.Value.Given;

        sealed class PlayState
        {
            public Vector2 Given;
            public Art2D Art;
        }
    }
}
