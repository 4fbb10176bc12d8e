using System;
using PuerFsm.Scripting;
using Puerts;

namespace PuerFsm.Backends
{
    /// <summary>Starts, calls and disposes a loaded bundle, on either route.</summary>
    abstract class PuertsProgram : IScriptProgram
    {
        protected readonly ScriptObject adapter;
        protected readonly HostBridge bridge;
        readonly PuertsEngine engine;
        bool running;
        bool disposed;

        protected PuertsProgram(PuertsEngine engine, ScriptObject adapter, HostBridge bridge)
        {
            this.engine = engine;
            this.adapter = adapter;
            this.bridge = bridge;
        }

        /// <summary>Starts the bundle that has just been evaluated.</summary>
        public void Start(string fileName) => adapter.Get<Action<string>>("start")(fileName);

        public void Exchange(WireBuffer input, WireBuffer output)
        {
            if (disposed)
                throw new ObjectDisposedException($"A bundle on {engine.Name}");
            if (running)
                throw new InvalidOperationException(
                    "A query cannot tick the script that is waiting for its answer."
                );
            engine.Enter();
            running = true;
            try
            {
                Call(input, output);
            }
            finally
            {
                running = false;
                if (disposed)
                    Release();
                engine.Leave();
            }
        }

        public void Dispose()
        {
            if (disposed)
                return;
            disposed = true;
            if (!running)
                Release();
        }

        /// <exception cref="ScriptException">The script threw, or replied with no wire buffer.</exception>
        protected abstract void Call(WireBuffer input, WireBuffer output);

        protected virtual void Release()
        {
            engine.Remove(this);
            bridge.Close();
            if (engine.EnvIsAlive())
                adapter.Get<Action>("close")();
        }
    }
}
