using System.Collections.Generic;
using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Looks objects up by tag, without ever handing Unity a tag that the project lacks.</summary>
    sealed class TagLookup
    {
        /// <summary>Null for a tag that is not defined.</summary>
        readonly Dictionary<string, TaggedObjects> known = new Dictionary<string, TaggedObjects>();
        readonly Dictionary<(PhysicsModule physics, string tags, bool teamsOnly), ScanCandidates> candidates =
            new Dictionary<(PhysicsModule, string, bool), ScanCandidates>();

        public bool IsDefined(string tag) => LookUp(tag) != null;

        /// <summary>
        /// Null for an undefined tag. That is logged, unless the script has checked the tag with a Tag query
        /// and so has logged it itself.
        /// </summary>
        public TaggedObjects FindOrReport(Npc npc, string tag)
        {
            if (known.TryGetValue(tag, out TaggedObjects tagged) || (tagged = LookUp(tag)) != null)
                return tagged;
            npc.Session.ConsoleLog.ErrorOnce(
                npc,
                $"looks for the tag \"{tag}\", which is not defined. Add it under Tags and Layers."
            );
            return null;
        }

        /// <summary>The candidates that all scans with these tags share. An undefined tag matches nothing.</summary>
        public ScanCandidates CandidatesFor(Npc npc, in ScanCommand scan)
        {
            List<string> tags = scan.Tags.Count > 0 ? new List<string>() : null;
            for (int i = 0; i < scan.Tags.Count; i++)
            {
                if (scan.Tags[i].AsString() is var tag && FindOrReport(npc, tag) != null)
                    tags.Add(tag);
            }
            var key = (npc.Physics, tags == null ? null : string.Join("\n", tags), scan.TeamsOnly);
            if (!candidates.TryGetValue(key, out ScanCandidates shared))
                candidates[key] = shared = new ScanCandidates(
                    new ScanFilter(npc.Physics, tags?.ToArray(), scan.TeamsOnly)
                );
            return shared;
        }

        TaggedObjects LookUp(string tag)
        {
            if (!known.TryGetValue(tag, out TaggedObjects tagged))
                known[tag] = tagged = tag.Length > 0 && IsDefinedInUnity(tag) ? new TaggedObjects(tag) : null;
            return tagged;
        }

        // A player has no list of tags: this exception is the only quiet way to ask.
        static bool IsDefinedInUnity(string tag)
        {
            try
            {
                GameObject.FindWithTag(tag);
                return true;
            }
            catch (UnityException)
            {
                return false;
            }
        }
    }
}
