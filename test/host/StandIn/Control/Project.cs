using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityStandIn
{
    /// <summary>What a Unity project would define: tags, layers and assets.</summary>
    public static class Project
    {
        /// <summary>What Resources.Load finds, by path.</summary>
        public static readonly Dictionary<string, Object> Resources = new Dictionary<string, Object>();

        /// <summary>What AssetDatabase.GetAssetPath returns.</summary>
        public static readonly Dictionary<Object, string> AssetPaths = new Dictionary<Object, string>();

        /// <summary>What Application.dataPath and persistentDataPath return.</summary>
        public static string DataPath,
            PersistentDataPath;

        /// <summary>The folder of the package whose assembly definitions the editor finds.</summary>
        public static string PackagePath;
        internal static string[] Layers;
        static HashSet<string> tags;

        static Project() => Reset();

        /// <summary>Adds tags to Unity's built-in ones, which include Player.</summary>
        public static void DefineTags(params string[] names) => tags.UnionWith(names);

        /// <summary>Names a layer, 0 to 31, and returns its number.</summary>
        public static int DefineLayer(int layer, string name)
        {
            Layers[layer] = name;
            return layer;
        }

        internal static string[] Tags => System.Linq.Enumerable.ToArray(tags);

        internal static bool HasTag(string tag) => tags.Contains(tag);

        internal static string Undefined(string tag) => $"Tag: {tag} is not defined.";

        internal static string RequireTag(string tag) =>
            HasTag(tag) ? tag : throw new UnityException(Undefined(tag));

        internal static void Reset()
        {
            Resources.Clear();
            AssetPaths.Clear();
            PersistentDataPath = Path.Combine(Path.GetTempPath(), "UnityStandIn", "Saves");
            DataPath = Path.Combine(Path.GetTempPath(), "UnityStandIn", "Assets");
            tags = new HashSet<string>
            {
                "Untagged",
                "Respawn",
                "Finish",
                "EditorOnly",
                "MainCamera",
                "Player",
                "GameController",
            };
            Layers = new[] { "Default", "TransparentFX", "Ignore Raycast", null, "Water", "UI" };
            Array.Resize(ref Layers, 32);
        }
    }
}
