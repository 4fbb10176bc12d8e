using System;
using System.IO;
using System.Runtime.InteropServices;
using PuerFsm.Backends;
using PuerFsm.Scripting;
using Puerts;

namespace PuerFsm.Bench
{
    static class Engines
    {
        public static Backend Backend(Options options)
        {
            var loader = new DefaultLoader(options["puerts"]);
            return options["engine"] == "QuickJS" ? new BackendQuickJS(loader) : new BackendV8(loader);
        }

        /// <summary>Makes the package run the options' bundle on their engine and route.</summary>
        public static void Register(Options options)
        {
            var route = options["route"] == "delegate" ? PuertsRoute.Delegate : PuertsRoute.Raw;
            ScriptEngines.Register(
                "Bench",
                100,
                () => new Metered(new PuertsEngine(Backend(options), route))
            );
            NpcHost.Seed = 1;
            if (options["bundle"] != null)
                NpcHost.UseBundle(File.ReadAllText(options["bundle"]));
        }

        /// <summary>PuerTS fixes its flags when it is compiled, so this asks V8 itself, before it starts.</summary>
        public static bool TrySetV8Flags(string flags)
        {
            try
            {
                if (flags != null)
                    SetFlagsFromString(flags, (UIntPtr)flags.Length);
                return true;
            }
            catch (EntryPointNotFoundException)
            {
                return false;
            }
        }

        [DllImport("PapiV8", EntryPoint = "_ZN2v82V818SetFlagsFromStringEPKcm")]
        static extern void SetFlagsFromString(string flags, UIntPtr length);

        sealed class Metered : IScriptEngine
        {
            readonly IScriptEngine engine;

            public Metered(IScriptEngine engine) => this.engine = engine;

            public string Name => engine.Name;

            public IScriptProgram Load(string source, string fileName, IScriptHost host) =>
                new MeteredProgram(engine.Load(source, fileName, host));

            public void Pump() => engine.Pump();

            public void Collect() => engine.Collect();

            public void Dispose() => engine.Dispose();
        }

        sealed class MeteredProgram : IScriptProgram
        {
            readonly IScriptProgram program;

            public MeteredProgram(IScriptProgram program) => this.program = program;

            public void Exchange(WireBuffer input, WireBuffer output)
            {
                Meter.EnterScript();
                program.Exchange(input, output);
                Meter.LeaveScript();
            }

            public void Dispose() => program.Dispose();
        }
    }
}
