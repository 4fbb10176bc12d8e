using System;
using PuerFsm.Scripting;
using PuerFsm.Wire;

namespace PuerFsm.Hosting
{
    /// <summary>A session's script engine, and its housekeeping.</summary>
    sealed class Engine : IDisposable
    {
        // V8 keeps the text of old bundles until it is told to collect, which stalls the game and slows the next reload.
        const int LeastUncollected = 8;

        // So it also waits until the new code has been on the screen.
        const int FramesBeforeCollecting = 2;

        // A paused editor has no frames.
        const int MostUncollected = 16;

        IScriptEngine engine;

        /// <summary>The bundle whose library the engine holds, if that is known.</summary>
        Bundle latest;
        int uncollected;
        int framesWaited;

        /// <summary>Starts the engine, if this is its first bundle.</summary>
        /// <exception cref="ScriptException">With a message that says what to do.</exception>
        public Script Load(Bundle bundle, Session session)
        {
            engine ??=
                ScriptEngines.CreateBest()
                ?? throw new ScriptException(
                    "PuerTS is not installed. Add com.tencent.puerts.core 3.0.2 and a backend (.v8, .quickjs or "
                        + ".webgl) from https://github.com/Tencent/puerts/releases with the Package Manager."
                );
            if (bundle.IsCutShort)
                throw new ScriptException($"{bundle.FileName} is cut short. Build it again.");
            Bundle rest = bundle.After(latest);
            // A failure leaves the kept library in doubt, unless it was left out.
            if (rest == bundle)
                latest = null;
            Script script = Script.Load(engine, rest, session);
            latest ??= bundle;
            return script;
        }

        /// <summary>Disposes a bundle that was replaced or refused. Null stands for one that did not load.</summary>
        public void Discard(Script script)
        {
            script?.Dispose();
            if (++uncollected >= MostUncollected)
                Collect();
        }

        public void FinishFrame()
        {
            if (uncollected >= LeastUncollected && ++framesWaited > FramesBeforeCollecting)
                Collect();
            try
            {
                engine?.Pump();
            }
            catch (ScriptException error)
            {
                Report.Log(LogLevel.Error, $"A script's timer or promise threw: {error.Message}");
            }
        }

        public void Dispose()
        {
            IScriptEngine old = engine;
            engine = null;
            latest = null;
            old?.Dispose();
        }

        void Collect()
        {
            uncollected = framesWaited = 0;
            engine?.Collect();
        }
    }
}
