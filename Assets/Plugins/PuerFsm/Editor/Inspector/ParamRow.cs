using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>One param of every selected NPC: what its field shows, and what editing it does.</summary>
    sealed class ParamRow
    {
        public readonly ParamInfo Param;

        /// <summary>The first NPC's.</summary>
        public readonly NpcValue Value;
        public readonly bool IsMixed;

        /// <summary>Whether any of them stores a value, which a new default would not change.</summary>
        public readonly bool IsStored;

        /// <summary>Why it cannot be edited here, or null.</summary>
        public readonly string ReadOnlyReason;
        readonly IReadOnlyList<InspectedNpc> npcs;

        public ParamRow(ParamInfo param, IReadOnlyList<InspectedNpc> npcs)
        {
            (Param, this.npcs, Value) = (param, npcs, npcs[0].DisplayValue(param));
            IsMixed = npcs.Skip(1).Any(npc => !NpcBehaviour.Same(npc.DisplayValue(param), Value));
            IsStored = npcs.Any(npc => npc.Store.Get(param.name) != null);
            ReadOnlyReason = npcs.Select(npc =>
                    npc.Read(param).origin switch
                    {
                        ParamOrigin.SetParam => "The game has set it with SetParam.",
                        ParamOrigin.SupplyParams =>
                            $"{npc.Npc.GetType().Name} supplies it from its own fields.",
                        _ => null,
                    }
                )
                .FirstOrDefault(why => why != null);
        }

        public string Tooltip =>
            string.Join(
                "\n",
                new[]
                {
                    Param.tooltip,
                    ReadOnlyReason,
                    $"\"{Param.name}\", by default {Param.Default}",
                }.Where(line => !string.IsNullOrEmpty(line))
            );

        public void Set(NpcValue value) => Edit(_ => value);

        public void SetNumber(double typed) => Set(Param.Clamped(typed));

        /// <summary>Whether the NPCs' vectors differ in x, y or z, for 0, 1 or 2.</summary>
        public bool IsAxisMixed(int axis) =>
            npcs.Any(npc => VectorIn(npc.DisplayValue(Param))[axis] != VectorIn(Value)[axis]);

        /// <summary>Each NPC keeps its other axes. NaN and infinity are ignored.</summary>
        public void SetAxis(int axis, float typed)
        {
            if (!NpcValue.IsFinite(typed))
                return;
            Edit(own =>
            {
                float Part(int index) => index == axis ? typed : VectorIn(own)[index];
                return new Vector3(Part(0), Part(1), Part(2));
            });
        }

        /// <summary>Gives zero to each NPC whose vector is not set.</summary>
        public void StartVector() => Edit(own => VectorIn(own));

        /// <summary>Changes each NPC's own list.</summary>
        public void EditList(Action<List<NpcValue>> change) =>
            Edit(own =>
            {
                var items = own.Items().ToList();
                change(items);
                return NpcValue.List(items);
            });

        public void Reset() => ForEach(npc => npc.Store.Reset(Param.name));

        public void Revert() => ForEach(npc => npc.Store.Revert(Param.name));

        static Vector3 VectorIn(NpcValue value) => value.IsNothing ? Vector3.zero : value.AsVector3();

        void Edit(Func<NpcValue, NpcValue> change) =>
            ForEach(npc => npc.Store.Set(Param, change(npc.DisplayValue(Param))));

        void ForEach(Action<InspectedNpc> change)
        {
            foreach (var npc in npcs)
            {
                change(npc);
                // A subclass's own OnValidate may hide the one that does this.
                npc.Npc.ResendParams();
            }
        }
    }
}
