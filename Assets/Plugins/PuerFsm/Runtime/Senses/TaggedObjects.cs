using System;
using System.Collections.Generic;
using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>The active objects with one tag. Each frame reads them once, however many NPCs ask.</summary>
    sealed class TaggedObjects
    {
        readonly string tag;
        readonly List<GameObject> found = new List<GameObject>();

        /// <summary>In the order of x, so that a search can stop once x alone is too far.</summary>
        (GameObject target, Vector3 position, int rank)[] positions;
        float[] xs = Array.Empty<float>();
        int positionsFrame = -1;

        public TaggedObjects(string tag) => this.tag = tag;

        /// <summary>
        /// The nearest other object in the NPC's physics scene, or null. Of two at the same distance, the one that
        /// Unity lists first.
        /// </summary>
        public GameObject Nearest(Npc npc, Vector3 position, int frame)
        {
            if (positionsFrame != frame)
                ReadPositions();
            positionsFrame = frame;
            int middle = Array.BinarySearch(xs, 0, found.Count, position.x);
            if (middle < 0)
                middle = ~middle;
            (GameObject target, float squared, int rank) best = (null, float.PositiveInfinity, 0);
            for (int step = -1; step <= 1; step += 2)
            {
                for (int i = step < 0 ? middle - 1 : middle; i >= 0 && i < found.Count; i += step)
                {
                    if ((xs[i] - position.x) * (xs[i] - position.x) > best.squared)
                        break;
                    var (target, other, rank) = positions[i];
                    float squared = npc.Space.DropDepth(other - position).sqrMagnitude;
                    bool nearer = squared < best.squared || (squared == best.squared && rank < best.rank);
                    if (
                        nearer
                        && target != null
                        && target != npc.GameObject
                        && npc.Physics.IsInSceneOf(npc, target)
                    )
                        best = (target, squared, rank);
                }
            }
            return best.target;
        }

        void ReadPositions()
        {
            found.Clear();
#if UNITY_6000_0_OR_NEWER
            GameObject.FindGameObjectsWithTag(tag, found);
#else
            found.AddRange(GameObject.FindGameObjectsWithTag(tag));
#endif
            if (xs.Length <= found.Count)
            {
                xs = new float[2 * found.Count + 1];
                positions = new (GameObject, Vector3, int)[xs.Length];
            }
            for (int i = 0; i < found.Count; i++)
            {
                positions[i] = (found[i], found[i].transform.position, i);
                xs[i] = positions[i].position.x;
            }
            Array.Sort(xs, positions, 0, found.Count);
        }
    }
}
