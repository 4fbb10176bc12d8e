using System;

namespace PuerFsm.Hosting
{
    /// <summary>The rests that have an end, in a binary heap with the earliest on top.</summary>
    sealed class Alarms
    {
        (double at, Rest rest)[] heap = new (double, Rest)[16];
        int count;

        public void Set(Rest rest, double at)
        {
            if (count == heap.Length)
                Array.Resize(ref heap, 2 * count);
            Place(count++, at, rest);
        }

        public void Cancel(Rest rest)
        {
            int hole = rest.Alarm;
            if (hole < 0)
                return;
            rest.Alarm = -1;
            var (at, last) = heap[--count];
            heap[count] = default;
            if (hole < count)
                Place(hole, at, last);
        }

        /// <summary>The earliest, if it is due by then, or null.</summary>
        public Rest DueBy(double time) => count > 0 && heap[0].at <= time ? heap[0].rest : null;

        /// <summary>Moves a hole up or down to where this alarm belongs, and fills it.</summary>
        void Place(int hole, double at, Rest rest)
        {
            for (int parent; hole > 0 && heap[parent = (hole - 1) / 2].at > at; hole = parent)
                Shift(parent, hole);
            for (int child; (child = 2 * hole + 1) < count; hole = child)
            {
                if (child + 1 < count && heap[child + 1].at < heap[child].at)
                    child++;
                if (heap[child].at >= at)
                    break;
                Shift(child, hole);
            }
            heap[hole] = (at, rest);
            rest.Alarm = hole;
        }

        void Shift(int from, int to)
        {
            heap[to] = heap[from];
            heap[to].rest.Alarm = to;
        }
    }
}
