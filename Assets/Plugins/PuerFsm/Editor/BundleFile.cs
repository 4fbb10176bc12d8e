using System;
using System.IO;
using System.Linq;
using PuerFsm.Hosting;
using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>The project's bundle on disk, which is newer than its import until Unity next gets focus.</summary>
    sealed class BundleFile
    {
        static readonly string[] Names = { Bundle.DefaultFileName, Bundle.ResourceName + ".bytes" };

        readonly FileInfo file;
        (DateTime, long) lastRead;

        BundleFile(string path) => file = new FileInfo(path);

        /// <summary>Asks the file system for the file's time and size, and does not open it.</summary>
        public bool HasChanged => TimeAndSize() != lastRead;

        public bool Exists => File.Exists(file.FullName);

        /// <summary>The path of a file that the tools keep beside the bundle, and that Unity does not import.</summary>
        public string HiddenFilePath(string suffix) =>
            Path.Combine(file.DirectoryName, "." + file.Name + suffix);

        /// <summary>Null if there is none. Walks the Assets folder only if Unity has yet to import it.</summary>
        /// <param name="anywhere">Whether one outside a Resources folder will do.</param>
        public static BundleFile Find(bool anywhere = false)
        {
            var asset = Resources.Load<TextAsset>(Bundle.ResourceName);
            string path = asset != null ? AssetDatabase.GetAssetPath(asset) : null;
            path = File.Exists(path)
                ? Path.GetFullPath(path)
                : Search(new DirectoryInfo(Application.dataPath), anywhere);
            return path == null ? null : new BundleFile(path);
        }

        /// <summary>Null while it is missing or locked.</summary>
        public Bundle Read()
        {
            lastRead = TimeAndSize();
            try
            {
                // Shared, since Windows would otherwise make the build wait to replace it.
                using var reader = new StreamReader(
                    file.Open(FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete)
                );
                return new Bundle(reader.ReadToEnd(), file.Name);
            }
            catch (Exception error) when (IsUnreadable(error))
            {
                lastRead = default;
                return null;
            }
        }

        public static bool IsUnreadable(Exception error) =>
            error is IOException || error is UnauthorizedAccessException;

        static string Search(DirectoryInfo folder, bool anywhere)
        {
            try
            {
                var here = Names.Select(name => Path.Combine(folder.FullName, name));
                return (anywhere || folder.Name == "Resources" ? here.FirstOrDefault(File.Exists) : null)
                    ?? folder
                        .EnumerateDirectories()
                        .Where(IsImported)
                        .Select(inner => Search(inner, anywhere))
                        .FirstOrDefault(path => path != null);
            }
            catch (Exception error) when (IsUnreadable(error))
            {
                return null;
            }
        }

        static bool IsImported(DirectoryInfo folder) =>
            !folder.Name.StartsWith('.') && !folder.Name.EndsWith('~');

        (DateTime, long) TimeAndSize()
        {
            file.Refresh();
            return file.Exists ? (file.LastWriteTimeUtc, file.Length) : default;
        }
    }
}
