using System;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>Reads and writes the direction that a 2D object's art shows, as its <see cref="NpcFacing2D"/> says.</summary>
    sealed class Art2D
    {
        /// <summary>A direction with less x than this is straight up or down, and changes no flip.</summary>
        const float LeastSideways = 0.05f;

        /// <summary>Null if the object has none.</summary>
        public readonly NpcFacing2D Settings;

        /// <summary>Never Auto.</summary>
        public readonly NpcFacingMode Mode;

        /// <summary>What is rotated or flipped.</summary>
        public readonly Transform Transform;
        readonly Vector2 drawnAs;
        readonly SpriteRenderer sprite;
        readonly Animator animator;
        readonly int? xParameter;
        readonly int? yParameter;

        /// <param name="isTopDown">Whether Auto may rotate it.</param>
        /// <param name="isFreeToRotate">Whether physics may rotate it.</param>
        public Art2D(GameObject target, bool isTopDown = false, bool isFreeToRotate = false)
        {
            (Settings, Transform, drawnAs) = SettingsOf(target.transform);
            sprite = Transform.GetComponentInChildren<SpriteRenderer>();
            animator = target.GetComponentInChildren<Animator>();
            if (IsAnimating)
            {
                AnimatorControllerParameter[] all = animator.parameters;
                xParameter = FindFloat(all, XName);
                yParameter = FindFloat(all, Settings is null ? NpcFacing2D.DefaultY : Settings.YParameter);
            }
            Mode =
                Settings is object && Settings.Mode != NpcFacingMode.Auto ? Settings.Mode
                : xParameter != null ? NpcFacingMode.Animator
                : isTopDown && (isFreeToRotate || drawnAs.y > 0) ? NpcFacingMode.Rotate
                : NpcFacingMode.FlipScale;
        }

        /// <summary>What its mode needs and it lacks, or null.</summary>
        public string Lack =>
            Mode == NpcFacingMode.Animator && xParameter == null
                ? $"an Animator with the float parameter \"{XName}\""
            : Mode == NpcFacingMode.FlipSprite && sprite == null ? "a SpriteRenderer"
            : null;

        /// <summary>What the game has set in place of the art's direction, or zero.</summary>
        public Vector2 Given => Settings is null ? default : Settings.Given;

        string XName => Settings is null ? NpcFacing2D.DefaultX : Settings.XParameter;

        bool IsAnimating =>
            animator != null && animator.isActiveAndEnabled && animator.runtimeAnimatorController != null;

        /// <summary>The way that an object or a slot faces by its rotation and flips. It makes no garbage.</summary>
        public static Vector3 DirectionOf(Transform target)
        {
            var (_, art, drawnAs) = SettingsOf(target);
            art.TryGetComponent(out SpriteRenderer sprite);
            return Drawn(art, drawnAs, sprite);
        }

        /// <summary>The direction that it shows now, of length 1.</summary>
        public Vector2 Read()
        {
            Vector2 direction = Given;
            if (direction == Vector2.zero && Mode == NpcFacingMode.Animator && IsAnimating)
                direction = new Vector2(GetFloat(xParameter), GetFloat(yParameter)).normalized;
            return direction != Vector2.zero ? direction : Drawn(Transform, drawnAs, sprite);
        }

        /// <summary>Shows a direction of length 1, as nearly as its mode can.</summary>
        public void Show(Vector2 direction)
        {
            if (Transform == null || Mode == NpcFacingMode.None)
                return;
            if (Mode == NpcFacingMode.Animator)
            {
                SetFloat(xParameter, direction.x);
                SetFloat(yParameter, direction.y);
                return;
            }
            Vector2 drawn = Drawn(Transform, drawnAs, sprite);
            if (Mode == NpcFacingMode.Rotate)
                Transform.rotation =
                    Quaternion.AngleAxis(Spaces.AngleOf(direction) - Spaces.AngleOf(drawn), Vector3.forward)
                    * Transform.rotation;
            else if (Mathf.Abs(direction.x) >= LeastSideways && direction.x * drawn.x < 0)
                Flip();
        }

        static (NpcFacing2D settings, Transform art, Vector2 drawnAs) SettingsOf(Transform target)
        {
            if (!target.TryGetComponent(out NpcFacing2D settings))
                return (null, target, Vector2.right);
            Vector2 drawnAs = settings.ArtFaces switch
            {
                NpcArtDirection.Up => Vector2.up,
                NpcArtDirection.Left => Vector2.left,
                NpcArtDirection.Down => Vector2.down,
                _ => Vector2.right,
            };
            return (settings, settings.Art != null ? settings.Art : target, drawnAs);
        }

        // Every rotation and flip counts, whatever the mode, so a level may turn an NPC round in any of those ways.
        static Vector2 Drawn(Transform art, Vector2 drawnAs, SpriteRenderer sprite)
        {
            if (sprite != null && sprite.flipX)
                drawnAs.x = -drawnAs.x;
            Vector2 direction = art != null ? ((Vector2)art.TransformVector(drawnAs)).normalized : default;
            return direction != Vector2.zero ? direction : drawnAs;
        }

        static int? FindFloat(AnimatorControllerParameter[] all, string name) =>
            Array
                .Find(all, each => each.name == name && each.type == AnimatorControllerParameterType.Float)
                ?.nameHash;

        void Flip()
        {
            if (Mode == NpcFacingMode.FlipScale)
                Transform.localScale = Vector3.Scale(Transform.localScale, new Vector3(-1, 1, 1));
            else if (Mode == NpcFacingMode.FlipRotation)
                Transform.localRotation *= new Quaternion(0, 1, 0, 0);
            else if (sprite != null)
                sprite.flipX = !sprite.flipX;
        }

        float GetFloat(int? parameter) => parameter is int id ? animator.GetFloat(id) : 0;

        void SetFloat(int? parameter, float value)
        {
            if (parameter is int id && IsAnimating)
                animator.SetFloat(id, value);
        }
    }
}
