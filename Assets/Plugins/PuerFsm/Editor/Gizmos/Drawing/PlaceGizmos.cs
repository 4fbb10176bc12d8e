using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>Draws where NPCs stand at each place, and which way they face.</summary>
    static class PlaceGizmos
    {
        const float SlotRadius = 0.4f;
        const float ArrowLength = 0.8f;
        const float UnselectedAlpha = 0.4f;

        [DrawGizmo(
            GizmoType.Selected | GizmoType.InSelectionHierarchy | GizmoType.NonSelected | GizmoType.Pickable
        )]
        static void Draw(NpcPlace place, GizmoType how)
        {
            bool isSelected = (how & (GizmoType.Selected | GizmoType.InSelectionHierarchy)) != 0;
            Color color = place.enabled ? new Color(1, 0.6f, 0.1f) : Color.gray;
            color.a = isSelected ? 1 : UnselectedAlpha;
            Gizmos.color = color;
            for (int index = 0; index < place.SlotCount; index++)
            {
                Transform slot = place.OpenSlot(index);
                if (slot == null)
                    continue;
                var (forward, side) = NpcOutlines.AxesOf(place, slot, TypeCatalog.Current);
                side *= SlotRadius / 2;
                Vector3 tip = slot.position + forward * ArrowLength;
                Vector3 neck = slot.position + forward * SlotRadius;
                Gizmos.DrawWireSphere(slot.position, SlotRadius);
                Gizmos.DrawLine(slot.position, tip);
                Gizmos.DrawLine(tip, neck + side);
                Gizmos.DrawLine(tip, neck - side);
                if (!isSelected)
                    continue;
                Gizmos.DrawLine(place.transform.position, slot.position);
                Handles.Label(slot.position, $"{place.Kind} {index}");
            }
        }
    }
}
