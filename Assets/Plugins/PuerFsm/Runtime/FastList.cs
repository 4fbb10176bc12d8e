using System;

namespace PuerFsm
{
    /// <summary>
    /// A list with a public array, for a tick's loops. Mono does not inline the indexer of a List of objects.
    /// </summary>
    sealed class FastList<T>
    {
        /// <summary>Only the first <see cref="Count"/> are in use. <see cref="Add"/> may replace the array.</summary>
        public T[] Items = Array.Empty<T>();
        public int Count;

        public void Add(T item)
        {
            if (Count == Items.Length)
                Array.Resize(ref Items, 2 * Count + 1);
            Items[Count++] = item;
        }

        /// <summary>Keeps only the first <paramref name="count"/> items.</summary>
        public void Truncate(int count)
        {
            Array.Clear(Items, count, Count - count);
            Count = count;
        }
    }
}
