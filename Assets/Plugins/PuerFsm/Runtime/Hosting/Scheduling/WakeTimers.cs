using System;

namespace PuerFsm.Hosting
{
    /// <summary>When each NPC that skips ticks must wake, in a binary heap with the earliest on top.</summary>
    sealed class WakeTimers
    {
        (double wakeAt, SkippedTicks skipped)[] heap = new (double, SkippedTicks)[16];
        int count;

        public void Add(SkippedTicks skipped, double wakeAt)
        {
            if (count == heap.Length)
                Array.Resize(ref heap, 2 * count);
            Place(count++, wakeAt, skipped);
        }

        public void Cancel(SkippedTicks skipped)
        {
            int index = skipped.TimerIndex;
            if (index < 0)
                return;
            skipped.TimerIndex = -1;
            var (wakeAt, last) = heap[--count];
            heap[count] = default;
            if (index < count)
                Place(index, wakeAt, last);
        }

        /// <summary>The earliest entry if it is due by <paramref name="time"/>, and otherwise null.</summary>
        public SkippedTicks DueBy(double time) =>
            count > 0 && heap[0].wakeAt <= time ? heap[0].skipped : null;

        /// <summary>
        /// Moves the free index up or down the heap to where the entry belongs, and stores the entry there.
        /// </summary>
        void Place(int index, double wakeAt, SkippedTicks skipped)
        {
            for (int parent; index > 0 && heap[parent = (index - 1) / 2].wakeAt > wakeAt; index = parent)
                Shift(parent, index);
            for (int child; (child = 2 * index + 1) < count; index = child)
            {
                if (child + 1 < count && heap[child + 1].wakeAt < heap[child].wakeAt)
                    child++;
                if (heap[child].wakeAt >= wakeAt)
                    break;
                Shift(child, index);
            }
            heap[index] = (wakeAt, skipped);
            skipped.TimerIndex = index;
        }

        void Shift(int from, int to)
        {
            heap[to] = heap[from];
            heap[to].skipped.TimerIndex = to;
        }
    }
}
