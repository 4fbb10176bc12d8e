using System;
using System.IO;
using System.Linq;
using System.Text;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEditor;

namespace PuerFsm.Editor.Export
{
    /// <summary>Writes the open scenes to the workspace, for tests, scenarios and playtests.</summary>
    static class ExportMenu
    {
        const string Item = "Tools/PuerFsm/Export Scene";
        const string Folder = "scenes";

        [MenuItem(Item, false, 22)]
        static void ExportScene()
        {
            try
            {
                Workspace workspace = Workspace.Find() ?? throw new ExportException(Workspace.Missing);
                var export = new SceneExport();
                string file = $"{Folder}/{FileName()}.scene.json";
                WriteWhole(Path.Combine(workspace.Folder, file), export.Write());
                foreach (string note in export.Notes.Lines)
                    ConsoleLog.Log(LogLevel.Warning, $"In the exported scene, {note}");
                ConsoleLog.Log(
                    LogLevel.Info,
                    $"Exported {workspace.Name}/{file}. Load it with world.addScene({Json.Text(file)}, [your NPC types])."
                );
            }
            catch (Exception error) when (error is ExportException || BundleFile.IsUnreadable(error))
            {
                EditorUtility.DisplayDialog("puerfsm", $"The scene was not exported. {error.Message}", "OK");
            }
        }

        // In play, NPCs have left the places where they start.
        [MenuItem(Item, true)]
        static bool CanExportScene() => !EditorApplication.isPlayingOrWillChangePlaymode;

        static string FileName() =>
            string.Join(
                "+",
                Hierarchy.OpenScenes.Select(scene =>
                    string.IsNullOrEmpty(scene.name) ? "Untitled" : scene.name
                )
            );

        /// <summary>A watcher never sees half of the file, and a failure leaves the last export as it was.</summary>
        static void WriteWhole(string path, string text)
        {
            byte[] bytes = new UTF8Encoding(false).GetBytes(text);
            SceneLimits.Check(bytes.Length / 1e6, SceneLimits.Megabytes, "MB of data");
            bool exists = File.Exists(path);
            if (exists && File.ReadAllText(path).Replace("\r\n", "\n") == text)
                return;
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            string temporary = path + ".tmp";
            try
            {
                File.WriteAllBytes(temporary, bytes);
                if (exists)
                    File.Replace(temporary, path, null);
                else
                    File.Move(temporary, path);
            }
            finally
            {
                File.Delete(temporary);
            }
        }
    }
}
