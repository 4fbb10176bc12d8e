using PuerFsm.Scripting;
using Puerts.WebGL;
using UnityEngine;
using UnityEngine.Scripting;

[assembly: AlwaysLinkAssembly]

namespace PuerFsm.Backends
{
    /// <summary>Registers the browser's engine. A page has one environment, which is never disposed.</summary>
    [Preserve]
    static class WebGLBackend
    {
        [Preserve]
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Register() =>
            ScriptEngines.Register("PuerTS WebGL", 20, () => PuertsEngine.Borrow(MainEnv.Get(), tick: true));
    }
}
