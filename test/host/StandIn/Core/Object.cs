using System;
using UnityStandIn;

namespace UnityEngine
{
    public class Object
    {
        static int lastId;
        internal readonly int id = ++lastId;
        internal bool destroyed;
        internal string label = "";

        public virtual string name
        {
            get => new string(Native(label).AsSpan());
            set => label = Native(value);
        }
        public HideFlags hideFlags { get; set; }

        public static void Destroy(Object obj) => Destroy(obj, 0);

        public static void Destroy(Object obj, float t)
        {
            EngineCalls.Count++;
            if (obj != null)
                Lifetime.DestroyLater(obj, t);
        }

        public static void DestroyImmediate(Object obj)
        {
            EngineCalls.Count++;
            if (obj != null)
                obj.DestroyNow();
        }

        public static void DontDestroyOnLoad(Object target)
        {
            var go = target.Native(target as GameObject ?? (target as Component)?.owner);
            if (go?.pose.above != null)
                Log.Write(LogType.Warning, "DontDestroyOnLoad only works for root GameObjects.", target);
            else if (go != null)
                go.persistent = true;
        }

        public static T Instantiate<T>(T original)
            where T : Object => Cloner.Clone(original, null, null);

        public static T Instantiate<T>(T original, Transform parent)
            where T : Object => Cloner.Clone(original, parent, null);

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation)
            where T : Object => Cloner.Clone(original, null, (position, rotation));

        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent)
            where T : Object => Cloner.Clone(original, parent, (position, rotation));

        public static implicit operator bool(Object exists) => !IsNull(exists);

        public static bool operator ==(Object x, Object y) =>
            x is null ? IsNull(y)
            : y is null ? x.destroyed
            : ReferenceEquals(x, y);

        public static bool operator !=(Object x, Object y) => !(x == y);

        public override bool Equals(object other) => other is null ? destroyed : ReferenceEquals(this, other);

        public override int GetHashCode() => id;

        public override string ToString() => destroyed ? "null" : $"{name} ({GetType().FullName})";

        static bool IsNull(Object obj) => obj is null || obj.destroyed;

        internal virtual void DestroyNow() => destroyed = true;

        /// <summary>Marks a member that is native in Unity: it counts, and fails once the object is destroyed.</summary>
        internal void Native()
        {
            EngineCalls.Count++;
            if (destroyed)
                ThrowMissing();
        }

        internal T Native<T>(T value)
        {
            Native();
            return value;
        }

        void ThrowMissing() =>
            throw new MissingReferenceException(
                $"The {GetType().Name} has been destroyed, but is still being used."
            );
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>()
            where T : ScriptableObject => EngineCalls.Counted((T)Activator.CreateInstance(typeof(T), true));
    }

    [Flags]
    public enum HideFlags
    {
        None = 0,
        HideInHierarchy = 1,
        HideInInspector = 2,
        DontSaveInEditor = 4,
        NotEditable = 8,
        DontSaveInBuild = 16,
        DontUnloadUnusedAsset = 32,
        DontSave = 52,
        HideAndDontSave = 61,
    }

    public class UnityException : SystemException
    {
        public UnityException(string message)
            : base(message) { }
    }

    public class MissingReferenceException : SystemException
    {
        public MissingReferenceException(string message)
            : base(message) { }
    }
}
