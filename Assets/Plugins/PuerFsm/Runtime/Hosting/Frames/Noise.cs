using System.Collections.Generic;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>A noise that waits for the next tick.</summary>
    readonly struct Noise
    {
        public readonly Vector3 Position;
        public readonly float Range;
        readonly float loudness;
        readonly GameObject source;
        readonly string kind;

        /// <summary>Tells it from another that is just like it.</summary>
        readonly int number;
        static int made;

        public Noise(Vector3 position, float range, float loudness, GameObject source, string kind)
        {
            Position = position;
            Range = range;
            this.loudness = loudness;
            this.source = source;
            this.kind = kind;
            number = ++made;
        }

        public void Write(WireWriter writer, IHandles handles) =>
            writer.WriteNoise(Position, Range, loudness, handles.HandleOf(source), kind);

        public void WriteMissed(WireWriter writer, IHandles handles, int npc) =>
            writer.WriteMissedNoise(npc, Position, Range, loudness, handles.HandleOf(source), kind);

        /// <summary>Wakes an NPC, which gets the noise once with its next tick, unless it is the source.</summary>
        public void KeepFor(Npc npc)
        {
            if (ReferenceEquals(source, npc.GameObject))
                return;
            List<Noise> kept = npc.KeptNoises ??= new List<Noise>();
            if (kept.Count == 0 || kept[kept.Count - 1].number != number)
                kept.Add(this);
            npc.Wake();
        }
    }
}
