using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>Draws the states of every playing NPC, and the senses and paths of those that are selected.</summary>
    static class NpcGizmos
    {
        const float WaypointRadius = 0.2f;

        static GUIStyle labelStyle;

        [DrawGizmo(GizmoType.Selected | GizmoType.InSelectionHierarchy | GizmoType.NonSelected)]
        static void Draw(NpcBehaviour npc, GizmoType how)
        {
            if (NpcOutlines.LabelOf(npc) is string label)
            {
                labelStyle ??= new GUIStyle(EditorStyles.whiteMiniLabel)
                {
                    alignment = TextAnchor.LowerCenter,
                };
                Handles.Label(NpcOutlines.LabelPositionOf(npc), label, labelStyle);
            }
            if ((how & (GizmoType.Selected | GizmoType.InSelectionHierarchy)) == 0)
                return;
            foreach (var outline in NpcOutlines.Of(new InspectedNpc(npc, TypeCatalog.For(npc))))
            {
                Color color = ColorOf(outline.Kind);
                Gizmos.color = new Color(color.r, color.g, color.b, outline.IsOn ? 1 : 0.25f);
                for (int i = 1; i < outline.Points.Length; i++)
                    Gizmos.DrawLine(outline.Points[i - 1], outline.Points[i]);
                if (outline.Kind != OutlineKind.Path)
                    continue;
                // The first is larger, which shows the direction.
                for (int i = 0; i < outline.Points.Length; i++)
                    Gizmos.DrawWireSphere(outline.Points[i], i == 0 ? 2 * WaypointRadius : WaypointRadius);
            }
        }

        [DrawGizmo(GizmoType.Selected)]
        static void Draw(NpcNoise noise, GizmoType how)
        {
            Gizmos.color = ColorOf(OutlineKind.Hearing);
            Gizmos.DrawWireSphere(noise.transform.position, noise.range);
        }

        static Color ColorOf(OutlineKind kind) =>
            kind switch
            {
                OutlineKind.Vision => Color.yellow,
                OutlineKind.Hearing => Color.cyan,
                OutlineKind.Proximity => Color.magenta,
                OutlineKind.Ray => Color.red,
                OutlineKind.Path => Color.green,
                _ => Color.white,
            };
    }
}
