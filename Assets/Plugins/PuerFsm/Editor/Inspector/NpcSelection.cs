using System;
using System.Collections.Generic;
using System.Linq;

namespace PuerFsm.Editor
{
    /// <summary>All that the Inspector shows for the selected NPCs. It is a snapshot: make another after a change.</summary>
    sealed class NpcSelection
    {
        const int TransitionsShown = 10;

        public readonly TypeCatalog Catalog;
        public readonly InspectedNpc[] Npcs;

        /// <summary>Params outside any group come first, under "". There are none unless the NPCs share a type.</summary>
        public readonly List<(string name, ParamRow[] rows)> Groups = new List<(string, ParamRow[])>();
        public readonly List<Notice> Notices;

        /// <summary>What to store for each row of the type's drop-down, and its label.</summary>
        public readonly List<(string name, string label)> TypeChoices = new List<(string, string)>();

        /// <summary>The first NPC's row in the drop-down.</summary>
        public readonly int TypeIndex;

        /// <summary>Of a single NPC that has played; otherwise null.</summary>
        public readonly string ActiveStates;

        /// <summary>The latest first.</summary>
        public readonly (string time, string change)[] Transitions = { };

        public NpcSelection(IEnumerable<NpcBehaviour> selected, TypeCatalog catalog)
        {
            Catalog = catalog;
            Npcs = selected.Select(npc => new InspectedNpc(npc, catalog)).ToArray();
            InspectedNpc first = Npcs[0];
            var notices = Npcs.SelectMany(npc => SetupCheck.Of(npc, catalog).Concat(ParamCheck.Of(npc)));
            if (Npcs.All(npc => npc.Type == first.Type))
            {
                Groups.AddRange(
                    from param in first.Type.parameters
                    group new ParamRow(param, Npcs) by param.Group into rows
                    orderby rows.Key != ""
                    select (rows.Key, rows.ToArray())
                );
            }
            else
                notices = notices.Append(
                    new Notice(Severity.Info, "To edit params together, select NPCs of one type.")
                );
            Notices = Notice.Merge(notices);
            TypeIndex = ListTypes(first);
            if (Npcs.Length > 1 || first.Npc.History == null)
                return;
            ActiveStates = JoinNames(first.Npc.ActiveStates);
            Transitions = first
                .Npc.History.Transitions()
                .Take(TransitionsShown)
                .Select(each =>
                    (
                        FormattableString.Invariant($"{each.time:0.00} s"),
                        $"{JoinNames(each.left)} → {JoinNames(each.entered)}"
                    )
                )
                .ToArray();
        }

        /// <summary>Whether a notice is about this param.</summary>
        public bool HasNotice(ParamRow row) => Notices.Exists(notice => notice.Param == row.Param);

        public void Fix(Action fix)
        {
            fix();
            ResendParams();
        }

        /// <summary>OnValidate does this too, unless a subclass's own hides it.</summary>
        public void ResendParams() => Array.ForEach(Npcs, npc => npc.Npc.ResendParams());

        static string JoinNames(IReadOnlyList<string> states) =>
            states.Count == 0 ? "(none)" : string.Join(", ", states);

        int ListTypes(InspectedNpc first)
        {
            string fallback = first.Npc.FallbackType;
            TypeChoices.Add(("", string.IsNullOrEmpty(fallback) ? "None" : $"Default ({fallback})"));
            TypeChoices.AddRange(
                Catalog
                    .Types.Select(type => (type.name, type.name))
                    .OrderBy(each => each.Item1, StringComparer.OrdinalIgnoreCase)
            );
            string stored = first.Npc.npcType;
            if (string.IsNullOrEmpty(stored))
                return 0;
            if (!first.IsDescribed)
                TypeChoices.Add((stored, $"{stored} (missing)"));
            return TypeChoices.FindIndex(choice =>
                choice.name == (first.IsDescribed ? first.Type.name : stored)
            );
        }
    }
}
