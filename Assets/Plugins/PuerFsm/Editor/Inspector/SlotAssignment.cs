using System;
using System.Collections.Generic;
using System.Linq;

namespace PuerFsm.Editor
{
    /// <summary>
    /// Gives each of a type's params its own slot, from the names alone, so that a prefab and an instance in an
    /// unopened scene agree without seeing each other.
    /// </summary>
    /// <remarks>
    /// A name hashes to a sequence of slots, and claims them in turn until its last is one that no other name has
    /// claimed. More names only make the claims longer. So a slot that a param had before others were added is
    /// still among its claims, and is given to no other.
    /// </remarks>
    sealed class SlotAssignment
    {
        const int LongestClaim = 64;

        readonly int size;
        readonly Dictionary<string, int> ownSlots = new Dictionary<string, int>();

        /// <summary>How many names have claimed each slot.</summary>
        readonly int[] claims;

        public SlotAssignment(IEnumerable<string> names, int size)
        {
            this.size = size;
            claims = new int[size];
            string[] sorted = names.Distinct().OrderBy(name => name, StringComparer.Ordinal).ToArray();
            if (TryClaimDistinctSlots(sorted))
                return;
            // Too crowded for that. They still get a slot each, which holds until the names change.
            Array.Clear(claims, 0, size);
            ownSlots.Clear();
            foreach (string name in sorted.Take(size))
                claims[ownSlots[name] = Sequence(name).First(slot => claims[slot] == 0)]++;
        }

        /// <summary>The name's own slot, or if that is taken one that nobody claims. -1 if all are taken.</summary>
        public int SlotFor(string name, Func<int, bool> isFree) =>
            (ownSlots.TryGetValue(name, out int ownSlot) ? new[] { ownSlot } : Array.Empty<int>())
                .Concat(Sequence(name).OrderBy(slot => claims[slot] > 0))
                .Where(isFree)
                .DefaultIfEmpty(-1)
                .First();

        bool TryClaimDistinctSlots(string[] names)
        {
            var lengths = new int[names.Length];
            var sequences = Array.ConvertAll(
                names,
                name => Sequence(name).Take(LongestClaim).Distinct().ToArray()
            );
            for (bool settled = false; !settled; )
            {
                settled = true;
                for (int i = 0; i < names.Length; i++)
                {
                    while (lengths[i] == 0 || claims[ownSlots[names[i]]] > 1)
                    {
                        if (lengths[i] == sequences[i].Length)
                            return false;
                        claims[ownSlots[names[i]] = sequences[i][lengths[i]++]]++;
                        settled = false;
                    }
                }
            }
            return true;
        }

        // FNV-1a, since string.GetHashCode may differ between machines. It ends with every slot in order.
        IEnumerable<int> Sequence(string name)
        {
            ulong hash = name.Aggregate(14695981039346656037, (sum, unit) => (sum ^ unit) * 1099511628211);
            for (int i = 0; i < LongestClaim; i++)
            {
                hash = (hash ^ (hash >> 29)) * 0xBF58476D1CE4E5B9;
                yield return (int)((hash >> 40) % (ulong)size);
            }
            for (int slot = 0; slot < size; slot++)
                yield return slot;
        }
    }
}
