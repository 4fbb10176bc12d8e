using System.Collections.Generic;
using System.Linq;
using UnityStandIn;

namespace UnityEngine.AI
{
    public enum NavMeshBuildSourceShape
    {
        Box = 2,
    }

    public struct NavMeshBuildSource
    {
        public NavMeshBuildSourceShape shape { get; set; }
        public Matrix4x4 transform { get; set; }
        public Vector3 size { get; set; }
    }

    /// <summary>Only the radius counts.</summary>
    public struct NavMeshBuildSettings
    {
        public float agentRadius { get; set; }
        public float agentHeight { get; set; }
        public float agentClimb { get; set; }
    }

    public sealed class NavMeshData : Object
    {
        /// <summary>Public only so that a test can fill it. Unity's is reached through SerializedObject.</summary>
        public StoredLink[] m_OffMeshLinks = { };
        internal Island[] islands = { };
        internal bool isAdded,
            isUpright;

        internal void Set(Island[] next, bool added)
        {
            Navigation.islands.RemoveAll(islands.Contains);
            (islands, isAdded) = (next, added);
            foreach (var island in next)
                island.IsUpright = isUpright;
            if (added)
                Navigation.islands.AddRange(next);
        }
    }

    public struct NavMeshDataInstance
    {
        internal NavMeshData data;

        public void Remove() => data?.Set(data.islands, added: false);
    }

    /// <summary>Takes unrotated boxes at the origin. Those with the lowest top are floors, and the others are walls.</summary>
    public static class NavMeshBuilder
    {
        public static NavMeshData BuildNavMeshData(
            NavMeshBuildSettings buildSettings,
            List<NavMeshBuildSource> sources,
            Bounds localBounds,
            Vector3 position,
            Quaternion rotation
        )
        {
            var data = new NavMeshData();
            UpdateNavMeshData(data, buildSettings, sources, localBounds);
            return data;
        }

        public static bool UpdateNavMeshData(
            NavMeshData data,
            NavMeshBuildSettings buildSettings,
            List<NavMeshBuildSource> sources,
            Bounds localBounds
        )
        {
            Bounds[] boxes = sources
                .Select(each => new Bounds(
                    each.transform.GetPosition(),
                    Vector3.Scale(each.size, each.transform.lossyScale)
                ))
                .Where(localBounds.Intersects)
                .ToArray();
            var floors = boxes.Where(box => box.max.y == boxes.Min(other => other.max.y));
            data.Set(
                floors.Select(floor => new Island(floor, boxes, buildSettings.agentRadius)).ToArray(),
                data.isAdded
            );
            if (data.isAdded)
                NavMeshAgent.All.Run(agent => agent.Rebaked());
            return true;
        }
    }

    public struct NavMeshLinkData
    {
        public Vector3 startPosition { get; set; }
        public Vector3 endPosition { get; set; }
        public float costModifier { get; set; }
        public bool bidirectional { get; set; }
        public int area { get; set; }
    }

    public struct NavMeshLinkInstance
    {
        internal List<Link> directions;

#if !UNITY_2023_2_OR_NEWER
        public Object owner
        {
            set => directions.ForEach(link => link.Owner = value);
        }
#endif
    }

    public static partial class NavMesh
    {
        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) =>
            new NavMeshBuildSettings
            {
                agentRadius = Navigation.AgentRadius,
                agentHeight = 2,
                agentClimb = 0.75f,
            };

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData)
        {
            navMeshData.Set(navMeshData.islands, added: true);
            return new NavMeshDataInstance { data = navMeshData };
        }

        /// <summary>At the origin, and either level or turned into the XY plane.</summary>
        public static NavMeshDataInstance AddNavMeshData(
            NavMeshData navMeshData,
            Vector3 position,
            Quaternion rotation
        )
        {
            navMeshData.isUpright = (rotation * Vector3.up).z < -0.99f;
            return AddNavMeshData(navMeshData);
        }

        public static void RemoveNavMeshData(NavMeshDataInstance handle) => handle.Remove();

        public static NavMeshLinkInstance AddLink(NavMeshLinkData link)
        {
            Link Direction(Vector3 from, Vector3 to) =>
                new Link
                {
                    Start = from,
                    End = to,
                    OwnArea = link.area,
                };

            var directions = new List<Link> { Direction(link.startPosition, link.endPosition) };
            if (link.bidirectional)
                directions.Add(Direction(link.endPosition, link.startPosition));
            Navigation.links.AddRange(directions);
            return new NavMeshLinkInstance { directions = directions };
        }

        public static void RemoveLink(NavMeshLinkInstance handle) =>
            Navigation.links.RemoveAll(handle.directions.Contains);

#if UNITY_2023_2_OR_NEWER
        public static void SetLinkOwner(NavMeshLinkInstance handle, Object owner) =>
            handle.directions.ForEach(link => link.Owner = owner);
#endif
    }
}
