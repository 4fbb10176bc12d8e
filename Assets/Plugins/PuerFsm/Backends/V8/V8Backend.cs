using System.Runtime.CompilerServices;
using PuerFsm.Scripting;
using Puerts;
using UnityEngine;
using UnityEngine.Scripting;

[assembly: AlwaysLinkAssembly]
[assembly: InternalsVisibleTo("PuerFsm.HostTests")]

namespace PuerFsm.Backends
{
    /// <summary>Registers V8, the fastest engine, ahead of the others.</summary>
    [Preserve]
    static class V8Backend
    {
#if UNITY_EDITOR
        // A recompile during play empties the registry, and does not rerun the runtime's hook.
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [Preserve]
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Register() =>
            ScriptEngines.Register("PuerTS V8", 30, () => new PuertsEngine(Choose(new DefaultLoader())));

        internal static Backend Choose(ILoader loader)
        {
#if UNITY_EDITOR
            if (DebugPort.IsAllowed)
                return new DebuggableV8(loader);
#endif
            return new BackendV8(loader);
        }
    }
}
