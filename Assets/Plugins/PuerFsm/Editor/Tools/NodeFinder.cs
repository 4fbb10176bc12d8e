using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Linq;
using UnityEditor;

namespace PuerFsm.Editor
{
    /// <summary>Finds Node. Unity Hub starts the editor without the PATH that a terminal has.</summary>
    static class NodeFinder
    {
        public const string Missing = "Node 20.19 or later was not found.";

        const string ChosenKey = "PuerFsm.Node";
        const int AnswerMilliseconds = 10_000;
        static readonly Version MinVersion = new Version(20, 19);

        // Each begins with an environment variable or a root. A star is a folder for each version.
        static readonly string[] WindowsFolders =
        {
            "$NVM_SYMLINK",
            "$ProgramFiles/nodejs",
            "$ProgramFiles/Volta",
            "$APPDATA/fnm/aliases/default",
            "$LOCALAPPDATA/mise/installs/node/*",
            "$USERPROFILE/scoop/shims",
        };

        static readonly string[] UnixFolders =
        {
            "$HOME/.volta/bin",
            "$HOME/.nvm/versions/node/*/bin",
            "$HOME/.local/share/fnm/aliases/default/bin",
            "$HOME/Library/Application Support/fnm/aliases/default/bin",
            "$HOME/.local/share/mise/installs/node/*/bin",
            "$HOME/.asdf/installs/nodejs/*/bin",
            "$HOME/.nodenv/versions/*/bin",
            "/opt/homebrew/bin",
            "/usr/local/bin",
            "/opt/local/bin",
        };

        /// <summary>The user's own choice on this machine, which is tried first.</summary>
        public static string Chosen
        {
            get => EditorPrefs.GetString(ChosenKey, "");
            set => EditorPrefs.SetString(ChosenKey, value);
        }

        /// <summary>The first that runs and is new enough, or null.</summary>
        public static string Find() =>
            Candidates(Environment.GetEnvironmentVariable, windows: Path.DirectorySeparatorChar == '\\')
                .Prepend(Chosen)
                .FirstOrDefault(IsUsable);

        /// <summary>Where Node may be, best first.</summary>
        public static IEnumerable<string> Candidates(Func<string, string> variable, bool windows) =>
            (variable("PATH") ?? "")
                .Split(windows ? ';' : ':')
                .Select(folder => folder.Trim('"'))
                .Concat(
                    (windows ? WindowsFolders : UnixFolders).SelectMany(pattern => Expand(pattern, variable))
                )
                .Where(folder => Directory.Exists(folder) && Path.IsPathRooted(folder))
                .Select(folder => Path.GetFullPath(Path.Combine(folder, windows ? "node.exe" : "node")));

        public static bool IsUsable(string node)
        {
            if (!File.Exists(node))
                return false;
            var start = new ProcessStartInfo(node, "--version")
            {
                UseShellExecute = false,
                CreateNoWindow = true,
                RedirectStandardOutput = true,
            };
            try
            {
                using var process = Process.Start(start);
                if (process.WaitForExit(AnswerMilliseconds))
                    return VersionOf(process.StandardOutput.ReadLine() ?? "") >= MinVersion;
                process.Kill();
            }
            catch (Win32Exception)
            {
                // It is no program, or one for another processor.
            }
            return false;
        }

        static IEnumerable<string> Expand(string pattern, Func<string, string> variable)
        {
            string[] halves = pattern.Split('*');
            if (pattern[0] == '$')
            {
                string name = pattern.Split('/')[0];
                string value = variable(name.Substring(1));
                if (string.IsNullOrEmpty(value))
                    return Array.Empty<string>();
                halves[0] = value + halves[0].Substring(name.Length);
            }
            if (halves.Length == 1 || !Directory.Exists(halves[0]))
                return halves.Take(1);
            return Directory
                .GetDirectories(halves[0])
                .OrderByDescending(folder => VersionOf(Path.GetFileName(folder)))
                .Select(folder => folder + halves[1]);
        }

        static Version VersionOf(string text) =>
            Version.TryParse(text.TrimStart('v').Split('-')[0], out var version) ? version : new Version();
    }
}
