using System.Collections.Generic;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>
    /// The game's own way to find paths. A component that implements it, on the NPC's GameObject, is used in place
    /// of the navmesh. The script walks the body along each path. All is in world space and metres.
    /// In 2D, the points that it is given have a z of 0, and the z of its answers is ignored.
    /// </summary>
    public interface INpcPathfinder
    {
        /// <summary>Starts looking for a path. Answer the request now, or later from any thread.</summary>
        void FindPath(NpcPathRequest request);

        /// <summary>
        /// Finds the nearest point within <paramref name="range"/> where the NPC can stand. Over walkable ground,
        /// that is the ground right under <paramref name="point"/>, and not the middle of its cell.
        /// </summary>
        bool TryGetNearestPoint(Vector3 point, float range, out Vector3 nearest);
    }

    /// <summary>
    /// A pathfinder that can also answer at once, so that states can compare routes by their true length. With any
    /// other, lengths are estimated.
    /// </summary>
    public interface INpcImmediatePathfinder : INpcPathfinder
    {
        /// <summary>Adds a path's corners, from start to end, to the empty list. False if no path reaches the end.</summary>
        bool TryFindPathNow(Vector3 from, Vector3 to, List<Vector3> corners);
    }
}
