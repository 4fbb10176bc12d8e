#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using UnityStandIn;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    /// <summary>A copy of one object's fields. Edits reach the object, undo and its overrides only when applied.</summary>
    public sealed class SerializedObject : IDisposable
    {
        internal readonly Object Target;
        internal readonly Dictionary<string, object> Leaves;
        Dictionary<string, object> applied;

        public SerializedObject(Object obj)
        {
            (Target, Leaves) = (obj, Properties.Read(obj));
            applied = new Dictionary<string, object>(Leaves);
        }

        public SerializedProperty FindProperty(string propertyPath) =>
            Leaves.Keys.Any(leaf => Properties.IsUnder(leaf, propertyPath))
                ? new SerializedProperty(this, propertyPath)
                : null;

        public bool ApplyModifiedProperties()
        {
            var changed = Leaves
                .Where(leaf => !applied.TryGetValue(leaf.Key, out object old) || !Equals(old, leaf.Value))
                .ToArray();
            if (changed.Length == 0)
                return false;
            applied = new Dictionary<string, object>(Leaves);
            Undo.RecordObject(Target, "Modified Properties");
            Prefabs.Change(Target, changed);
            return true;
        }

        public void Dispose() => Leaves.Clear();
    }

    public sealed class SerializedProperty
    {
        internal readonly SerializedObject Owner;
        internal readonly string Path;

        internal SerializedProperty(SerializedObject owner, string path) => (Owner, Path) = (owner, path);

        public SerializedObject serializedObject => Owner;

        public string propertyPath => Path;

        public string stringValue
        {
            get => (string)Owner.Leaves[Path];
            set => Owner.Leaves[Path] = value;
        }

        public int intValue => Convert.ToInt32(Owner.Leaves[Path]);

        public UnityEngine.Vector3 vector3Value =>
            new UnityEngine.Vector3(
                (float)Owner.Leaves[Path + ".x"],
                (float)Owner.Leaves[Path + ".y"],
                (float)Owner.Leaves[Path + ".z"]
            );

        public Object objectReferenceValue
        {
            get => (Object)Owner.Leaves[Path];
            set => Owner.Leaves[Path] = value;
        }

        public int arraySize
        {
            get => Owner.Leaves.GetValueOrDefault(Path + Properties.Size) as int? ?? 0;
            set => Properties.Resize(Owner.Leaves, Path, value);
        }

        /// <summary>Whether it, or anything in it, is overridden.</summary>
        public bool prefabOverride => Prefabs.OverridesUnder(Owner.Target, Path).Any();

        public SerializedProperty GetArrayElementAtIndex(int index) =>
            index < arraySize ? new SerializedProperty(Owner, Properties.ElementOf(Path, index)) : null;

        public SerializedProperty FindPropertyRelative(string relativePropertyPath) =>
            new SerializedProperty(Owner, $"{Path}.{relativePropertyPath}");
    }

    public static class Undo
    {
        static readonly Stack<Action> group = new Stack<Action>();

        /// <summary>Only the latest group can be undone.</summary>
        public static void IncrementCurrentGroup() => group.Clear();

        public static void RecordObject(Object objectToUndo, string name) =>
            group.Push(Prefabs.Keep(objectToUndo));

        public static UnityEngine.Component AddComponent(UnityEngine.GameObject gameObject, Type type)
        {
            var added = gameObject.AddComponent(type);
            group.Push(() => Object.DestroyImmediate(added));
            return added;
        }

        public static void PerformUndo()
        {
            while (group.Count > 0)
                group.Pop()();
        }
    }
}
#endif
