using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using PuerFsm.Scripting;
using Puerts;
using UnityEngine;

[assembly: InternalsVisibleTo("PuerFsm.HostTests")]

namespace PuerFsm.Backends
{
    /// <summary>Runs bundles in a PuerTS environment: its own, or one that the game already has.</summary>
    public sealed class PuertsEngine : IScriptEngine
    {
        /// <summary>The raw route on Mono, in the editor and in players; delegates under IL2CPP.</summary>
#if ENABLE_IL2CPP
        public const PuertsRoute DefaultRoute = PuertsRoute.Delegate;
#else
        public const PuertsRoute DefaultRoute = PuertsRoute.Raw;
#endif

        const string GameEngineName = "The game's PuerTS environment";

        readonly ScriptEnv env;
        readonly PuertsRoute route;
        readonly bool ownsEnv;
        readonly bool ticksEnv;
        readonly List<PuertsProgram> programs = new List<PuertsProgram>();
        Func<object, ScriptObject> createAdapter;
#if ENABLE_IL2CPP
        readonly Action ping;
#endif
        int runningCalls;
        bool disposed;

        /// <summary>Starts an environment on a backend, such as <c>new BackendV8(loader)</c>.</summary>
        /// <exception cref="ScriptException">PuerTS's native libraries do not load.</exception>
        public PuertsEngine(Backend backend, PuertsRoute route = DefaultRoute)
            : this(Supported(route), Start(backend), ownsEnv: true, ticksEnv: true) { }

        PuertsEngine(PuertsRoute route, ScriptEnv env, bool ownsEnv, bool ticksEnv)
        {
            this.route = route;
            this.env = env ?? throw new ArgumentNullException(nameof(env));
            this.ownsEnv = ownsEnv;
            this.ticksEnv = ticksEnv;
            Name = NameOf(env.Backend);
#if ENABLE_IL2CPP
            ping = env.Eval<Action>("() => {}");
#else
            RequireEnv();
#endif
            createAdapter = env.Eval<Func<object, ScriptObject>>(
                ScriptAdapter.Source,
                ScriptAdapter.FileName
            );
#if !ENABLE_IL2CPP
            if (ownsEnv)
                TickTimersOnlyOnceUsed();
#endif
        }

        /// <inheritdoc/>
        public string Name { get; }

        /// <summary>Whether the delegate route takes its form for WebGL. Tests set it.</summary>
#if UNITY_WEBGL && !UNITY_EDITOR
        internal bool SendsText { get; set; } = true;
#else
        internal bool SendsText { get; set; }
#endif

        /// <summary>Uses an environment without ever disposing it, and ticks it only if asked to.</summary>
        public static PuertsEngine Borrow(
            ScriptEnv env,
            PuertsRoute route = DefaultRoute,
            bool tick = false
        ) => new PuertsEngine(Supported(route), env, ownsEnv: false, ticksEnv: tick);

        /// <summary>
        /// Makes NPCs run in the game's own environment, which the game goes on ticking and disposes.
        /// Call it in each play, before the first NPC is enabled.
        /// </summary>
        public static void Use(ScriptEnv env, PuertsRoute route = DefaultRoute)
        {
            if (env == null)
                throw new ArgumentNullException(nameof(env));
            ScriptEngines.Register(GameEngineName, int.MaxValue, () => Borrow(env, route));
        }

        // With domain reload off, the last play's environment would still be registered.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void UnregisterGameEnv() => ScriptEngines.Unregister(GameEngineName);

        /// <inheritdoc/>
        public IScriptProgram Load(string source, string fileName, IScriptHost host)
        {
            if (source == null || fileName == null || host == null)
                throw new ArgumentNullException(
                    source == null ? nameof(source)
                    : fileName == null ? nameof(fileName)
                    : nameof(host)
                );
#if UNITY_WEBGL && !UNITY_EDITOR
            // The browser's eval takes no file name, and ignores a sourceURL that holds a space.
            source += "\n//# sourceURL=" + fileName.Replace(" ", "%20");
#endif
            Enter();
            PuertsProgram program = null;
            try
            {
                program = Open(new HostBridge(host));
                programs.Add(program);
                env.Eval(source, fileName);
                program.Start(fileName);
                return program;
            }
            catch (Exception error)
            {
                program?.Dispose();
                throw new ScriptException(error.Message, error);
            }
            finally
            {
                Leave();
            }
        }

