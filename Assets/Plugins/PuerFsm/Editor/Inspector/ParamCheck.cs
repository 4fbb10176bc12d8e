using System.Collections.Generic;
using System.Linq;
using PuerFsm.Senses;

namespace PuerFsm.Editor
{
    /// <summary>Finds params that the script would refuse or ignore, as after a rebuild that changed them.</summary>
    static class ParamCheck
    {
        public static IEnumerable<Notice> Of(InspectedNpc npc)
        {
            ParamStore store = npc.Store;
            foreach (var hidden in store.Hidden)
            {
                yield return new Notice(
                    Severity.Error,
                    $"The prefab's \"{hidden.Param.Name}\" does not arrive here, because another param has its slot."
                ).With("Keep Both", () => store.MoveOutOfSlot(hidden));
            }
            foreach (var entry in store.Entries.Where(entry => entry.Param == null))
                yield return RemovableNotice(npc, entry, Severity.Error, entry.UnreadableMessage);
            if (!npc.IsDescribed)
                yield break;
            foreach (var entry in store.Entries)
            {
                if (entry.Param?.IsSet == true && npc.Type.Param(entry.Param.Name) == null)
                    yield return UnusedNotice(npc, entry);
            }
            foreach (
                string name in npc.Supplied?.Keys.Where(name => npc.Type.Param(name) == null) ?? new string[0]
            )
            {
                yield return new Notice(
                    Severity.Warning,
                    $"{npc.Npc.GetType().Name} supplies \"{name}\", but {npc.Type.name} has no such param."
                );
            }
            var tags = new TagLookup();
            foreach (var param in npc.Type.parameters)
            {
                if ((CheckValueFits(npc, param) ?? CheckLikelyMistakes(npc, param, tags)) is Notice notice)
                    yield return notice;
            }
        }

        static Notice RemovableNotice(
            InspectedNpc npc,
            ParamTable.Entry entry,
            Severity severity,
            string text
        ) =>
            npc.Store.Inherits(entry)
                ? new Notice(severity, $"{text} It comes from the prefab.")
                : new Notice(severity, text).With("Remove", () => npc.Store.Remove(entry));

        static Notice UnusedNotice(InspectedNpc npc, ParamTable.Entry entry)
        {
            NpcValue value = entry.Param.Value;
            string text =
                $"{npc.Type.name} has no param \"{entry.Param.Name}\". Its value, {value}, is kept unused.";
            Notice notice = RemovableNotice(npc, entry, Severity.Warning, text);
            if (npc.Store.Inherits(entry))
                return notice;
            foreach (var candidate in npc.Type.parameters)
            {
                if (
                    candidate.Kind != entry.Param.Kind
                    || candidate.UnmetRequirement(value) != null
                    || npc.Store.Get(candidate.name) != null
                )
                    continue;
                notice.With(
                    "Move To",
                    () =>
                    {
                        npc.Store.Set(candidate, value);
                        npc.Store.Remove(entry);
                    },
                    candidate.name
                );
            }
            return notice;
        }

        static Notice CheckValueFits(InspectedNpc npc, ParamInfo param)
        {
            var (value, origin) = npc.Read(param);
            string requirement = param.UnmetRequirement(value);
            NpcParam stored = origin == ParamOrigin.Inspector ? npc.Store.Get(param.name) : null;
            // The script would take a count as a mask, or a mask as a count.
            bool changedMeaning =
                stored != null && (stored.Kind == NpcParamKind.Layers) != (param.Kind == NpcParamKind.Layers);
            if (requirement == null && !changedMeaning)
                return null;
            Notice notice =
                requirement != null
                    ? new Notice(
                        Severity.Error,
                        $"\"{param.name}\" must be {requirement}, but is {value}.",
                        param
                    )
                    : new Notice(
                        Severity.Warning,
                        $"\"{param.name}\" was set to {value} as {stored.Kind}, and is now read as {param.Kind}.",
                        param
                    );
            if (stored == null)
                return notice;
            NpcValue fitted = param.NearestValid(value);
            if (!fitted.IsNothing)
                notice.With($"Use {fitted}", () => npc.Store.Set(param, fitted));
            return notice.With("Use Default", () => npc.Store.Reset(param.name));
        }

        static Notice CheckLikelyMistakes(InspectedNpc npc, ParamInfo param, TagLookup tags)
        {
            var (value, origin) = npc.Read(param);
            Notice Warn(string text) => new Notice(Severity.Warning, $"\"{param.name}\" {text}", param);

            if (param.required && value.IsEmpty() && npc.Supplied != null)
                return Warn("is required. Unless the game sets it in time, the NPC will not start.");
            if (param.Kind == NpcParamKind.Tag && !value.IsEmpty() && !tags.IsDefined(value.AsString()))
                return Warn($"is the tag {value}, which is not defined. Add it under Tags and Layers.");
            // A machine that cannot be built outside the game lists no states.
            if (
                param.Kind == NpcParamKind.States
                && npc.Type.states.Length > 0
                && origin != ParamOrigin.Default
            )
            {
                string unknown = value
                    .Items()
                    .Select(item => item.AsString())
                    .Except(npc.Type.states)
                    .FirstOrDefault();
                if (unknown != null)
                    return Warn($"names \"{unknown}\", which is not a state of {npc.Type.name}.");
            }
            if (origin != ParamOrigin.Inspector)
                return null;
            if (npc.IsSupplied(param))
            {
                return Warn($"is set here, which outranks what {npc.Npc.GetType().Name} supplies.")
                    .With("Remove", () => npc.Store.Reset(param.name));
            }
            NpcParam stored = npc.Store.Get(param.name);
            if (
                stored.Name == param.name
                || npc.Store.Inherits(npc.Store.Entries.First(entry => entry.Param == stored))
            )
                return null;
            return new Notice(
                Severity.Info,
                $"\"{param.name}\" is stored as \"{stored.Name}\", which works while the script lists that under renamed."
            ).With("Update", () => npc.Store.Set(param, value));
        }
    }
}
