using System;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEditor;

namespace PuerFsm.Editor
{
    /// <summary>The editor's own <c>puerfsm dev</c>. It runs through domain reloads, and logs to the console.</summary>
    static class Watcher
    {
        const string ResumeTokenKey = "PuerFsm.Watcher";
        const string FailingKey = "PuerFsm.WatcherFailing";
        const double PollSeconds = 0.1;

        static ToolRun run;
        static double nextPollAt;

        public static bool IsRunning => run != null;

        public static void Start(Workspace workspace, string node)
        {
            // Any free port, since another project's editor may have the usual one.
            SetRun(run ?? ToolRun.Start(workspace, node, "dev --port 0"));
        }

        public static void Stop()
        {
            run?.Stop();
            SetRun(null);
            SessionState.SetBool(FailingKey, false);
        }

        [InitializeOnLoadMethod]
        static void Install()
        {
            string resumeToken = SessionState.GetString(ResumeTokenKey, "");
            run = resumeToken == "" ? null : ToolRun.Resume(Workspace.Find(), resumeToken);
            nextPollAt = 0;
            EditorApplication.update += Poll;
            EditorApplication.playModeStateChanged += WarnIfLastBuildFailed;
            EditorApplication.quitting += Stop;
        }

        static void Poll()
        {
            if (run == null || EditorApplication.timeSinceStartup < nextPollAt)
                return;
            nextPollAt = EditorApplication.timeSinceStartup + PollSeconds;
            // Checked before reading, so that its last messages are not missed.
            bool ended = run.HasEnded;
            var messages = run.Read();
            if (messages.Count > 0)
                SetRun(run);
            foreach (var message in messages)
                HandleMessage(message);
            if (!ended)
                return;
            Stop();
            ConsoleLog.Log(
                LogLevel.Warning,
                "The watcher has ended, so edits are not built. Choose Tools > PuerFsm > Start Watcher."
            );
        }

        static void HandleMessage(ToolMessage message)
        {
            message.Log();
            bool failed = message.Text.StartsWith("Not built.", StringComparison.Ordinal);
            if (failed || message.Text.StartsWith("Built ", StringComparison.Ordinal))
                SessionState.SetBool(FailingKey, failed);
        }

        // Clear On Play has just taken the error out of the console.
        static void WarnIfLastBuildFailed(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredPlayMode && SessionState.GetBool(FailingKey, false))
                ConsoleLog.Log(LogLevel.Warning, "The last edit did not build, so the NPCs run older code.");
        }

        static void SetRun(ToolRun next)
        {
            run = next;
            SessionState.SetString(ResumeTokenKey, next?.ResumeToken ?? "");
        }
    }
}