        /// <inheritdoc/>
        public void Pump()
        {
            if (disposed || !ticksEnv || !EnvIsAlive())
                return;
            Enter();
            try
            {
                env.Tick();
            }
            catch (Exception error)
            {
                throw new ScriptException(error.Message, error);
            }
            finally
            {
                Leave();
            }
        }

        /// <inheritdoc/>
        public void Collect()
        {
            if (!disposed && EnvIsAlive())
                env.Backend.LowMemoryNotification();
        }

        /// <summary>Disposes every program, and the environment if it is this engine's own.</summary>
        public void Dispose()
        {
            if (disposed)
                return;
            disposed = true;
            if (runningCalls == 0)
                Release();
        }

        /// <summary>Marks the start of a call into script, which <see cref="Leave"/> must end.</summary>
        internal void Enter()
        {
            if (disposed)
                throw new ObjectDisposedException(Name);
            RequireEnv();
            runningCalls++;
        }

        // The game can dispose the engine from a query. Freeing it under the running script would crash.
        internal void Leave()
        {
            if (--runningCalls == 0 && disposed)
                Release();
        }

        internal void Remove(PuertsProgram program) => programs.Remove(program);

        internal bool EnvIsAlive()
        {
#if ENABLE_IL2CPP
            // Here ScriptEnv does not tell, but a delegate refuses to enter a disposed environment.
            try
            {
                if (!ownsEnv)
                    ping();
                return true;
            }
            catch (Exception)
            {
                return false;
            }
#else
            return env.CheckLiveness(shouldThrow: false);
#endif
        }

        void RequireEnv()
        {
            if (!EnvIsAlive())
            {
                throw new ScriptException(
                    $"{Name}: the game has disposed the ScriptEnv that NPCs run in. "
                        + "Keep it until the NPCs are gone, or hand a new one to PuertsEngine.Use."
                );
            }
        }

#if !ENABLE_IL2CPP
        // PuerTS polls its timers through a delegate, each call of which makes garbage. Few NPCs ever set one.
        void TickTimersOnlyOnceUsed()
        {
            const string Watch =
                @"(used) => {
  for (const name of ['setTimeout', 'setInterval']) {
    const set = globalThis[name];
    globalThis[name] = (...args) => (used.Invoke(), set(...args));
  }
}";
            Action poll = env.TickHandler;
            env.TickHandler = null;
            env.Eval<Action<Action>>(Watch, ScriptAdapter.FileName)(() =>
            {
                env.TickHandler += poll;
                poll = null;
            });
        }
#endif

        PuertsProgram Open(HostBridge bridge)
        {
#if !ENABLE_IL2CPP
            if (route == PuertsRoute.Raw)
                return new RawProgram(this, createAdapter(bridge), bridge);
#endif
            if (SendsText || !SharedMemory.IsSupported)
                return new TextProgram(this, createAdapter(bridge), bridge);
            return new BufferProgram(this, createAdapter(bridge), bridge, new SharedMemory(env));
        }

        void Release()
        {
            foreach (var program in programs.ToArray())
                program.Dispose();
            createAdapter = null;
            if (ownsEnv)
                env.Dispose();
        }

        static PuertsRoute Supported(PuertsRoute route)
        {
#if ENABLE_IL2CPP
            if (route == PuertsRoute.Raw)
                throw new NotSupportedException("IL2CPP has no raw route. Use PuertsRoute.Delegate.");
#endif
            return route;
        }

        static ScriptEnv Start(Backend backend)
        {
            try
            {
                return new ScriptEnv(backend ?? throw new ArgumentNullException(nameof(backend)));
            }
            catch (Exception error)
                when (backend != null
                    && NativeLoadFailure.Explain(NameOf(backend), error) is ScriptException explained
                )
            {
                throw explained;
            }
        }

        static string NameOf(Backend backend) => "PuerTS " + backend.GetType().Name.Replace("Backend", "");
    }
}
