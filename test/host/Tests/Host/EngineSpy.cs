using PuerFsm.Scripting;
using UnityEngine;

namespace PuerFsm.HostTests
{
    /// <summary>Counts what the host asks of a real engine.</summary>
    public sealed class EngineSpy(IScriptEngine engine) : IScriptEngine
    {
        public int Exchanges;
        public int Queries;
        public int Pumps;
        public int Collections;
        public string LastSource;

        /// <summary>How many are loaded and not disposed.</summary>
        public int Programs;
        public int PumpsInFixedStep;
        public int CallsAfterDispose;
        public bool IsDisposed;

        /// <summary>Runs where the engine runs a script's timers.</summary>
        public System.Action OnPump;

        public string Name => engine.Name;

        public IScriptProgram Load(string source, string fileName, IScriptHost host)
        {
            LastSource = source;
            var program = new Program(this, engine.Load(source, fileName, new Host(this, host)));
            Programs++;
            return program;
        }

        public void Pump()
        {
            Count(ref Pumps);
            PumpsInFixedStep += Time.inFixedTimeStep ? 1 : 0;
            engine.Pump();
            OnPump?.Invoke();
        }

        public void Collect()
        {
            Count(ref Collections);
            engine.Collect();
        }

        public void Dispose()
        {
            IsDisposed = true;
            engine.Dispose();
        }

        void Count(ref int calls)
        {
            calls++;
            CallsAfterDispose += IsDisposed ? 1 : 0;
        }

        sealed class Host(EngineSpy spy, IScriptHost host) : IScriptHost
        {
            public void Answer(WireBuffer request, WireBuffer answer)
            {
                spy.Queries++;
                host.Answer(request, answer);
            }

            public object GameObjectOf(int handle) => host.GameObjectOf(handle);
        }

        sealed class Program(EngineSpy spy, IScriptProgram program) : IScriptProgram
        {
            public void Exchange(WireBuffer input, WireBuffer output)
            {
                spy.Count(ref spy.Exchanges);
                program.Exchange(input, output);
            }

            public void Dispose()
            {
                spy.Programs--;
                program.Dispose();
            }
        }
    }
}
