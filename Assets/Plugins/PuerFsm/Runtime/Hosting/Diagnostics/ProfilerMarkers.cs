using Unity.Profiling;

namespace PuerFsm.Hosting
{
    /// <summary>The parts of a tick, as Unity's Profiler shows them.</summary>
    static class ProfilerMarkers
    {
        public static readonly ProfilerMarker Gather = new ProfilerMarker("PuerFsm.Gather");
        public static readonly ProfilerMarker Script = new ProfilerMarker("PuerFsm.Script");
        public static readonly ProfilerMarker Apply = new ProfilerMarker("PuerFsm.Apply");
        public static readonly ProfilerMarker Handlers = new ProfilerMarker("PuerFsm.Handlers");
    }
}
