using System;
using System.Globalization;
using System.Linq;

namespace PuerFsm.Editor
{
    /// <summary>Which values a param takes, as ts-src/npc/schema.ts judges them, and how to make others fit.</summary>
    static class ParamRules
    {
        /// <summary>What the value must be for the script to take it, or null if it will.</summary>
        public static string UnmetRequirement(this ParamInfo param, NpcValue value)
        {
            if (value.IsNothing)
                return null;
            bool isText = value.Kind == NpcValueKind.Text;
            bool isWhole = value.Kind == NpcValueKind.Number && value.AsDouble() % 1 == 0;
            var (fits, wanted) = param.Kind switch
            {
                NpcParamKind.Number => (value.Kind == NpcValueKind.Number, "a number"),
                NpcParamKind.Integer => (isWhole, "a whole number"),
                NpcParamKind.Boolean => (value.Kind == NpcValueKind.Bool, "true or false"),
                NpcParamKind.Choice when param.choices.Length > 0 => (
                    isText && param.choices.Contains(value.AsString()),
                    $"one of {string.Join(", ", param.choices)}"
                ),
                NpcParamKind.Layers => (isWhole || isText || IsListOf(value, NpcValueKind.Text), "layers"),
                NpcParamKind.Vector => (value.Kind == NpcValueKind.Vector, "a vector"),
                NpcParamKind.Entity => (value.Kind == NpcValueKind.Entity, "a GameObject"),
                NpcParamKind.Path => (
                    IsListOf(value, NpcValueKind.Entity, NpcValueKind.Vector, NpcValueKind.Nothing),
                    "a list of GameObjects"
                ),
                NpcParamKind.States => (IsListOf(value, NpcValueKind.Text), "a list of states"),
                _ => (isText, "text"),
            };
            if (!fits)
                return wanted;
            if (value.Kind != NpcValueKind.Number)
                return null;
            return value.AsFloat() < (float)param.min ? $"at least {(NpcValue)param.min}"
                : value.AsFloat() > (float)param.max ? $"at most {(NpcValue)param.max}"
                : null;
        }

        /// <summary>The nearest value that the param takes, in the form that its field edits. Nothing if there is none.</summary>
        public static NpcValue NearestValid(this ParamInfo param, NpcValue value)
        {
            NpcValue[] items = value.Items();
            NpcValue only = items.Length == 1 ? items[0] : default;
            NpcValue nearest = param.Kind switch
            {
                NpcParamKind.Number when NumberIn(only) is double number => param.Clamped(number),
                NpcParamKind.Integer when NumberIn(only) is double number => param.Clamped(number),
                NpcParamKind.Boolean when NumberIn(only) is double number => (NpcValue)(number != 0),
                NpcParamKind.Layers when only.Kind == NpcValueKind.Number => (NpcValue)
                    (int)(long)only.AsDouble(),
                NpcParamKind.Layers when items.All(IsLayer) => (NpcValue)
                    UnityEngine.LayerMask.GetMask(Array.ConvertAll(items, item => item.AsString())),
                NpcParamKind.Layers => default(NpcValue),
                NpcParamKind.Text
                or NpcParamKind.Choice
                    when only.Kind == NpcValueKind.Number || only.Kind == NpcValueKind.Bool => (NpcValue)
                    $"{only}",
                // A stored path holds objects only.
                NpcParamKind.Path when value.Kind == NpcValueKind.Vector => default(NpcValue),
                NpcParamKind.Path or NpcParamKind.States => NpcValue.List(items),
                _ => only,
            };
            return param.UnmetRequirement(nearest) == null ? nearest : default;
        }

        /// <summary>What was typed, brought into range. NaN gives the default.</summary>
        public static NpcValue Clamped(this ParamInfo param, double number)
        {
            if (double.IsNaN(number))
                return param.Default;
            return param.Kind == NpcParamKind.Integer
                ? Math.Min(Math.Max(Math.Round(number), Math.Ceiling(param.min)), Math.Floor(param.max))
                : Math.Min(Math.Max(number, param.min), param.max);
        }

        /// <summary>A slider's 0.1f as 0.1, and not as 0.10000000149.</summary>
        public static double ToShortestDouble(float number) =>
            double.Parse(number.ToString("R", CultureInfo.InvariantCulture), CultureInfo.InvariantCulture);

        /// <summary>What <c>required</c> refuses.</summary>
        public static bool IsEmpty(this NpcValue value) =>
            value
                .Items()
                .All(item => item.IsNothing || (item.Kind == NpcValueKind.Text && item.AsString() == ""));

        /// <summary>A list's items, or else the value alone. They may not be written to.</summary>
        public static NpcValue[] Items(this NpcValue value) =>
            value.Kind == NpcValueKind.List ? value.Contents.Items : new[] { value };

        static bool IsListOf(NpcValue value, params NpcValueKind[] kinds) =>
            value.Kind == NpcValueKind.List && value.Items().All(item => kinds.Contains(item.Kind));

        static bool IsLayer(NpcValue item) =>
            item.Kind == NpcValueKind.Text && UnityEngine.LayerMask.NameToLayer(item.AsString()) >= 0;

        static double? NumberIn(NpcValue value) =>
            value.Kind switch
            {
                NpcValueKind.Number => value.AsDouble(),
                NpcValueKind.Bool => value.AsBool() ? 1 : 0,
                NpcValueKind.Text
                    when double.TryParse(
                        value.AsString(),
                        NumberStyles.Float,
                        CultureInfo.InvariantCulture,
                        out double number
                    ) && NpcValue.IsFinite(number) => number,
                _ => default(double?),
            };
    }
}
