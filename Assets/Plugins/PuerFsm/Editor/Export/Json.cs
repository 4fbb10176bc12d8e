using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEngine;

namespace PuerFsm.Editor.Export
{
    /// <summary>A JSON object that keeps its members in order. Each value is JSON already, and null leaves it out.</summary>
    sealed class Json : IEnumerable<string>
    {
        /// <summary>The largest number that a scene file may hold.</summary>
        public const float MaxNumber = 1e7f;

        readonly List<string> members = new List<string>();

        public void Add(string name, object value)
        {
            if (value != null)
                members.Add($"\"{name}\":{(value is bool flag ? (flag ? "true" : "false") : value)}");
        }

        /// <summary>Adds true or false, unless it is the default.</summary>
        public void Add(string name, bool value, bool unless) =>
            Add(name, value == unless ? null : (object)value);

        public IEnumerator<string> GetEnumerator() => members.GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public override string ToString() => "{" + string.Join(",", members) + "}";

        /// <summary>With a line for each member, so that version control can show what has changed.</summary>
        public string InLines() => "{\n" + string.Join(",\n", members) + "\n}";

        public static string List<T>(IEnumerable<T> items) => "[" + string.Join(",", items) + "]";

        public static string Lines<T>(IEnumerable<T> items) => "[\n" + string.Join(",\n", items) + "\n]";

        public static string ListOrNull<T>(ICollection<T> items) => items.Count == 0 ? null : List(items);

        public static string Text(string text) =>
            "\""
            + Regex
                .Replace(text, @"[""\\\p{Cc}\p{Cs}]", found => $"\\u{(int)found.Value[0]:x4}")
                .Replace("\\u0022", "\\\"")
            + "\"";

        /// <summary>To a tenth of a millimetre, which hides most of the noise in a Transform.</summary>
        public static string Number(float value) => Rounded(value, 4);

        public static string Point(Vector3 point) => $"[{Coordinates(point)}]";

        public static string Coordinates(Vector3 point) =>
            $"{Number(point.x)},{Number(point.y)},{Number(point.z)}";

        /// <summary>For what is multiplied by a scale, which may be a hundred or a hundredth.</summary>
        public static string FineCoordinates(Vector3 point) =>
            $"{Rounded(point.x, 7)},{Rounded(point.y, 7)},{Rounded(point.z, 7)}";

        /// <summary>Null for no rotation.</summary>
        public static string Rotation(Quaternion turn)
        {
            float sign = turn.w < 0 ? -1 : 1;
            string json = List(
                new[] { turn.x, turn.y, turn.z, turn.w }.Select(part => Rounded(sign * part, 6))
            );
            return json == "[0,0,0,1]" ? null : json;
        }

        static string Rounded(float value, int decimals)
        {
            if (!(Math.Abs(value) <= MaxNumber))
                throw new ExportException($"It has a position or a size of {value}, which is out of range.");
            // A decimal has a float's seven digits and no -0, in Mono as in .NET.
            return Math.Round((decimal)value, decimals).ToString("0.#######", CultureInfo.InvariantCulture);
        }
    }
}
