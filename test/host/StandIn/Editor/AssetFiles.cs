#if UNITY_EDITOR
using System.IO;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace UnityEditor
{
    public enum ImportAssetOptions
    {
        Default = 0,
        ForceUpdate = 1,
    }

    public static partial class AssetDatabase
    {
        /// <summary>Takes every file for text.</summary>
        public static void ImportAsset(string path, ImportAssetOptions options = ImportAssetOptions.Default)
        {
            if (LoadAssetAtPath<Object>(path) is Object old)
                Project.AssetPaths.Remove(old);
            var asset = new TextAsset(File.ReadAllText(FileUtil.GetPhysicalPath(path)));
            Project.AssetPaths[asset] = path;
            if (Path.GetFileName(Path.GetDirectoryName(path)) == "Resources")
                Project.Resources[Path.GetFileNameWithoutExtension(path)] = asset;
        }

        public static T LoadAssetAtPath<T>(string assetPath)
            where T : Object => Project.AssetPaths.FirstOrDefault(pair => pair.Value == assetPath).Key as T;

        /// <summary>A scene depends on the assets in the folder of its name, where a bake puts them.</summary>
        public static string[] GetDependencies(string pathName, bool recursive) =>
            Project
                .AssetPaths.Values.Where(path => path.StartsWith(Path.ChangeExtension(pathName, null) + "/"))
                .ToArray();

        public static void CreateAsset(Object asset, string path)
        {
            File.WriteAllText(FileUtil.GetPhysicalPath(path), "");
            Project.AssetPaths[asset] = path;
        }

        public static void CreateFolder(string parentFolder, string newFolderName) =>
            Directory.CreateDirectory(FileUtil.GetPhysicalPath($"{parentFolder}/{newFolderName}"));

        /// <summary>For folders only.</summary>
        public static string GenerateUniqueAssetPath(string path) =>
            Enumerable
                .Range(0, int.MaxValue)
                .Select(number => number == 0 ? path : $"{path} {number}")
                .First(each => !Directory.Exists(FileUtil.GetPhysicalPath(each)));
    }

    public static class FileUtil
    {
        public static string GetLogicalPath(string path) => path;

        public static string GetPhysicalPath(string path) =>
            Path.Combine(Path.GetDirectoryName(Project.DataPath), path);
    }
}

namespace UnityEditor.Compilation
{
    public static class CompilationPipeline
    {
        public static string GetAssemblyDefinitionFilePathFromAssemblyName(string assemblyName) =>
            Directory
                .GetFiles(Project.PackagePath, assemblyName + ".asmdef", SearchOption.AllDirectories)
                .SingleOrDefault();
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup
    {
        EmptyScene,
        DefaultGameObjects,
    }

    public enum NewSceneMode
    {
        Single,
    }

    public static partial class EditorSceneManager
    {
        /// <summary>The open scene always has changes.</summary>
        public static bool SaveCurrentModifiedScenesIfUserWantsTo() =>
            EditorUtility.DisplayDialog("", "Save the scene?", "Save", "Cancel");

        public static Scene NewScene(NewSceneSetup setup, NewSceneMode mode)
        {
            SceneManager.Replace("");
            if (setup == NewSceneSetup.DefaultGameObjects)
                new GameObject("Main Camera", typeof(Camera)).tag = "MainCamera";
            return SceneManager.GetActiveScene();
        }

        /// <summary>Writes an empty file.</summary>
        public static bool SaveScene(Scene scene, string dstScenePath)
        {
            File.WriteAllText(FileUtil.GetPhysicalPath(dstScenePath), "");
            return true;
        }
    }
}
#endif
