using System;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEditor;

namespace PuerFsm.Editor
{
    /// <summary>Tools > PuerFsm, and its dialogs. The V8 backend adds the debugger's item.</summary>
    static class ToolsMenu
    {
        const string Title = "puerfsm";
        const string Root = "Tools/PuerFsm/";
        const string Start = Root + "Start Watcher";
        const string Stop = Root + "Stop Watcher";
        const string Record = Root + "Save Recording";
        const string Demo = Root + "Create Demo Scene";

        [MenuItem(Start, false, 0)]
        static void StartWatcher()
        {
            Workspace workspace = Workspace.Find();
            if (StudioLink.Url != null)
                ShowDialog(
                    "\"puerfsm dev\" already runs for this project, in a terminal. One watcher is enough."
                );
            else if (workspace == null)
                ShowDialog(Workspace.Missing);
            else if (workspace.Command == null)
                ShowDialog(workspace.NotInstalled);
            else if ((NodeFinder.Find() ?? AskForNode()) is string node)
                Watcher.Start(workspace, node);
        }

        [MenuItem(Start, true)]
        static bool CanStartWatcher() => !Watcher.IsRunning;

        [MenuItem(Stop, false, 1)]
        static void StopWatcher()
        {
            Watcher.Stop();
            ConsoleLog.Log(LogLevel.Info, "The watcher is stopped.");
        }

        [MenuItem(Stop, true)]
        static bool CanStopWatcher() => Watcher.IsRunning;

        [MenuItem(Root + "Open Studio", false, 20)]
        static void OpenStudio()
        {
            if (StudioLink.Url == null && !Watcher.IsRunning)
                StartWatcher();
            StudioOpener.OpenWhenReady();
        }

        [MenuItem(Record, false, 21)]
        static void SaveRecording()
        {
            try
            {
                string path = NpcHost.SaveRecording();
                ConsoleLog.Log(
                    LogLevel.Info,
                    $"Saved the recording. Replay it with: npx puerfsm replay \"{path}\""
                );
                EditorUtility.RevealInFinder(path);
            }
            catch (Exception error)
                when (error is InvalidOperationException || BundleFile.IsUnreadable(error))
            {
                ShowDialog(error.Message);
            }
        }

        [MenuItem(Record, true)]
        static bool CanSaveRecording() => NpcHost.Current?.LoadedBundle != null;

#if PUERFSM_PHYSICS_3D
        [MenuItem(Demo, false, 40)]
        static void CreateDemoScene()
        {
            try
            {
                if (DemoAssets.Create() is string path)
                    ConsoleLog.Log(LogLevel.Info, $"Made {path}. Press Play.");
            }
            catch (Exception error) when (BundleFile.IsUnreadable(error))
            {
                ShowDialog($"The demo scene cannot be made. {error.Message}");
            }
        }

        [MenuItem(Demo, true)]
        static bool CanCreateDemoScene() => !EditorApplication.isPlayingOrWillChangePlaymode;
#endif

        static string AskForNode()
        {
            string question =
                $"{NodeFinder.Missing} Install it, or show where it is. In a terminal, "
                + "\"node -p process.execPath\" prints the path.";
            while (EditorUtility.DisplayDialog(Title, question, "Locate Node...", "Cancel"))
            {
                string node = EditorUtility.OpenFilePanel("Locate Node", "", "");
                if (NodeFinder.IsUsable(node))
                    return NodeFinder.Chosen = node;
            }
            return null;
        }

        static void ShowDialog(string message) => EditorUtility.DisplayDialog(Title, message, "OK");
    }
}
