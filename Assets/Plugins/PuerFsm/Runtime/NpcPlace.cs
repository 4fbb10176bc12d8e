using System;
using System.Collections.Generic;
using PuerFsm.Senses;
using UnityEngine;

namespace PuerFsm
{
    /// <summary>
    /// Marks an object that NPCs can use, such as a bed, a workbench or cover. They find it for as long as it is
    /// enabled.
    /// </summary>
    [AddComponentMenu("PuerFsm/NPC Place")]
    [DisallowMultipleComponent]
    public sealed class NpcPlace : MonoBehaviour
    {
        [Tooltip("Your own word for it, such as Bed. Scripts look for places by their kind.")]
        [SerializeField]
        internal string kind = "";

        [Tooltip(
            "One Transform for each NPC that can use it at once: where it stands, facing along the blue axis, "
                + "or in 2D the red one. "
                + "Left empty, this object is the one slot."
        )]
        [SerializeField]
        internal List<Transform> slots = new List<Transform>();

        [NonSerialized]
        string listedKind;

        /// <summary>The name by which scripts look for it. After a change, NPCs that were using it leave.</summary>
        public string Kind
        {
            get => kind?.Trim() ?? "";
            set
            {
                kind = value;
                ListAgain();
            }
        }

        /// <summary>
        /// Where NPCs stand and which way they face. If it is empty, this object is the one slot. A slot that is
        /// null or inactive is closed. NPCs know a slot by its index, so close one rather than remove it.
        /// </summary>
        public IList<Transform> Slots => slots;

        /// <summary>The kind under which NPCs find it, or null while they do not.</summary>
        internal string ListedKind => listedKind;

        internal int SlotCount => Math.Max(1, slots.Count);

        /// <summary>Null if there is no such slot, or it is closed.</summary>
        internal Transform OpenSlot(int index)
        {
            if (index < 0 || index >= SlotCount)
                return null;
            Transform slot = slots.Count == 0 ? transform : slots[index];
            return slot != null && slot.gameObject.activeInHierarchy ? slot : null;
        }

        void OnEnable()
        {
            listedKind = Kind;
            PlaceRegistry.Current.Add(listedKind, this);
        }

        void OnDisable()
        {
            if (listedKind != null)
                PlaceRegistry.Current.Remove(listedKind, this);
            listedKind = null;
        }

        void ListAgain()
        {
            if (listedKind == null || listedKind == Kind)
                return;
            OnDisable();
            OnEnable();
        }

#if UNITY_EDITOR
        void OnValidate() => ListAgain();
#endif
    }
}
