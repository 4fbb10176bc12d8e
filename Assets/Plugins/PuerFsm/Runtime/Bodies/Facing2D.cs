using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// The way that a 2D NPC faces. A flip cannot show every direction, so the direction is kept here, and is read from
    /// the art again only when something else has changed that.
    /// </summary>
    sealed class Facing2D
    {
        /// <summary>The square of the least change in the art's direction that is not rounding.</summary>
        const float LeastChange = 1e-8f;

        readonly Npc npc;
        readonly Art2D art;

        /// <summary>Null unless it is rotated through its Rigidbody2D, which would overwrite the Transform.</summary>
        readonly RigidbodyLink body;

        /// <summary>The angle at which the art points while the body's is 0.</summary>
        readonly float artAngle;

        /// <summary>The art's direction when it was last read. A turn of the body shows only after the next physics step.</summary>
        Vector2 shown;

        /// <param name="body">Null if there is none, or if an agent moves the Transform.</param>
        public Facing2D(Npc npc, RigidbodyLink body)
        {
            this.npc = npc;
            art = new Art2D(npc.GameObject, npc.Space == SpaceKind.TopDown, body?.IsFreeToRotate == true);
            if (art.Lack is string lack)
                npc.Session.ConsoleLog.ErrorOnce(
                    npc,
                    $"cannot show which way it faces, because its NPC Facing 2D needs {lack}."
                );
            if (art.Mode == NpcFacingMode.Rotate && art.Transform == npc.Transform && body != null)
            {
                this.body = body;
                artAngle =
                    Spaces.AngleOf(Art2D.DirectionOf(npc.Transform)) - Spaces.AngleOf(npc.Transform.up) + 90;
            }
            Take(shown = ReadArt());
            // An Animator starts with no direction at all.
            if (art.Mode == NpcFacingMode.Animator && art.Given == Vector2.zero)
                Show();
        }

        /// <summary>As the wire has it.</summary>
        public Quaternion Rotation { get; private set; }

        public Vector2 Direction { get; private set; }

        /// <summary>Counts up whenever the art may have been mirrored, with the colliders on it.</summary>
        public int Flips { get; private set; }

        bool HasBody => body != null && body.Component != null;

        public Quaternion Read()
        {
            if (art.Given != Vector2.zero)
            {
                Take(art.Given);
                art.Settings.Direction = Vector2.zero;
                Show();
            }
            else if (ReadArt() is var now && Differs(now, shown))
            {
                if (Differs(now, Direction))
                    Take(now);
                NoteShown(now);
            }
            return Rotation;
        }

        public void Turn(in Quaternion rotation)
        {
            Vector3 forward = rotation * Vector3.forward;
            if (((Vector2)forward).normalized == Vector2.zero)
                return;
            Take(forward);
            // The script compares this with what it asked for.
            if (npc.Space == SpaceKind.TopDown && Mathf.Abs(Quaternion.Dot(rotation, Rotation)) > 0.9999f)
                Rotation = rotation;
            Show();
        }

        /// <summary>Returns the facing after a turn of at most this many degrees toward a direction.</summary>
        public Quaternion Toward(Vector2 direction, float degrees)
        {
            float from = Spaces.AngleOf(Direction),
                turn = Mathf.DeltaAngle(from, Spaces.AngleOf(direction));
            return Mathf.Abs(turn) < 0.01f
                ? Rotation
                : npc.Space.Facing(Spaces.DirectionAt(from + Mathf.Clamp(turn, -degrees, degrees)));
        }

        /// <summary>Call it when the Transform has been moved, since its rotation then overwrites the body's too.</summary>
        public void ShowOnTransform()
        {
            if (HasBody)
                art.Show(Direction);
        }

        static bool Differs(Vector2 a, Vector2 b) => (a - b).sqrMagnitude > LeastChange;

        void Take(Vector2 direction)
        {
            Direction =
                npc.Space == SpaceKind.TopDown ? direction.normalized
                : direction.x < 0 ? Vector2.left
                : Vector2.right;
            Rotation = npc.Space.Facing(Direction);
        }

        Vector2 ReadArt() =>
            HasBody
                ? Spaces.DirectionAt(Spaces.AngleOf(body.Rotation * Vector3.right) + artAngle)
                : art.Read();

        void NoteShown(Vector2 now)
        {
            if (now.x * shown.x < 0)
                Flips++;
            shown = now;
        }

        void Show()
        {
            if (HasBody)
            {
                body.MoveRotation(
                    Quaternion.AngleAxis(Spaces.AngleOf(Direction) - artAngle, Vector3.forward)
                );
                return;
            }
            if (art.Mode == NpcFacingMode.Rotate && ReferenceEquals(art.Transform, npc.Transform))
                npc.BeginMove();
            art.Show(Direction);
            if (art.Mode == NpcFacingMode.FlipRotation)
                npc.SkipDrawingTurn();
            NoteShown(art.Read());
        }
    }
}
