using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>Draws the params in their groups, each with its label, override mark, reset button and menu.</summary>
    sealed class ParamRows
    {
        const float ButtonWidth = 20;

        readonly Dictionary<string, ParamList> lists = new Dictionary<string, ParamList>();
        NpcSelection selection;
        SerializedObject serialized;

        public void Draw(NpcSelection selection, SerializedObject serialized)
        {
            (this.selection, this.serialized) = (selection, serialized);
            if (selection.Groups.Count == 0)
                return;
            EditorGUILayout.Space();
            EditorGUILayout.LabelField("Params", EditorStyles.boldLabel);
            foreach (var (name, rows) in selection.Groups)
            {
                if (name != "" && !DrawFoldout(name, rows))
                    continue;
                using var indent = new EditorGUI.IndentLevelScope(name == "" ? 0 : 1);
                foreach (var row in rows)
                    DrawRow(row);
            }
        }

        static Texture WarningIconIf(bool hasNotice) =>
            hasNotice ? EditorGUIUtility.FindTexture("console.warnicon.sml") : null;

        bool DrawFoldout(string name, ParamRow[] rows)
        {
            string key = $"puerfsm.group.{name}";
            int stored = rows.Count(row => row.IsStored);
            var label = new GUIContent(
                ObjectNames.NicifyVariableName(name) + (stored > 0 ? $" ({stored} set)" : ""),
                WarningIconIf(rows.Any(selection.HasNotice))
            );
            bool wasOpen = SessionState.GetBool(key, false);
            SessionState.SetBool(key, EditorGUILayout.Foldout(wasOpen, label, toggleOnLabelClick: true));
            return wasOpen;
        }

        void DrawRow(ParamRow row)
        {
            Rect line = EditorGUILayout.GetControlRect();
            var field = new Rect(line.x, line.y, line.width - ButtonWidth, line.height);
            var label = new GUIContent(
                ObjectNames.NicifyVariableName(row.Param.ShortName),
                WarningIconIf(selection.HasNotice(row)),
                row.Tooltip
            );
            bool allowScene = !selection.Npcs.Any(npc => EditorUtility.IsPersistent(npc.Npc));
            bool isList = row.Param.Kind == NpcParamKind.Path || row.Param.Kind == NpcParamKind.States;
            if (isList && !lists.ContainsKey(row.Param.name))
                lists[row.Param.name] = new ParamList();

            // For the bold label and the blue bar alone. In other events it would offer to delete the array
            // element, which shifts every later slot.
            SerializedProperty marked = Event.current.type == EventType.Repaint ? OverrideOf(row) : null;
            if (marked != null)
                EditorGUI.BeginProperty(line, label, marked);
            using (new EditorGUI.DisabledScope(row.ReadOnlyReason != null))
            {
                EditorGUI.showMixedValue = row.IsMixed;
                if (isList)
                    lists[row.Param.name].DrawHeader(field, label, row, allowScene);
                else
                    ParamFields.Draw(field, label, row, allowScene);
                EditorGUI.showMixedValue = false;
            }
            if (marked != null)
                EditorGUI.EndProperty();

            var button = new Rect(field.xMax + 2, line.y, ButtonWidth - 2, EditorGUIUtility.singleLineHeight);
            if (
                row.IsStored && GUI.Button(button, new GUIContent("×", "Use the default"), EditorStyles.label)
            )
            {
                // A field that is being typed in would go on showing its text.
                GUI.FocusControl(null);
                row.Reset();
            }
            if (Event.current.type == EventType.ContextClick && line.Contains(Event.current.mousePosition))
                ShowMenu(row);
            using (new EditorGUI.DisabledScope(row.ReadOnlyReason != null))
            {
                if (isList)
                    lists[row.Param.name].DrawItems(row, selection.Npcs[0].Type.states, allowScene);
            }
        }

        // Unity will not look into arrays this long for several objects at once.
        SerializedProperty OverrideOf(ParamRow row) =>
            selection.Npcs.Length > 1
                ? null
                : selection
                    .Npcs[0]
                    .Store.PropertyPaths(row.Param.name)
                    .Select(serialized.FindProperty)
                    .FirstOrDefault(property => property?.prefabOverride == true);

        void ShowMenu(ParamRow row)
        {
            var menu = new GenericMenu();
            InspectedNpc first = selection.Npcs[0];
            if (OverrideOf(row) != null)
            {
                foreach (var prefab in first.Store.Prefabs.Where(_ => !EditorUtility.IsPersistent(first.Npc)))
                {
                    var label = new GUIContent($"Apply to Prefab '{prefab.transform.root.name}'");
                    string path = AssetDatabase.GetAssetPath(prefab);
                    if (PrefabUtility.IsPartOfImmutablePrefab(prefab))
                        menu.AddDisabledItem(label);
                    else
                        menu.AddItem(label, false, () => first.Store.Apply(row.Param.name, path));
                }
            }
            if (selection.Npcs.Any(npc => npc.Store.Prefabs.Any()))
                menu.AddItem(new GUIContent("Revert to Prefab"), false, row.Revert);
            menu.AddItem(new GUIContent("Use Default"), false, row.Reset);
            menu.AddItem(
                new GUIContent("Copy Name"),
                false,
                () => EditorGUIUtility.systemCopyBuffer = row.Param.name
            );
            GUI.FocusControl(null);
            menu.ShowAsContext();
            Event.current.Use();
        }
    }
}
