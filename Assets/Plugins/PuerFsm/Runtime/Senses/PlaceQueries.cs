using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Hosting;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Answers the queries about places to use.</summary>
    sealed class PlaceQueries
    {
        readonly EntityTable entities;
        readonly HashSet<string> reportedKinds = new HashSet<string>();

        public PlaceQueries(EntityTable entities) => this.entities = entities;

        public void Find(Npc npc, in PlacesQuery query, WireWriter answer)
        {
            HashSet<NpcPlace> places = PlaceRegistry.Current.OfKind(query.Kind);
            if (places == null)
            {
                if (reportedKinds.Add(query.Kind))
                    answer.WriteAnswer(NpcValue.List(PlaceRegistry.Current.Kinds));
                return;
            }
            foreach (NpcPlace place in places)
            {
                if (!npc.Physics.IsInSceneOf(npc, place.gameObject))
                    continue;
                for (int index = 0; index < place.SlotCount; index++)
                {
                    Transform slot = place.OpenSlot(index);
                    if (slot == null)
                        continue;
                    Vector3 position = slot.position;
                    if (
                        npc.Space.DropDepth(position - query.Center).sqrMagnitude
                        <= query.Radius * query.Radius
                    )
                        answer.WriteSlot(
                            entities.HandleOf(place.gameObject),
                            index,
                            position,
                            ForwardOf(slot, npc)
                        );
                }
            }
        }

        public void FindSlot(Npc npc, in PlaceSlotQuery query, WireWriter answer)
        {
            GameObject owner = entities.ObjectOf(query.Place);
            if (owner == null || !owner.TryGetComponent(out NpcPlace place) || place.ListedKind != query.Kind)
                return;
            Transform slot = place.OpenSlot(query.Index);
            if (slot != null)
                answer.WriteSlot(query.Place, query.Index, slot.position, ForwardOf(slot, npc));
        }

        static Vector3 ForwardOf(Transform slot, Npc npc) =>
            npc.Space == SpaceKind.ThreeD ? slot.forward : Art2D.DirectionOf(slot);
    }
}
