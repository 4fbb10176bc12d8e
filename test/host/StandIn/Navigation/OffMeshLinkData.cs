using UnityStandIn;

namespace UnityEngine.AI
{
    public enum OffMeshLinkType
    {
        LinkTypeManual,
        LinkTypeDropDown,
        LinkTypeJumpAcross,
    }

    /// <summary>Its ends are on the navmesh, in the agent's direction of travel.</summary>
    public struct OffMeshLinkData
    {
        internal Link link;

        public bool valid => link != null;
        public OffMeshLinkType linkType => link?.Type ?? default;
        public Vector3 startPos => link?.Start ?? default;
        public Vector3 endPos => link?.End ?? default;

#if UNITY_2023_2_OR_NEWER
        public Object owner => EngineCalls.Counted(link?.Owner);
#else
        /// <summary>Null, as it is for a NavMeshLink.</summary>
        public OffMeshLink offMeshLink => EngineCalls.Counted<OffMeshLink>(null);
#endif
    }

#if !UNITY_2023_2_OR_NEWER
    public sealed class OffMeshLink : Behaviour { }
#endif
}
