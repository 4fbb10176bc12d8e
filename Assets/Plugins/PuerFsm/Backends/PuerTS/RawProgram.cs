#if !ENABLE_IL2CPP
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using PuerFsm.Scripting;
using Puerts;
using static Puerts.PuertsNative;

namespace PuerFsm.Backends
{
    /// <summary>
    /// The raw route: copies straight to and from the script's memory. It keeps no native reference of its
    /// own, only the adapter's, which PuerTS releases with the environment: QuickJS aborts over one left behind.
    /// </summary>
    sealed class RawProgram : PuertsProgram
    {
        // Static, because script may hold the native function for longer than its program lives.
        static readonly pesapi_callback onQuery = OnQuery;
        static readonly Dictionary<int, RawProgram> byId = new Dictionary<int, RawProgram>();
        static int lastId;

        readonly int id = ++lastId;
        readonly IntPtr apis;
        readonly IntPtr envRef;
        readonly IntPtr[] arguments = new IntPtr[1];

        public RawProgram(PuertsEngine engine, ScriptObject adapter, HostBridge bridge)
            : base(engine, adapter, bridge)
        {
            apis = adapter.apis;
            envRef = pesapi_get_ref_associated_env(apis, adapter.objRef);
            byId.Add(id, this);
            var scope = pesapi_open_scope(apis, envRef);
            var env = pesapi_get_env_from_ref(apis, envRef);
            var query = pesapi_create_function(apis, env, onQuery, new IntPtr(id), null);
            pesapi_set_property(apis, env, AdapterIn(env), "query", query);
            pesapi_close_scope(apis, scope);
        }

        protected override void Call(WireBuffer input, WireBuffer output)
        {
            var scope = pesapi_open_scope(apis, envRef);
            try
            {
                var env = pesapi_get_env_from_ref(apis, envRef);
                var self = AdapterIn(env);
                arguments[0] = Write(env, self, ScriptAdapter.InputSlot, input);
                var exchange = pesapi_get_property_uint32(apis, env, self, ScriptAdapter.ExchangeSlot);
                var reply = pesapi_call_function(apis, env, exchange, IntPtr.Zero, 1, arguments);
                if (pesapi_has_caught(apis, scope))
                    throw new ScriptException(
                        Marshal.PtrToStringUTF8(pesapi_get_exception_as_string(apis, scope, true))
                    );
                Read(env, reply, output);
            }
            finally
            {
                pesapi_close_scope(apis, scope);
            }
        }

        protected override void Release()
        {
            byId.Remove(id);
            base.Release();
        }

        static void OnQuery(IntPtr apis, IntPtr call)
        {
            // A managed exception must not unwind through the engine's native frames.
            try
            {
                if (!byId.TryGetValue((int)pesapi_get_userdata(apis, call), out var program))
                    throw new InvalidOperationException(HostBridge.ClosedMessage);
                program.Answer(call);
            }
            catch (Exception error)
            {
                pesapi_throw_by_string(apis, call, error.Message);
            }
        }

        void Answer(IntPtr call)
        {
            var env = pesapi_get_env(apis, call);
            Read(env, pesapi_get_arg(apis, call, 0), bridge.Request);
            var answer = bridge.Answer();
            pesapi_add_return(apis, call, Write(env, AdapterIn(env), ScriptAdapter.AnswerSlot, answer));
        }

        IntPtr AdapterIn(IntPtr env) => pesapi_get_value_from_ref(apis, env, adapter.objRef);

        /// <summary>
        /// Fills the ArrayBuffer in one of the adapter's slots, replacing it only if it is too small.
        /// </summary>
        IntPtr Write(IntPtr env, IntPtr self, uint slot, WireBuffer from)
        {
            var buffer = pesapi_get_property_uint32(apis, env, self, slot);
            var memory = MemoryOf(env, buffer, out long capacity);
            if (capacity < from.Count)
            {
                var zeros = new byte[from.Count * sizeof(int) * 2];
                buffer = pesapi_create_binary_by_value(apis, env, zeros, (UIntPtr)zeros.Length);
                pesapi_set_property_uint32(apis, env, self, slot, buffer);
                memory = MemoryOf(env, buffer, out _);
            }
            Marshal.Copy(from.Words, 0, memory, from.Count);
            return buffer;
        }

        void Read(IntPtr env, IntPtr buffer, WireBuffer to)
        {
            var memory = MemoryOf(env, buffer, out long capacity);
            int count = capacity > 0 ? Marshal.ReadInt32(memory) : 0;
            if (count < 1 || count > capacity)
                throw new ScriptException(ScriptAdapter.BadBufferMessage);
            to.Reserve(count);
            Marshal.Copy(memory, to.Words, 0, count);
        }

        IntPtr MemoryOf(IntPtr env, IntPtr buffer, out long words)
        {
            var bytes = UIntPtr.Zero;
            var memory = pesapi_get_value_binary(apis, env, buffer, ref bytes);
            words = (long)bytes.ToUInt64() / sizeof(int);
            return memory;
        }
    }
}
#endif
