using System;
using System.Reflection;
using System.Runtime.InteropServices;
using PuerFsm.Scripting;
using Puerts;
using static Puerts.PuertsNative;

namespace PuerFsm.Backends
{
    /// <summary>
    /// An ArrayBuffer of the adapter's, which C# reads and writes in place. As an argument or a result, PuerTS would copy
    /// it into a new array each time. No engine moves a buffer's memory, and the bundle never gets this one.
    /// </summary>
    sealed class SharedMemory
    {
        /// <summary>PuerTS has this field under both Mono and IL2CPP, but under IL2CPP no public way to it.</summary>
        static readonly FieldInfo EnvRefField = typeof(ScriptEnv).GetField(
            "envRef",
            BindingFlags.Instance | BindingFlags.NonPublic
        );

        readonly IntPtr apis;
        readonly IntPtr envRef;
        IntPtr address;

        public SharedMemory(ScriptEnv env) =>
            (apis, envRef) = (env.Backend.GetApi(), (IntPtr)EnvRefField.GetValue(env));

        /// <summary>False with a version of PuerTS that lacks the field.</summary>
        public static bool IsSupported => EnvRefField?.FieldType == typeof(IntPtr);

        /// <summary>In words.</summary>
        public long Capacity { get; private set; }

        /// <summary>Takes the buffer that the adapter has just put in <see cref="ScriptAdapter.SharedGlobal"/>.</summary>
        public void Locate()
        {
            var scope = pesapi_open_scope(apis, envRef);
            var env = pesapi_get_env_from_ref(apis, envRef);
            var buffer = pesapi_get_property(apis, env, pesapi_global(apis, env), ScriptAdapter.SharedGlobal);
            var bytes = UIntPtr.Zero;
            address = pesapi_get_value_binary(apis, env, buffer, ref bytes);
            Capacity = (long)bytes.ToUInt64() / sizeof(int);
            pesapi_close_scope(apis, scope);
        }

        /// <summary>Copies the words in use, unless there is no room for them.</summary>
        public bool TryWrite(WireBuffer from)
        {
            if (from.Count > Capacity)
                return false;
            Marshal.Copy(from.Words, 0, address, from.Count);
            return true;
        }

        public void Read(WireBuffer to)
        {
            int count = Capacity > 0 ? Marshal.ReadInt32(address) : 0;
            if (count < 1 || count > Capacity)
                throw new ScriptException(ScriptAdapter.BadBufferMessage);
            to.Reserve(count);
            Marshal.Copy(address, to.Words, 0, count);
        }
    }
}
