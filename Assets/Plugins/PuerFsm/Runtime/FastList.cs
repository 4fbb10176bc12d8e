using System;

namespace PuerFsm
{
    /// <summary>A list that shows its array, for a tick's loops: Mono makes a call of each use of a List of objects.</summary>
    sealed class FastList<T>
    {
        /// <summary>Only the first <see cref="Count"/> are meant. Adding may replace it.</summary>
        public T[] Items = Array.Empty<T>();
        public int Count;

        public void Add(T item)
        {
            if (Count == Items.Length)
                Array.Resize(ref Items, 2 * Count + 1);
            Items[Count++] = item;
        }

        /// <summary>Keeps only the first so many.</summary>
        public void Truncate(int count)
        {
            Array.Clear(Items, count, Count - count);
            Count = count;
        }
    }
}
