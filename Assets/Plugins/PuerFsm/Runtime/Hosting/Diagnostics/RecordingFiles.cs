using System;
using System.IO;
using System.Linq;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Puts flight recordings on disk.</summary>
    static class RecordingFiles
    {
        const int ErrorsKept = 5;
        const string Extension = ".pfrec";

        static string Folder => Path.Combine(Application.persistentDataPath, "puerfsm");

        /// <summary>Returns the full path. If <paramref name="path"/> is null, it makes up a new file name.</summary>
        public static string Write(byte[] recording, string path)
        {
            path = Path.GetFullPath(path ?? NewPath("recording"));
            Directory.CreateDirectory(Path.GetDirectoryName(path));
            File.WriteAllBytes(path, recording);
            return path;
        }

        /// <summary>Writes the recording of a script error, deletes the oldest ones, and logs the path.</summary>
        public static void WriteForError(byte[] recording)
        {
            try
            {
                string path = Write(recording, NewPath("error"));
                var older = new DirectoryInfo(Folder)
                    .GetFiles("error-*" + Extension)
                    .Where(file => file.FullName != path)
                    .OrderByDescending(file => file.Name, StringComparer.Ordinal);
                foreach (var file in older.Skip(ErrorsKept - 1))
                    file.Delete();
                ConsoleLog.Log(
                    LogLevel.Info,
                    $"What led to the error is recorded. Replay it with: npx puerfsm replay \"{path}\""
                );
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                ConsoleLog.Log(
                    LogLevel.Warning,
                    $"The error's recording cannot be kept in {Folder}: {error.Message}"
                );
            }
        }

        static string NewPath(string kind)
        {
            for (DateTime time = DateTime.UtcNow; ; time = time.AddMilliseconds(1))
            {
                string name = FormattableString.Invariant($"{kind}-{time:yyyyMMdd-HHmmss-fff}{Extension}");
                if (!File.Exists(Path.Combine(Folder, name)))
                    return Path.Combine(Folder, name);
            }
        }
    }
}
