using PuerFsm.Scripting;
using Puerts;
using UnityEngine;
using UnityEngine.Scripting;

[assembly: AlwaysLinkAssembly]

namespace PuerFsm.Backends
{
    /// <summary>Registers QuickJS, the smallest engine, for when no other is installed.</summary>
    [Preserve]
    static class QuickJSBackend
    {
#if UNITY_EDITOR
        // A recompile during play empties the registry, and does not rerun the runtime's hook.
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [Preserve]
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Register() =>
            ScriptEngines.Register("PuerTS QuickJS", 10, () => new PuertsEngine(new BackendQuickJS()));
    }
}
