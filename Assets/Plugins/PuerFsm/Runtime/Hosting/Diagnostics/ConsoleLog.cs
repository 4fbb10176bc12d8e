using System;
using System.Collections.Generic;
using PuerFsm.Wire;
using UnityEngine;
using Object = UnityEngine.Object;

namespace PuerFsm.Hosting
{
    /// <summary>Writes to Unity's console.</summary>
    sealed class ConsoleLog
    {
        const string Prefix = "[puerfsm] ";

        readonly HashSet<(string, string)> logged = new HashSet<(string, string)>();

        public static void Log(LogLevel level, string message, Object context = null)
        {
            if (level == LogLevel.Info)
                Debug.Log(Prefix + message, context);
            else if (level == LogLevel.Warning)
                Debug.LogWarning(Prefix + message, context);
            else
                Debug.LogError(Prefix + message, context);
        }

        /// <summary>Lets each mistake be logged again, for new code.</summary>
        public void Reset() => logged.Clear();

        /// <summary>Logs a mistake of set-up once for each NPC type, as a prefab's copies all share it.</summary>
        public void ErrorOnce(Npc npc, string problem, Exception cause = null)
        {
            if (logged.Add((npc.Type, problem)))
                Log(LogLevel.Error, $"{npc} {problem}{(cause == null ? "" : $"\n{cause}")}", npc.GameObject);
        }
    }
}
