using System;
using PuerFsm.Scripting;
using Puerts;

namespace PuerFsm.Backends
{
    /// <summary>
    /// The delegate route in a WebGL player, where PuerTS 3.0.2 has two faults. It may free the managed memory of a
    /// buffer that C# hands to script, so buffers go that way as text. And it never frees a buffer or a string that
    /// script passes to C#, so buffers come back only as results.
    /// </summary>
    sealed class TextProgram : DelegateProgram
    {
        readonly Func<string, ArrayBuffer> exchange;

        public TextProgram(PuertsEngine engine, ScriptObject adapter, HostBridge bridge)
            : base(engine, adapter, bridge)
        {
            exchange = adapter.Get<Func<string, ArrayBuffer>>("exchangeText");
            bridge.FetchRequest = adapter.Get<Func<ArrayBuffer>>("takeRequest");
            adapter.Get<Action>("useText")();
        }

        /// <summary>Three characters for each word in use, none of which a text decoder would change or stop at.</summary>
        public static string Encode(WireBuffer buffer) =>
            string.Create(
                buffer.Count * 3,
                buffer.Words,
                (text, words) =>
                {
                    for (int i = 0; i < text.Length; i++)
                    {
                        uint bits = (uint)words[i / 3] >> (i % 3 * 11);
                        text[i] = (char)(ScriptAdapter.FirstCharacter + (bits & 0x7FF));
                    }
                }
            );

        /// <summary>Copies a buffer that the adapter has checked and cut to the words in use.</summary>
        public static void Unpack(ArrayBuffer from, WireBuffer to)
        {
            to.Reserve(from.Count / sizeof(int));
            Buffer.BlockCopy(from.Bytes, 0, to.Words, 0, from.Count);
        }

        protected override void Send(WireBuffer input, WireBuffer output) =>
            Unpack(exchange(Encode(input)), output);
    }
}
