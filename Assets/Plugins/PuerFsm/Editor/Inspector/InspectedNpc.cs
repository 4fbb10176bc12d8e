using System.Collections.Generic;
using UnityEditor;

namespace PuerFsm.Editor
{
    /// <summary>Where a param's value comes from. A later one outranks an earlier.</summary>
    enum ParamOrigin
    {
        Default,
        SupplyParams,
        Inspector,
        SetParam,
    }

    /// <summary>One NPC as it stands now: its type, and the values that it has or would start with.</summary>
    sealed class InspectedNpc
    {
        public readonly NpcBehaviour Npc;
        public readonly NpcTypeInfo Type;
        public readonly ParamStore Store;

        /// <summary>False if the bundle does not describe its type, so that only stored params are known.</summary>
        public readonly bool IsDescribed;

        /// <summary>What a subclass supplies, or null if that cannot be known before play.</summary>
        public readonly IReadOnlyDictionary<string, NpcValue> Supplied;

        public InspectedNpc(NpcBehaviour npc, TypeCatalog catalog)
        {
            NpcTypeInfo described = catalog.Find(npc.NpcType);
            (Npc, IsDescribed, Type) = (npc, described != null, described ?? NpcTypeInfo.FromStored(npc));
            Store = new ParamStore(npc, Type);
            Supplied = npc.SuppliedParams();
        }

        /// <summary>The value may not fit the param.</summary>
        public (NpcValue value, ParamOrigin origin) Read(ParamInfo param)
        {
            if (FindValue(Npc.ParamsFromCode, param) is NpcValue set)
                return (set.IsNothing ? param.Default : set, ParamOrigin.SetParam);
            if (Store.Get(param.name) is NpcParam stored)
                return (stored.Value, ParamOrigin.Inspector);
            if (FindValue(Supplied, param) is NpcValue supplied)
                return (supplied.IsNothing ? param.Default : supplied, ParamOrigin.SupplyParams);
            return (param.Default, ParamOrigin.Default);
        }

        /// <summary>The value in the form that the param's field edits, or else the default.</summary>
        public NpcValue DisplayValue(ParamInfo param)
        {
            NpcValue value = Read(param).value;
            NpcValue fitted = param.NearestValid(value);
            bool onlyOutOfRange = value.Kind == fitted.Kind && param.Kind != NpcParamKind.Layers;
            // A choice that has gone still shows, so that nobody takes the default for what is stored.
            if (onlyOutOfRange || (param.Kind == NpcParamKind.Choice && value.Kind == NpcValueKind.Text))
                return value;
            return fitted.IsNothing ? param.Default : fitted;
        }

        public bool IsSupplied(ParamInfo param) => FindValue(Supplied, param) != null;

        /// <summary>Stored params stay, whatever the type.</summary>
        public void SetType(string name)
        {
            using var serialized = new SerializedObject(Npc);
            serialized.FindProperty(nameof(NpcBehaviour.npcType)).stringValue = name;
            serialized.ApplyModifiedProperties();
        }

        NpcValue? FindValue(IReadOnlyDictionary<string, NpcValue> values, ParamInfo param)
        {
            if (values == null)
                return null;
            NpcValue? found = null;
            foreach (var pair in values)
            {
                if (Type.Param(pair.Key) == param)
                    found = pair.Value;
            }
            return found;
        }
    }
}
