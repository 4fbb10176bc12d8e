namespace PuerFsm.Backends
{
    /// <summary>
    /// The script half of a program. C# holds only this adapter object, so closing it frees the bundle at once,
    /// without waiting for a managed finalizer.
    /// </summary>
    static class ScriptAdapter
    {
        /// <summary>What stack traces call the adapter's own frames.</summary>
        public const string FileName = "puerfsm-port";

        // The adapter's numbered properties, which native code reads without making a string.
        public const uint ExchangeSlot = 0;
        public const uint InputSlot = 1;
        public const uint AnswerSlot = 2;

        /// <summary>The character for eleven bits of zero, in a buffer that <see cref="TextProgram"/> sends.</summary>
        public const int FirstCharacter = 0x100;

        /// <summary>The global in which the adapter shows a new buffer to <see cref="SharedMemory"/>, for one call.</summary>
        public const string SharedGlobal = "__puerfsmShared";

        public const string BadBufferMessage =
            "The bundle handed over something that is not a wire buffer. Rebuild it with this version of puerfsm.";

        // `query` and `exchange` are the delegate route. The raw route replaces `query` and bypasses `exchange`.
        // In a WebGL player, `useText` replaces `query`, and `exchangeText` stands for `exchange`.
        public static readonly string Source =
            $@"(bridge) => {{
  globalThis.__puerfsm = undefined;
  const decode = (slot, text) => {{
    const count = text.length / 3;
    if (adapter[slot].byteLength < count * 4) adapter[slot] = new ArrayBuffer(count * 8);
    const words = new Int32Array(adapter[slot], 0, count);
    const bits = (at) => text.charCodeAt(at) - {FirstCharacter};
    for (let i = 0; i < count; i++) words[i] = bits(3 * i) | (bits(3 * i + 1) << 11) | (bits(3 * i + 2) << 22);
    return adapter[slot];
  }};
  let waitingRequest;
  const wordsUsed = (buffer) => {{
    const words = buffer instanceof ArrayBuffer && buffer.byteLength >= 4 ? new Int32Array(buffer, 0, 1)[0] : 0;
    if (words < 1 || words * 4 > buffer.byteLength) throw new Error('{BadBufferMessage}');
    return words;
  }};
  const used = (buffer) => new Uint8Array(buffer, 0, wordsUsed(buffer) * 4);
  let shared = new Int32Array(0);
  const grow = () => {{
    const larger = new Int32Array(Math.max(1024, 2 * shared.length));
    globalThis.{SharedGlobal} = larger.buffer;
    bridge.LocateMemory();
    shared = larger;
    delete globalThis.{SharedGlobal};
  }};
  const put = (buffer) => {{
    const count = wordsUsed(buffer);
    while (shared.length < count) grow();
    shared.set(new Int32Array(buffer, 0, count));
  }};
  const take = (slot) => {{
    const count = shared[0];
    if (adapter[slot].byteLength < count * 4) adapter[slot] = new ArrayBuffer(count * 8);
    new Int32Array(adapter[slot]).set(shared.subarray(0, count));
    return adapter[slot];
  }};
  const adapter = {{
    {ExchangeSlot}: undefined,
    {InputSlot}: new ArrayBuffer(1024),
    {AnswerSlot}: new ArrayBuffer(1024),
    query: (request) => {{
      put(request);
      for (let fits = bridge.Query(); !fits; fits = bridge.WriteAnswer()) grow();
      return take({AnswerSlot});
    }},
    exchange: () => put(adapter[{ExchangeSlot}](take({InputSlot}))),
    grow,
    exchangeText: (text) => used(adapter[{ExchangeSlot}](decode({InputSlot}, text))),
    takeRequest: () => waitingRequest,
    useText() {{
      adapter.query = (request) => {{
        waitingRequest = used(request);
        return decode({AnswerSlot}, bridge.QueryAsText());
      }};
    }},
    start(fileName) {{
      const entry = globalThis.__puerfsm;
      globalThis.__puerfsm = undefined;
      const fail = (why) => {{
        throw new Error(fileName + ' is not a puerfsm bundle: ' + why + '. Use the file that the puerfsm build writes.');
      }};
      if (typeof entry !== 'function') fail('it does not set globalThis.__puerfsm to a function');
      adapter[{ExchangeSlot}] = entry({{ query: adapter.query, gameObject: (handle) => bridge.GameObjectOf(handle) }});
      if (typeof adapter[{ExchangeSlot}] !== 'function') fail('its __puerfsm returns no function');
    }},
    close() {{
      globalThis.__puerfsm = waitingRequest = adapter[{ExchangeSlot}] = adapter[{InputSlot}] = adapter[{AnswerSlot}] = undefined;
      shared = new Int32Array(0);
    }},
  }};
  return adapter;
}}";
    }
}
