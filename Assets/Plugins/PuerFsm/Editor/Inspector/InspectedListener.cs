using System.Linq;
using Argument = PuerFsm.NpcListener.Argument;

namespace PuerFsm.Editor
{
    /// <summary>What the Inspector offers for an NPC Listener.</summary>
    sealed class InspectedListener
    {
        /// <summary>The events or states to choose from. Empty if they are unknown, so that any may be typed.</summary>
        public readonly string[] Subjects;
        public readonly bool IsAboutEvent;

        /// <summary>The field that holds the UnityEvent in use.</summary>
        public readonly string Response;

        /// <summary>Why it will never respond, or null.</summary>
        public readonly string Problem;

        public InspectedListener(NpcListener listener, TypeCatalog catalog)
        {
            NpcBehaviour npc = listener.Npc;
            NpcTypeInfo type = npc == null ? null : catalog.Find(npc.NpcType);
            IsAboutEvent = listener.when == NpcListener.Trigger.EventEmitted;
            Subjects = (IsAboutEvent ? type?.emits : type?.states) ?? new string[0];
            string what = IsAboutEvent ? "event" : "state";
            Problem =
                npc == null ? "There is no NPC on this object or above it. Assign one."
                : string.IsNullOrEmpty(listener.subject) ? $"Choose the {what}."
                : Subjects.Length > 0 && !Subjects.Contains(listener.subject)
                    ? $"{type.name} has no {what} \"{listener.subject}\"."
                : null;
            Response = listener.PassedArgument switch
            {
                Argument.Number => nameof(listener.numberResponse),
                Argument.Bool => nameof(listener.boolResponse),
                Argument.Text => nameof(listener.textResponse),
                Argument.Vector => nameof(listener.vectorResponse),
                Argument.Object => nameof(listener.objectResponse),
                _ => nameof(listener.response),
            };
        }
    }
}
