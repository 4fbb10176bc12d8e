using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Looks objects up by tag, without ever handing Unity a tag that the project lacks.</summary>
    sealed class TagLookup
    {
        /// <summary>Null for a tag that is not defined.</summary>
        readonly Dictionary<string, TaggedObjects> known = new Dictionary<string, TaggedObjects>();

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
