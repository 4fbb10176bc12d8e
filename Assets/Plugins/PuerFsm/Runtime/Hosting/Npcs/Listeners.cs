using System;
using System.Collections.Generic;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>A list of handlers that may change while a copy of <see cref="All"/> is being called.</summary>
    sealed class Handlers<T>
        where T : Delegate
    {
        T combined;

        public Delegate[] All { get; private set; } = Array.Empty<Delegate>();

        public void Add(T handler) => Set(Delegate.Combine(combined, handler));

        public void Remove(T handler) => Set(Delegate.Remove(combined, handler));

        void Set(Delegate handlers)
        {
            combined = (T)handlers;
            All = handlers?.GetInvocationList() ?? Array.Empty<Delegate>();
        }
    }

    /// <summary>What the game has been told of one NpcBehaviour, and who listens. Outlasts its lives.</summary>
    sealed class Listeners
    {
        public readonly Handlers<Action<string, NpcValue>> Emitted = new Handlers<Action<string, NpcValue>>();
        public readonly Handlers<Action<string>> Entered = new Handlers<Action<string>>();
        public readonly Handlers<Action<string>> Exited = new Handlers<Action<string>>();
        public readonly List<string> ActiveStates = new List<string>(4);
        Dictionary<string, Handlers<Action<NpcValue>>> named;
        Npc shown;

        public bool IsIn(string state) => ActiveStates.Contains(state);

        public Handlers<Action<NpcValue>> Named(string eventName)
        {
            named ??= new Dictionary<string, Handlers<Action<NpcValue>>>();
            if (!named.TryGetValue(Require.Name(eventName, nameof(eventName)), out var handlers))
                named[eventName] = handlers = new Handlers<Action<NpcValue>>();
            return handlers;
        }

        /// <summary>Drops the states of a life that is over. One that failed never left them.</summary>
        public void Forget(Npc life)
        {
            if (shown == life)
                ActiveStates.Clear();
        }

        public void Tell(Npc life, CommandCode what, string name, in NpcValue payload)
        {
            if (shown != life)
                ActiveStates.Clear();
            shown = life;
            if (what == CommandCode.Entered)
            {
                ActiveStates.Add(name);
                Call(Entered.All, life, name, payload);
            }
            else if (what == CommandCode.Exited)
            {
                ActiveStates.Remove(name);
                Call(Exited.All, life, name, payload);
            }
            else
            {
                if (named != null && named.TryGetValue(name, out var handlers))
                    Call(handlers.All, life, name, payload);
                Call(Emitted.All, life, name, payload);
            }
        }

        static void Call(Delegate[] handlers, Npc life, string name, in NpcValue payload)
        {
            foreach (var handler in handlers)
            {
                try
                {
                    if (handler is Action<string> ofState)
                        ofState(name);
                    else if (handler is Action<NpcValue> ofEvent)
                        ofEvent(payload);
                    else
                        ((Action<string, NpcValue>)handler)(name, payload);
                }
                catch (Exception error)
                {
                    Debug.LogException(error, life.GameObject);
                }
            }
        }
    }
}
