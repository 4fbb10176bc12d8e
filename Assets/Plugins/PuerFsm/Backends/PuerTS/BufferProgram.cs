using System;
using PuerFsm.Scripting;
using Puerts;

namespace PuerFsm.Backends
{
    /// <summary>The delegate route, with buffers going both ways through <see cref="SharedMemory"/>.</summary>
    sealed class BufferProgram : DelegateProgram
    {
        readonly SharedMemory memory;
        readonly Action exchange;
        readonly Action grow;

        public BufferProgram(
            PuertsEngine engine,
            ScriptObject adapter,
            HostBridge bridge,
            SharedMemory memory
        )
            : base(engine, adapter, bridge)
        {
            this.memory = bridge.Memory = memory;
            exchange = adapter.Get<Action>("exchange");
            grow = adapter.Get<Action>("grow");
        }

        protected override void Send(WireBuffer input, WireBuffer output)
        {
            while (!memory.TryWrite(input))
                grow();
            exchange();
            memory.Read(output);
        }
    }
}
