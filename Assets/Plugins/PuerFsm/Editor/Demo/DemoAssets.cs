#if PUERFSM_PHYSICS_3D
using System.IO;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace PuerFsm.Editor
{
    /// <summary>Saves the demo in a new folder, and opens it.</summary>
    static class DemoAssets
    {
        const string ReadyBundle = "Samples~/ReadyBundle/Resources/puerfsm-bundle.txt";

        /// <summary>Returns the scene's path, or null if the user chose to stay in the open one.</summary>
        /// <exception cref="IOException">The package lacks its samples, or the folder cannot be written.</exception>
        public static string Create()
        {
            string source = File.ReadAllText(PackageFiles.PathOf(ReadyBundle));
            if (!EditorSceneManager.SaveCurrentModifiedScenesIfUserWantsTo())
                return null;
            string folder = AssetDatabase.GenerateUniqueAssetPath("Assets/PuerFsm Demo");
            AssetDatabase.CreateFolder("Assets", Path.GetFileName(folder));
            // Outside Resources and under another name, so it is never mistaken for the project's bundle.
            string bundle = $"{folder}/demo-bundle.txt";
            File.WriteAllText(Path.Combine(Workspace.ProjectRoot, bundle), source);
            AssetDatabase.ImportAsset(bundle, ImportAssetOptions.ForceUpdate);

            // A new scene unloads the assets that nothing uses, so they are loaded after it.
            Scene scene = EditorSceneManager.NewScene(NewSceneSetup.DefaultGameObjects, NewSceneMode.Single);
            GameObject demo = DemoScene.Build(
                AssetDatabase.LoadAssetAtPath<TextAsset>(bundle),
                (shape, colour) => Paint(shape, colour, folder)
            );
            demo.SetActive(true);
            DemoScene.Aim(Camera.main.transform);
            string path = $"{folder}/Demo.unity";
            return EditorSceneManager.SaveScene(scene, path)
                ? path
                : throw new IOException($"Unity could not save {path}.");
        }

        // A primitive comes with the render pipeline's own material, and `color` is any shader's main colour.
        static void Paint(GameObject shape, Color colour, string folder)
        {
            var renderer = shape.GetComponent<Renderer>();
            var material = new Material(renderer.sharedMaterial) { color = colour };
            AssetDatabase.CreateAsset(material, $"{folder}/{shape.name}.mat");
            renderer.sharedMaterial = material;
        }
    }
}
#endif
