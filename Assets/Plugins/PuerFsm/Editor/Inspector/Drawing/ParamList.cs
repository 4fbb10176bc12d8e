using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>A path's waypoints or a list of states, which can be reordered.</summary>
    sealed class ParamList
    {
        readonly List<NpcValue> items = new List<NpcValue>();
        ReorderableList list;

        /// <summary>Objects that are dropped on a path's header join its end.</summary>
        public void DrawHeader(Rect rect, GUIContent label, ParamRow row, bool allowScene)
        {
            Rect right = EditorGUI.PrefixLabel(rect, label);
            if (row.IsMixed)
            {
                if (GUI.Button(right, "Mixed: copy the first to all", EditorStyles.miniButton))
                    row.Set(row.Value);
            }
            else if (row.Param.Kind == NpcParamKind.Path)
                GUI.Label(right, "Drop waypoints here", EditorStyles.centeredGreyMiniLabel);

            Event now = Event.current;
            bool isDragging = now.type == EventType.DragUpdated || now.type == EventType.DragPerform;
            if (
                !isDragging
                || !GUI.enabled
                || row.Param.Kind != NpcParamKind.Path
                || !rect.Contains(now.mousePosition)
            )
                return;
            NpcValue[] dropped = DragAndDrop
                .objectReferences.OfType<GameObject>()
                .Where(each => allowScene || EditorUtility.IsPersistent(each))
                .Select(each => (NpcValue)each)
                .ToArray();
            if (dropped.Length == 0)
                return;
            DragAndDrop.visualMode = DragAndDropVisualMode.Copy;
            if (now.type == EventType.DragPerform)
            {
                DragAndDrop.AcceptDrag();
                row.EditList(own => own.AddRange(dropped));
            }
            now.Use();
        }

        public void DrawItems(ParamRow row, string[] states, bool allowScene)
        {
            if (row.IsMixed)
                return;
            // It caches its rows' heights, and does not look for a count that undo has changed.
            if (list == null || items.Count != row.Value.Count)
                list = new ReorderableList(items, typeof(NpcValue), true, false, true, true)
                {
                    headerHeight = 2,
                };
            items.Clear();
            items.AddRange(row.Value.Items());

            bool isPath = row.Param.Kind == NpcParamKind.Path;
            list.onReorderCallback = _ => row.Set(NpcValue.List(items));
            list.onAddCallback = _ =>
                row.EditList(own =>
                    own.Add(
                        isPath
                            ? null
                            : states.Except(own.Select(item => item.AsString())).FirstOrDefault() ?? ""
                    )
                );
            list.onCanRemoveCallback = _ => items.Count > 0;
            list.onRemoveCallback = _ =>
                row.EditList(own =>
                    own.RemoveAt(list.index >= 0 && list.index < own.Count ? list.index : own.Count - 1)
                );
            list.drawElementCallback = (rect, index, _, _) =>
            {
                rect = new Rect(rect.x, rect.y + 1, rect.width, EditorGUIUtility.singleLineHeight);
                EditorGUI.BeginChangeCheck();
                NpcValue edited = DrawItem(rect, items[index], isPath, states, allowScene);
                if (EditorGUI.EndChangeCheck())
                    row.EditList(own => own[index] = edited);
            };

            Rect area = EditorGUI.IndentedRect(EditorGUILayout.GetControlRect(false, list.GetHeight()));
            using (new EditorGUI.IndentLevelScope(-EditorGUI.indentLevel))
                list.DoList(area);
        }

        static NpcValue DrawItem(Rect rect, NpcValue item, bool isPath, string[] states, bool allowScene)
        {
            // Only code gives a path points, and then it cannot be edited.
            if (item.Kind == NpcValueKind.Vector)
                return EditorGUI.Vector3Field(rect, GUIContent.none, item.AsVector3());
            if (isPath)
                return ParamFields.ObjectField(rect, GUIContent.none, item, allowScene);
            return states.Length > 0
                ? ParamFields.Popup(rect, GUIContent.none, item.AsString(), states)
                : EditorGUI.TextField(rect, item.AsString()) ?? "";
        }
    }
}
