using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;

namespace PuerFsm.Editor
{
    /// <summary>
    /// A running puerfsm command. It has no pipe or thread, which a domain reload would break: it appends its
    /// messages to a file, and ends by itself once that file or this editor is gone.
    /// </summary>
    sealed class ToolRun
    {
        const int StopMilliseconds = 4000;

        /// <summary>Null if it had ended before <see cref="Resume"/>.</summary>
        readonly Process process;
        readonly Workspace workspace;
        readonly string log;
        long bytesRead;

        ToolRun(Workspace workspace, Process process, string log, long bytesRead) =>
            (this.workspace, this.process, this.log, this.bytesRead) = (workspace, process, log, bytesRead);

        public bool HasEnded => process == null || process.HasExited;

        /// <summary>Known only in the domain that started it.</summary>
        public bool HasSucceeded => process.ExitCode == 0;

        /// <summary>What <see cref="Resume"/> takes after a domain reload.</summary>
        public string ResumeToken => $"{process?.Id ?? 0}\n{bytesRead}\n{log}";

        /// <param name="arguments">Words that need no quoting.</param>
        public static ToolRun Start(Workspace workspace, string node, string arguments)
        {
            string temp = Directory.CreateDirectory(Path.Combine(Workspace.ProjectRoot, "Temp")).FullName;
            string log = Path.Combine(temp, $"puerfsm-{Guid.NewGuid():N}.log");
            File.WriteAllText(log, "");
            var start = new ProcessStartInfo(node, $"{workspace.Command} {arguments}")
            {
                WorkingDirectory = workspace.Folder,
                UseShellExecute = false,
                CreateNoWindow = true,
            };
            using var editor = Process.GetCurrentProcess();
            start.EnvironmentVariables["PUERFSM_EDITOR"] = editor.Id.ToString();
            start.EnvironmentVariables["PUERFSM_LOG"] = log;
            return new ToolRun(workspace, Process.Start(start), log, 0);
        }

        public static ToolRun Resume(Workspace workspace, string resumeToken)
        {
            string[] parts = resumeToken.Split(new[] { '\n' }, 3);
            return new ToolRun(workspace, Running(int.Parse(parts[0])), parts[2], long.Parse(parts[1]));
        }

        /// <summary>The whole messages that have come since the last call.</summary>
        public IReadOnlyList<ToolMessage> Read()
        {
            using var fresh = new MemoryStream();
            try
            {
                using var file = File.Open(
                    log,
                    FileMode.Open,
                    FileAccess.Read,
                    FileShare.ReadWrite | FileShare.Delete
                );
                file.Position = bytesRead;
                file.CopyTo(fresh);
            }
            catch (Exception error) when (BundleFile.IsUnreadable(error))
            {
                return Array.Empty<ToolMessage>();
            }
            byte[] bytes = fresh.ToArray();
            int whole = Array.LastIndexOf(bytes, (byte)0) + 1;
            bytesRead += whole;
            return Encoding
                .UTF8.GetString(bytes, 0, whole)
                .Split('\0')
                .Where(text => !string.IsNullOrWhiteSpace(text))
                .Select(text => new ToolMessage(text, workspace?.Folder ?? ""))
                .ToArray();
        }

        /// <summary>Asks it to end, which lets it close its own children, and waits.</summary>
        public void Stop()
        {
            try
            {
                File.Delete(log);
            }
            catch (Exception error) when (BundleFile.IsUnreadable(error))
            {
                // The command will not see the request to stop, and so is killed below.
            }
            for (
                var clock = Stopwatch.StartNew();
                clock.ElapsedMilliseconds < StopMilliseconds && !HasEnded;

            )
                Thread.Sleep(10);
            try
            {
                if (!HasEnded)
                    process.Kill();
            }
            catch (Exception error) when (error is InvalidOperationException || error is Win32Exception)
            {
                // It has just ended.
            }
        }

        static Process Running(int id)
        {
            try
            {
                return id > 0 ? Process.GetProcessById(id) : null;
            }
            catch (ArgumentException)
            {
                return null;
            }
        }
    }
}
