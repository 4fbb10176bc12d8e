using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>A noise that waits for the next tick.</summary>
    readonly struct Noise
    {
        readonly Vector3 position;
        readonly float range;
        readonly float loudness;
        readonly GameObject source;
        readonly string kind;

        public Noise(Vector3 position, float range, float loudness, GameObject source, string kind)
        {
            this.position = position;
            this.range = range;
            this.loudness = loudness;
            this.source = source;
            this.kind = kind;
        }

        public void Write(WireWriter writer, IHandles handles) =>
            writer.WriteNoise(position, range, loudness, handles.HandleOf(source), kind);
    }
}
