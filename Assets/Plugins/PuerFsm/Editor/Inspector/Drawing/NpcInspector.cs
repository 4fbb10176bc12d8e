using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuerFsm.Editor
{
    /// <summary>The Inspector of <see cref="NpcBehaviour"/> and its subclasses. Derive a custom editor from it.</summary>
    [CustomEditor(typeof(NpcBehaviour), editorForChildClasses: true)]
    [CanEditMultipleObjects]
    public class NpcInspector : UnityEditor.Editor
    {
        const string ScriptField = "m_Script";

        readonly ParamRows rows = new ParamRows();
        NpcSelection selection;

        TypeCatalog Catalog => TypeCatalog.For(target as NpcBehaviour);

        /// <summary>True in play, and when a build has changed the NPC types.</summary>
        public override bool RequiresConstantRepaint() =>
            Application.isPlaying || (selection != null && selection.Catalog != Catalog);

        /// <summary>Draws the type, the component's own fields, the params, any notices, and in play the states.</summary>
        public override void OnInspectorGUI()
        {
            // Refreshed only on Layout, since IMGUI needs the same controls in the event that follows it.
            if (selection == null || Event.current.type == EventType.Layout)
                selection = new NpcSelection(targets.Cast<NpcBehaviour>(), Catalog);

            serializedObject.Update();
            using (new EditorGUI.DisabledScope(true))
                EditorGUILayout.PropertyField(serializedObject.FindProperty(ScriptField));
            DrawType(serializedObject.FindProperty(nameof(NpcBehaviour.npcType)));
            DrawPropertiesExcluding(
                serializedObject,
                ScriptField,
                nameof(NpcBehaviour.npcType),
                nameof(NpcBehaviour.paramTable)
            );
            if (serializedObject.ApplyModifiedProperties())
                selection.ResendParams();

            rows.Draw(selection, serializedObject);
            // Notices come and go. Drawn above the fields, they would move the fields from under the pointer.
            selection.Notices.ForEach(DrawNotice);
            if (selection.ActiveStates != null)
                DrawStates();
        }

        void DrawType(SerializedProperty property)
        {
            var label = new GUIContent("NPC Type", property.tooltip);
            if (selection.Catalog.Problem != null)
            {
                EditorGUILayout.PropertyField(property, label);
                return;
            }
            Rect rect = EditorGUILayout.GetControlRect();
            using var scope = new EditorGUI.PropertyScope(rect, label, property);
            using var check = new EditorGUI.ChangeCheckScope();
            var options = selection.TypeChoices.Select(choice => new GUIContent(choice.label)).ToArray();
            int chosen = EditorGUI.Popup(rect, scope.content, selection.TypeIndex, options);
            if (check.changed)
                property.stringValue = selection.TypeChoices[chosen].name;
        }

        void DrawNotice(Notice notice)
        {
            EditorGUILayout.HelpBox(
                notice.Text,
                notice.Severity switch
                {
                    Severity.Error => MessageType.Error,
                    Severity.Warning => MessageType.Warning,
                    _ => MessageType.Info,
                }
            );
            if (notice.Fixes.Count == 0)
                return;
            using var line = new EditorGUILayout.HorizontalScope();
            GUILayout.FlexibleSpace();
            foreach (var fixes in notice.Fixes.GroupBy(fix => fix.label))
            {
                bool isMenu = fixes.First().option != null;
                if (
                    !GUILayout.Button(fixes.Key, isMenu ? EditorStyles.miniPullDown : EditorStyles.miniButton)
                )
                    continue;
                if (!isMenu)
                {
                    selection.Fix(fixes.First().run);
                    // It may have added a component, which rebuilds the Inspector.
                    GUIUtility.ExitGUI();
                }
                var menu = new GenericMenu();
                foreach (var fix in fixes)
                    menu.AddItem(new GUIContent(fix.option), false, () => selection.Fix(fix.run));
                menu.ShowAsContext();
            }
        }

        void DrawStates()
        {
            EditorGUILayout.Space();
            EditorGUILayout.LabelField("States", EditorStyles.boldLabel);
            EditorGUILayout.LabelField("Active", selection.ActiveStates, EditorStyles.wordWrappedLabel);
            foreach (var (time, change) in selection.Transitions)
                EditorGUILayout.LabelField(time, change, EditorStyles.wordWrappedMiniLabel);
        }
    }

    /// <summary>Keeps a custom editor's default drawing from offering the raw slots, whose order must not change.</summary>
    [CustomPropertyDrawer(typeof(ParamTable))]
    sealed class ParamTableDrawer : PropertyDrawer
    {
        public override void OnGUI(Rect position, SerializedProperty property, GUIContent label) =>
            EditorGUI.LabelField(
                position,
                "Params",
                $"Derive your editor from {nameof(NpcInspector)} to edit them."
            );
    }
}
