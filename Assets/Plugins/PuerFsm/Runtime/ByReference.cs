using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace PuerFsm
{
    /// <summary>Compares Unity's objects as keys. Their own Equals is slower, and makes a destroyed one equal to null.</summary>
    sealed class ByReference<T> : IEqualityComparer<T>
        where T : class
    {
        public bool Equals(T a, T b) => ReferenceEquals(a, b);

        public int GetHashCode(T target) => RuntimeHelpers.GetHashCode(target);
    }
}
