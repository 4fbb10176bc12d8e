#if UNITY_EDITOR
using UnityEditorInternal;
using UnityEngine;

namespace UnityEditorInternal
{
    public static partial class InternalEditorUtility
    {
        public static bool isApplicationActive { get; internal set; } = true;

        public static string[] tags => UnityStandIn.Project.Tags;
    }
}

namespace UnityStandIn
{
    public static partial class UnityEditorApp
    {
        /// <summary>
        /// Lets time pass while another program has the focus. The editor goes on updating, but the game has
        /// frames only with Run In Background, or in batch mode.
        /// </summary>
        public static void SpendInBackground(int updates)
        {
            InternalEditorUtility.isApplicationActive = false;
            for (int i = 0; i < updates; i++)
            {
                if (Application.runInBackground || Application.isBatchMode)
                    Game.Frame();
                else
                    Update(0.02);
            }
            InternalEditorUtility.isApplicationActive = true;
        }
    }
}
#endif
