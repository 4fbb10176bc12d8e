using System;
using UnityStandIn;

namespace Unity.Collections
{
    public enum Allocator
    {
        Temp = 2,
        TempJob = 3,
        Persistent = 4,
    }

    public enum NativeArrayOptions
    {
        UninitializedMemory,
        ClearMemory,
    }

    /// <summary>What the copies and slices of one NativeArray share.</summary>
    sealed class NativeStorage
    {
        public bool Disposed,
            InJob;

        public void Check()
        {
            if (Disposed)
                throw new ObjectDisposedException("NativeArray");
            if (InJob)
                throw new InvalidOperationException(
                    "A job writes to this NativeArray. Call JobHandle.Complete first."
                );
        }
    }

    public struct NativeArray<T> : IDisposable
        where T : struct
    {
        internal NativeStorage storage;

        // Not a Memory, which on Mono is far slower than the pointer that Unity has here.
        internal T[] items;
        internal int start;

        public NativeArray(
            int length,
            Allocator allocator,
            NativeArrayOptions options = NativeArrayOptions.ClearMemory
        )
        {
            storage = EngineCalls.Counted(new NativeStorage());
            (items, start, Length) = (new T[length], 0, length);
        }

        public int Length { get; private set; }
        public bool IsCreated => storage != null;
        public T this[int index]
        {
            get => items[Checked(index)];
            set => items[Checked(index)] = value;
        }

        int Checked(int index)
        {
            if (storage.Disposed || storage.InJob)
                storage.Check();
            return (uint)index < (uint)Length ? start + index : -1;
        }

        public NativeArray<T> GetSubArray(int start, int length) =>
            start < 0 || length < 0 || start + length > Length
                ? throw new ArgumentOutOfRangeException(nameof(length))
                : new NativeArray<T>
                {
                    storage = storage,
                    items = items,
                    start = this.start + start,
                    Length = length,
                };

        public void Dispose()
        {
            EngineCalls.Counted(storage).Check();
            storage.Disposed = true;
            this = default;
        }
    }
}
