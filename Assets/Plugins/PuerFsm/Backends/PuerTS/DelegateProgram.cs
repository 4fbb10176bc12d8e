using System;
using PuerFsm.Scripting;
using Puerts;

namespace PuerFsm.Backends
{
    /// <summary>The delegate route. Signatures hold no value types, which IL2CPP would need declared.</summary>
    abstract class DelegateProgram : PuertsProgram
    {
        protected DelegateProgram(PuertsEngine engine, ScriptObject adapter, HostBridge bridge)
            : base(engine, adapter, bridge) { }

        /// <summary>Calls the script, and takes its reply.</summary>
        protected abstract void Send(WireBuffer input, WireBuffer output);

        protected override void Call(WireBuffer input, WireBuffer output)
        {
            try
            {
                Send(input, output);
            }
            catch (Exception error)
            {
                throw new ScriptException(error.Message, error);
            }
        }
    }
}
