using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>
    /// The objects that a sight sensor has yet to test, nearest first. It is a heap, so that ordering a crowd is
    /// spread over the ticks that test it.
    /// </summary>
    sealed class CandidateQueue
    {
        readonly FastList<Entry> heap = new FastList<Entry>();

        public bool IsEmpty => heap.Count == 0;

        /// <summary>Call it only while the queue is empty.</summary>
        public void Fill(FastList<ScanCandidate> candidates, in Vector3 eye)
        {
            for (int i = 0; i < candidates.Count; i++)
            {
                ScanCandidate each = candidates.Items[i];
                // A game's motor may have destroyed it since it was read.
                if (each.Transform != null)
                    heap.Add(new Entry(each.Transform, each.Position, eye));
            }
            for (int i = heap.Count / 2 - 1; i >= 0; i--)
                Sink(i);
        }

        /// <summary>The object may have been destroyed since it was listed.</summary>
        public Transform TakeNearest()
        {
            Transform nearest = heap.Items[0].Target;
            heap.Items[0] = heap.Items[--heap.Count];
            Sink(0);
            return nearest;
        }

        void Sink(int at)
        {
            Entry[] items = heap.Items;
            for (int child; (child = 2 * at + 1) < heap.Count; at = child)
            {
                if (child + 1 < heap.Count && items[child + 1].IsBefore(items[child]))
                    child++;
                if (!items[child].IsBefore(items[at]))
                    return;
                (items[at], items[child]) = (items[child], items[at]);
            }
        }

        readonly struct Entry
        {
            public readonly Transform Target;
            readonly Vector3 position;
            readonly float squaredDistance;

            public Entry(Transform target, in Vector3 position, in Vector3 eye)
            {
                Target = target;
                this.position = position;
                squaredDistance = (position - eye).sqrMagnitude;
            }

            // Ties go by position, since physics lists colliders in no set order.
            public bool IsBefore(in Entry other) =>
                squaredDistance != other.squaredDistance ? squaredDistance < other.squaredDistance
                : position.x != other.position.x ? position.x < other.position.x
                : position.z != other.position.z ? position.z < other.position.z
                : position.y < other.position.y;
        }
    }
}
