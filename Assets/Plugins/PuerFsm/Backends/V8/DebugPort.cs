#if UNITY_EDITOR
using UnityEditor;

namespace PuerFsm.Backends
{
    /// <summary>
    /// The user's permission to open V8's debug port. It is saved nowhere, so it ends with the editor.
    /// </summary>
    static class DebugPort
    {
        /// <summary>The one in the launch configuration that <c>puerfsm init</c> writes.</summary>
        public const int Number = 8990;

        const string Item = "Tools/PuerFsm/Allow Debugger";
        const string Key = "PuerFsm.DebugPort";

        public static bool IsAllowed => SessionState.GetBool(Key, false);

        [MenuItem(Item, false, 22)]
        static void Toggle() => SessionState.SetBool(Key, !IsAllowed && Confirm());

        [MenuItem(Item, true)]
        static bool ShowCheck()
        {
            Menu.SetChecked(Item, IsAllowed);
            return true;
        }

        static bool Confirm() =>
            EditorUtility.DisplayDialog(
                "puerfsm",
                $"From the next play, PuerTS will open port {Number} on every network interface, with no password. "
                    + "Whoever can reach it can run any code on this computer, so block it in your firewall.\n\n"
                    + "This lasts until you turn it off or close Unity.",
                "Allow",
                "Cancel"
            );
    }
}
#endif
