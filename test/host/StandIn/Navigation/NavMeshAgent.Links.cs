using UnityStandIn;

namespace UnityEngine.AI
{
    // Off-mesh links. Where Unity's manual is silent, an agent on a link does the most awkward thing: it snaps to
    // the end.
    public sealed partial class NavMeshAgent
    {
        [SerializeField]
        bool crossesLinks = true;
        Link link;

        public bool autoTraverseOffMeshLink
        {
            get => Native(crossesLinks);
            set => crossesLinks = Native(value);
        }
        public bool isOnOffMeshLink => Native(link != null);
        public OffMeshLinkData currentOffMeshLinkData => Native(new OffMeshLinkData { link = link });
        public Object navMeshOwner => Native(link?.Owner);

        public void CompleteOffMeshLink()
        {
            if (OnMesh("CompleteOffMeshLink"))
                LeaveLink();
        }

        void CrossLink(float dt)
        {
            if (!crossesLinks || stopped)
                return;
            motion = (link.End - place).normalized * topSpeed;
            place = Vector3.MoveTowards(place, link.End, topSpeed * dt);
            if (place == link.End)
                LeaveLink();
            Show();
        }

        void LeaveLink()
        {
            if (link == null)
                return;
            island = Navigation.Locate(link.End, NavMesh.Snap, out place);
            link = null;
            corner++;
            Show();
        }
    }
}
