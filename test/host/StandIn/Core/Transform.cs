using System.Collections;
using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine
{
    public class Transform : Component, IEnumerable
    {
        internal readonly List<Transform> children = new List<Transform>();
        internal Transform above;

        /// <summary>A script has moved it, and physics has not been told yet.</summary>
        internal bool unsynced,
            unsynced2D;

        [SerializeField]
        Vector3 offset;

        [SerializeField]
        Quaternion turn = Quaternion.identity;

        [SerializeField]
        Vector3 scale = Vector3.one;

        protected Transform() { }

        public Vector3 position
        {
            get => Native(Position);
            set
            {
                if (Accepts(value))
                    Position = value;
            }
        }
        public Quaternion rotation
        {
            get => Native(Rotation);
            set
            {
                if (Accepts(value * Vector3.one))
                    Rotation = value.normalized;
            }
        }
        public Vector3 localPosition
        {
            get => Native(offset);
            set
            {
                if (Accepts(value))
                    offset = value;
            }
        }
        public Quaternion localRotation
        {
            get => Native(turn);
            set
            {
                if (Accepts(value * Vector3.one))
                    turn = value.normalized;
            }
        }
        public Vector3 localScale
        {
            get => Native(scale);
            set
            {
                if (Accepts(value))
                    scale = value;
            }
        }
        public Vector3 lossyScale => Native(Scale);
        public Matrix4x4 localToWorldMatrix => Matrix4x4.TRS(position, rotation, lossyScale);
        public Vector3 eulerAngles
        {
            get => rotation.eulerAngles;
            set => rotation = Quaternion.Euler(value);
        }
        public Vector3 forward
        {
            get => rotation * Vector3.forward;
            set => rotation = Quaternion.LookRotation(value);
        }
        public Vector3 right => rotation * Vector3.right;
        public Vector3 up => rotation * Vector3.up;
        public Transform parent
        {
            get => Native(above);
            set => SetParent(value);
        }
        public Transform root => Native(Top);
        public int childCount => Native(children.Count);

        internal Transform Top => above is null ? this : above.Top;
        internal Vector3 Scale => above is null ? scale : Vector3.Scale(above.Scale, scale);
        internal Vector3 Position
        {
            get => above is null ? offset : above.ToWorld(offset);
            set => offset = above is null ? value : above.ToLocal(value);
        }
        internal Quaternion Rotation
        {
            get => above is null ? turn : above.Rotation * turn;
            set => turn = above is null ? value : above.Rotation.Conjugate * value;
        }

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation)
        {
            if (Accepts(rotation * position))
                (Position, Rotation) = (position, rotation.normalized);
        }

        public void GetPositionAndRotation(out Vector3 position, out Quaternion rotation) =>
            (position, rotation) = Native((Position, Rotation));

#if UNITY_2022_3_OR_NEWER
        public void SetLocalPositionAndRotation(Vector3 localPosition, Quaternion localRotation)
        {
            if (Accepts(localRotation * localPosition))
                (offset, turn) = (localPosition, localRotation.normalized);
        }

        public void GetLocalPositionAndRotation(out Vector3 localPosition, out Quaternion localRotation) =>
            (localPosition, localRotation) = Native((offset, turn));
#endif

        public Vector3 TransformVector(Vector3 vector) => Native(Rotation * Vector3.Scale(Scale, vector));

        public void LookAt(Vector3 worldPosition) => forward = worldPosition - Position;

        public void LookAt(Transform target) => LookAt(target.position);

        public Vector3 TransformPoint(Vector3 position) => Native(ToWorld(position));

        public Vector3 InverseTransformPoint(Vector3 position) => Native(ToLocal(position));

        public Vector3 TransformDirection(Vector3 direction) => rotation * direction;

        public Transform GetChild(int index) => Native(children)[index];

        public Transform Find(string n) => Native(children).Find(child => child.owner.label == n);

        public IEnumerator GetEnumerator() => Native(children).GetEnumerator();

        public bool IsChildOf(Transform parent)
        {
            var at = Native(this);
            while (at is object && at != parent)
                at = at.above;
            return at is object;
        }

        public void SetParent(Transform parent, bool worldPositionStays = true)
        {
            var (place, facing, size) = Native((Position, Rotation, Scale));
            above?.children.Remove(this);
            above = parent;
            above?.children.Add(this);
            if (worldPositionStays)
                (Position, Rotation, scale) = (
                    place,
                    facing,
                    above is null ? size : Divide(size, above.Scale)
                );
            MarkMoved();
            owner.RefreshActive();
            Collider.Reattach(owner);
            Collider2D.Reattach(owner);
        }

        internal Vector3 ToWorld(Vector3 point) => Position + Rotation * Vector3.Scale(Scale, point);

        internal Vector3 ToLocal(Vector3 point) => Divide(Rotation.Conjugate * (point - Position), Scale);

        static Vector3 Divide(Vector3 a, Vector3 b) => new Vector3(a.x / b.x, a.y / b.y, a.z / b.z);

        internal void MarkMoved()
        {
            if (!unsynced)
                Simulation.Moved.Add(this);
            unsynced = true;
            if (!Simulation2D.IsUsed || unsynced2D)
                return;
            Simulation2D.Moved.Add(this);
            unsynced2D = true;
        }

        bool Accepts(Vector3 value)
        {
            if (!Log.RequireFinite(Native(value), this))
                return false;
            MarkMoved();
            return true;
        }
    }
}
