using PuerFsm.Hosting;
using UnityEngine;
using UnityEngine.Scripting;

namespace PuerFsm.Senses
{
    /// <summary>Sits beside the Animator, which may be on a child, where clips' events arrive.</summary>
    [AddComponentMenu("")]
    sealed class AnimationRelay : Relay
    {
        public static void Attach(Animator animator, Npc npc) =>
            Attach<AnimationRelay>(animator.gameObject, npc);

        /// <summary>The function that an animation event names. Its string is the event's name.</summary>
        [Preserve]
        public void NpcEvent(string eventName) =>
            Npc?.QueueEvent("Animation", NpcValue.Record(("name", eventName ?? "")));
    }
}
