using System.Collections.Generic;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// Events and state changes that wait for the game's handlers, in order. A handler that saves or loads
    /// may add more.
    /// </summary>
    sealed class NotificationQueue
    {
        const CommandCode LifeIsOver = 0;

        readonly List<(Npc npc, CommandCode what, string name, NpcValue payload)> items = new List<(
            Npc,
            CommandCode,
            string,
            NpcValue
        )>(64);

        /// <summary>Makes room for each of these NPCs to change state, so that a busy tick does not allocate.</summary>
        public void Reserve(int npcs)
        {
            if (items.Capacity < 2 * npcs)
                items.Capacity = 3 * npcs;
        }

        public void Add(Npc npc, CommandCode what, string name, in NpcValue payload = default) =>
            items.Add((npc, what, name, payload));

        public void AddEndOf(Npc npc) => Add(npc, LifeIsOver, null);

        public void Deliver()
        {
            for (int i = 0; i < items.Count; i++)
            {
                var (npc, what, name, payload) = items[i];
                if (what == CommandCode.Studio)
                    StudioPipe.RaiseReceived(name);
                else if (what == LifeIsOver)
                    npc.Behaviour.Callbacks.ClearStatesOf(npc);
                else
                    npc.Behaviour.Callbacks.Notify(npc, what, name, payload);
            }
            items.Clear();
        }
    }
}
