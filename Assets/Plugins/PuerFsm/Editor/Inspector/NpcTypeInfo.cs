using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Editor
{
    // JsonUtility fills these from what ts-src/tools/build/editor-types.ts writes, which explains each field.

    /// <summary>What the editor knows of an NPC type without running the bundle.</summary>
    [Serializable]
    sealed class NpcTypeInfo
    {
        public string name = "";
        public string[] formerNames = { };
        public string[] needs = { };
        public bool flying;
        public string space = "3d";
        public string[] states = { };
        public string[] emits = { };
        public ParamInfo[] parameters = { };
        public SensorInfo[] sensors = { };

        /// <summary>The items and fields of all its params. A class that holds itself cannot be serialized.</summary>
        public ParamInfo[] parts = { };

        [NonSerialized]
        Dictionary<string, ParamInfo> byName;

        public SpaceKind Space =>
            space switch
            {
                "topDown" => SpaceKind.TopDown,
                "sideView" => SpaceKind.SideView,
                _ => SpaceKind.ThreeD,
            };

        /// <summary>Null if there is none. As in the script, a former name counts first.</summary>
        public ParamInfo Param(string given)
        {
            if (byName == null)
            {
                byName = parameters.ToDictionary(param => param.name);
                foreach (var param in parameters)
                    Array.ForEach(param.formerNames, former => byName[former] = param);
            }
            return byName.TryGetValue(given, out var found) ? found : null;
        }

        /// <summary>A param's current name, or the given name if there is no such param.</summary>
        public string NameOf(string given) => Param(given)?.name ?? given;

        /// <summary>Stands in for a type that the bundle does not describe, so that stored values still show.</summary>
        public static NpcTypeInfo FromStored(ParamTable table) =>
            new NpcTypeInfo
            {
                parameters = table
                    .Entries()
                    .Select(entry => entry.Param)
                    .Where(param => param?.IsSet == true)
                    .GroupBy(param => param.Name)
                    .OrderBy(same => same.Key, StringComparer.Ordinal)
                    .Select(same => new ParamInfo { name = same.Key, kind = $"{same.Last().Kind}" })
                    .ToArray(),
            }.Linked();

        /// <summary>Gives each list its item and each record its fields. Throws for a kind that only a later release knows.</summary>
        public NpcTypeInfo Linked()
        {
            foreach (var param in parameters.Concat(parts))
            {
                ParamInfo[] own = Array.ConvertAll(
                    param.parts,
                    index =>
                        parts.ElementAtOrDefault(index) ?? throw new ArgumentException("A part is missing.")
                );
                param.Fields = param.Kind == NpcParamKind.Record ? own : Array.Empty<ParamInfo>();
                param.Item = param.Kind switch
                {
                    NpcParamKind.List => own.FirstOrDefault(),
                    NpcParamKind.Path => new ParamInfo { name = ParamInfo.Waypoint, kind = "entity" },
                    NpcParamKind.States => new ParamInfo { kind = "choice", choices = states },
                    _ => null,
                };
            }
            return this;
        }
    }

    [Serializable]
    sealed class ParamInfo
    {
        /// <summary>The name of a path's item. No declared name starts with a dot.</summary>
        public const string Waypoint = ".waypoint";

        const double Unlimited = 3e38;

        public string name = "";
        public string kind = "";
        public string[] formerNames = { };
        public string tooltip = "";
        public bool required;
        public double min = -Unlimited;
        public double max = Unlimited;
        public string[] choices = { };
        public double[] numbers = { };
        public string[] texts = { };
        public string assetType = "Object";
        public int[] parts = { };

        /// <summary>What a list, a path or a list of states holds. Null for any other kind, or if it is not known.</summary>
        [NonSerialized]
        public ParamInfo Item;

        [NonSerialized]
        public ParamInfo[] Fields = { };

        [NonSerialized]
        NpcParamKind? parsedKind;

        public NpcParamKind Kind =>
            parsedKind ??= (NpcParamKind)Enum.Parse(typeof(NpcParamKind), kind, ignoreCase: true);

        public bool IsCompound => Kind == NpcParamKind.List || Kind == NpcParamKind.Record;

        /// <summary>What an asset must be. Any object, if the project has no type of that name.</summary>
        public Type AssetType => AssetTypes.Named(assetType) ?? typeof(UnityEngine.Object);

        /// <summary>Empty outside a group.</summary>
        public string Group => name[..Math.Max(0, name.IndexOf('.'))];

        public string ShortName => name[(name.IndexOf('.') + 1)..];

        /// <summary>Whether a slider, which works in floats, can reach each value that matters.</summary>
        public bool SuitsSlider => min < max && Math.Max(Math.Abs(min), Math.Abs(max)) <= 1e6;

        public NpcValue Default =>
            Kind switch
            {
                NpcParamKind.Number or NpcParamKind.Integer => (NpcValue)numbers.FirstOrDefault(),
                NpcParamKind.Boolean => (NpcValue)(numbers.FirstOrDefault() != 0),
                NpcParamKind.Layers => (NpcValue)(
                    numbers.Length > 0 ? (int)(long)numbers[0] : LayerMask.GetMask(texts)
                ),
                NpcParamKind.Vector when numbers.Length == 3 => (NpcValue)
                    new Vector3((float)numbers[0], (float)numbers[1], (float)numbers[2]),
                NpcParamKind.Vector or NpcParamKind.Entity or NpcParamKind.Asset => default(NpcValue),
                NpcParamKind.List => StoredValue.Read(texts, (_, _) => null) ?? NpcValue.List(),
                NpcParamKind.Curve => StoredValue.Read(texts, (_, _) => null) ?? new AnimationCurve(),
                // Each field that a record leaves out follows its own default.
                NpcParamKind.Record => NpcValue.Record(),
                NpcParamKind.Path or NpcParamKind.States => NpcValue.List(texts),
                _ => (NpcValue)(texts.FirstOrDefault() ?? ""),
            };
    }

    [Serializable]
    sealed class SensorInfo
    {
        public string kind;
        public string state;
        public SensorSetting range;
        public SensorSetting angle;
        public SensorSetting height;
        public float[] offset;
        public float[] direction;
    }

    [Serializable]
    sealed class SensorSetting
    {
        public double value;
        public ParamDependency[] ties;

        [Serializable]
        public sealed class ParamDependency
        {
            public string param;
            public double slope;
        }
    }
}
