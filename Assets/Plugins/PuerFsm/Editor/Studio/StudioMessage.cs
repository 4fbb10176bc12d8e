using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>The little that the editor reads and writes of the studio's JSON.</summary>
    static class StudioMessage
    {
        public const string Look = "{\"is\":\"look\"}";
        public const string Unwatch = "{\"is\":\"unwatch\"}";

        public static bool Is(string message, string kind) =>
            message.StartsWith("{\"is\":\"" + kind + "\"", StringComparison.Ordinal);

        public static string Editor(string name, string playState) =>
            $"{{\"is\":\"editor\",\"name\":\"{Escaped(name)}\",\"game\":\"{playState}\"}}";

        public static string Reloaded(IEnumerable<string> notes) =>
            $"{{\"is\":\"reloaded\",\"notes\":{List(notes.Select(note => $"\"{Escaped(note)}\""))}}}";

        public static string Failed(string reason) =>
            $"{{\"is\":\"failed\",\"reason\":\"{Escaped(reason)}\"}}";

        /// <summary>The handles of the NPCs that a "watch" message selects.</summary>
        public static IEnumerable<int> Selected(string watch) =>
            Regex
                .Match(watch, "\"selected\":\\[([-0-9,]*)\\]")
                .Groups[1]
                .Value.Split(',')
                .Select(text => int.TryParse(text, out int handle) ? handle : 0)
                .Where(handle => handle != 0);

        public static string List(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";

        /// <summary>Points as seen from above: x, z, x, z and so on. In 2D, y takes the place of z.</summary>
        public static string Flat(IEnumerable<Vector3> points, bool is2D = false) =>
            List(points.Select(point => Number(point.x) + "," + Number(is2D ? point.y : point.z)));

        static string Number(float value) =>
            (float.IsFinite(value) ? value : 0).ToString("0.##", CultureInfo.InvariantCulture);

        public static string Escaped(string text) =>
            Regex.Replace(text, "[^ !#-Za-z]", letter => $"\\u{(int)letter.Value[0]:x4}");
    }
}
