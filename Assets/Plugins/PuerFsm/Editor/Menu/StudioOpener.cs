using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>
    /// Opens the studio in the browser once it answers, which takes a moment after the watcher starts.
    /// </summary>
    static class StudioOpener
    {
        const double TimeoutSeconds = 30;

        static double giveUpAt;

        public static void OpenWhenReady()
        {
            giveUpAt = EditorApplication.timeSinceStartup + TimeoutSeconds;
            EditorApplication.update -= Poll;
            EditorApplication.update += Poll;
            Poll();
        }

        static void Poll()
        {
            string url = StudioLink.Url;
            if (url == null && Watcher.IsRunning && EditorApplication.timeSinceStartup < giveUpAt)
                return;
            EditorApplication.update -= Poll;
            if (url != null)
                Application.OpenURL(url);
            else if (Watcher.IsRunning)
                ConsoleLog.Log(
                    LogLevel.Warning,
                    $"The studio was not found. It needs one {Bundle.DefaultFileName}, in a Resources folder: "
                        + "fix any error that the watcher reports, and try again."
                );
        }
    }
}
