using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Hosting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace PuerFsm.Editor.Export
{
    /// <summary>Every object of the open scenes, active or not, with its path. The roots of all scenes are siblings.</summary>
    sealed class Hierarchy
    {
        readonly Dictionary<Transform, string> paths = new Dictionary<Transform, string>();

        public Hierarchy() =>
            Add(
                OpenScenes.SelectMany(scene => scene.GetRootGameObjects()).Select(root => root.transform),
                ""
            );

        /// <summary>By name, so that the order in which they were opened changes nothing.</summary>
        public static IEnumerable<Scene> OpenScenes =>
            Enumerable
                .Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Where(scene => scene.isLoaded)
                .OrderBy(scene => scene.name, StringComparer.Ordinal);

        /// <summary>Each parent comes before its children.</summary>
        public List<Transform> All { get; } = new List<Transform>();

        /// <summary>Null for an object that is in no open scene, such as a prefab.</summary>
        public string PathOf(Transform target) => paths.TryGetValue(target, out string path) ? path : null;

        /// <summary>A script that is missing is null among an object's components, and is left out.</summary>
        public IEnumerable<T> Components<T>()
            where T : Component =>
            All.SelectMany(each => each.GetComponents<T>()).Where(each => each != null);

        void Add(IEnumerable<Transform> children, string prefix)
        {
            Transform[] siblings = children.ToArray();
            var names = new SiblingNames(siblings, null);
            foreach (Transform child in siblings)
            {
                All.Add(child);
                paths[child] = prefix + names.SegmentOf(child);
                if (child.childCount > 0)
                    Add(child.Cast<Transform>(), paths[child] + "/");
            }
        }
    }
}
