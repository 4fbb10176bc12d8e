using System;
using System.Collections;
using System.Reflection;
using System.Runtime.ExceptionServices;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace UnityStandIn
{
    /// <summary>Plays, steps and stops the game. Statics survive between plays, as with domain reload off.</summary>
    public static class Game
    {
        const float LongestFrame = 1f / 3;

        /// <summary>True from <see cref="Reset"/> until <see cref="Quit"/>.</summary>
        public static bool IsPlaying { get; private set; }

        /// <summary>Quits, forgets everything, and plays an empty scene after these assemblies' start-up methods.</summary>
        public static void Reset(params Assembly[] assemblies)
        {
            Quit();
            Lifetime.Unload(alsoPersistent: true);
            Lifetime.Scene = Scene.Open("Test");
            Coroutine.Running.Clear();
            Time.Reset();
            Project.Reset();
            Simulation.Reset();
            Simulation2D.Reset();
            Navigation.Reset();
            Log.Entries.Clear();
            IsPlaying = true;
            StartUp.Run(assemblies);
            EngineCalls.Count = 0;
            EngineCalls.Markers = null;
        }

        /// <summary>Runs one frame of this many real seconds, with as many fixed steps as fall due: maybe none.</summary>
        public static void Frame(float seconds = 0.02f)
        {
#if UNITY_EDITOR
            UnityEditorApp.Update(seconds);
            if (UnityEditor.EditorApplication.isPaused && !UnityEditor.EditorApplication.Stepping)
                return;
            UnityEditor.EditorApplication.Stepping = false;
#endif
            Time.Frame++;
            Time.Unscaled += Time.UnscaledDelta = seconds;
            Time.Now += Time.Delta = Mathf.Min(seconds, LongestFrame) * Time.Scale;
            UnityEngine.LowLevel.PlayerLoop.RunEarlyUpdate();
            while (Time.FixedNow + Time.Step <= Time.Now + 1e-6)
                FixedStep();
            float sinceStep = (float)((Time.Now - Time.FixedNow) / Time.Step);
            Simulation.Interpolate(sinceStep);
            Simulation2D.Interpolate(sinceStep);
            Scripts.Update();
            Coroutine.Resume(fixedStep: false);
            NavMeshAgent.AdvanceAll();
            Animator.All.Run(animator => animator.Advance(Time.Delta));
            Scripts.LateUpdate();
            Lifetime.DestroyDue();
        }

        /// <summary>Runs several frames of the same length.</summary>
        public static void Frames(int count, float seconds = 0.02f)
        {
            for (int i = 0; i < count; i++)
                Frame(seconds);
        }

        /// <summary>Runs frames until the condition holds, and says whether it did within that many seconds.</summary>
        public static bool RunUntil(Func<bool> condition, float limit = 30, float frame = 0.02f)
        {
            for (double end = Time.Unscaled + limit; !condition(); Frame(frame))
            {
                if (Time.Unscaled >= end)
                    return false;
            }
            return true;
        }

        /// <summary>Runs frames until a coroutine ends, and throws what it throws.</summary>
        public static void Run(IEnumerator routine, float limit = 180, float frame = 1f / 60)
        {
            var coroutine = Coroutine.Start(routine, null);
            if (!RunUntil(() => coroutine.Done, limit, frame))
                throw new TimeoutException($"The coroutine was still running after {limit} s of game time.");
            if (coroutine.Error != null)
                ExceptionDispatchInfo.Capture(coroutine.Error).Throw();
        }

        /// <summary>Replaces the scene with an empty one. Only DontDestroyOnLoad objects remain.</summary>
        public static void LoadScene(string name = "Next") => SceneManager.Replace(name);

        /// <summary>Leaves play: OnApplicationQuit, then Application.quitting, then everything is destroyed.</summary>
        public static void Quit()
        {
            if (!IsPlaying)
                return;
#if UNITY_EDITOR
            UnityEditor.EditorApplication.isPaused = false;
            UnityEditor.EditorApplication.Raise(UnityEditor.PlayModeStateChange.ExitingPlayMode);
#endif
            foreach (var go in Lifetime.Objects.ToArray())
                Scripts.Broadcast<object>(go, Message.OnApplicationQuit, null);
            Application.RaiseQuitting();
            Lifetime.Unload(alsoPersistent: true);
            IsPlaying = false;
#if UNITY_EDITOR
            UnityEditor.EditorApplication.Raise(UnityEditor.PlayModeStateChange.EnteredEditMode);
#endif
        }

#if UNITY_EDITOR
        /// <summary>
        /// Leaves play and enters it again, with domain reload and scene reload both off: the scene's scripts get
        /// every message as if they were new, but are the same objects, with all their fields as they were.
        /// </summary>
        public static void PlayAgainWithoutReload(Assembly assembly, Action inEditMode = null)
        {
            UnityEditor.EditorApplication.Raise(UnityEditor.PlayModeStateChange.ExitingPlayMode);
            Application.RaiseQuitting();
            Lifetime.Objects.FindAll(go => go.persistent).ForEach(go => go.DestroyNow());
            var roots = Lifetime.Objects.FindAll(go => go.pose.above is null && go.active);
            roots.ForEach(go => go.SetActive(false));
            foreach (var go in Lifetime.Objects)
                go.components.ForEach(component => (component as MonoBehaviour)?.EndPlay());
            IsPlaying = false;
            UnityEditor.EditorApplication.Raise(UnityEditor.PlayModeStateChange.EnteredEditMode);
            inEditMode?.Invoke();
            Time.Now = Time.FixedNow = 0;
            IsPlaying = true;
            StartUp.Run(new[] { assembly });
            roots.ForEach(go => go.SetActive(true));
        }

        /// <summary>A C# recompile during play: OnDisable, then OnEnable without Awake. Fields are not wiped.</summary>
        public static void Recompile(Action whileUnloaded = null)
        {
            UnityEditor.AssemblyReloadEvents.Raise();
            var scripts = Lifetime.Objects.ConvertAll(go =>
                go.components.FindAll(each => each is MonoBehaviour && each.live)
            );
            scripts.ForEach(list => list.ForEach(script => script.Deactivate()));
            whileUnloaded?.Invoke();
            scripts.ForEach(list =>
                list.ForEach(script =>
                {
                    if (script.live)
                        ((MonoBehaviour)script).Send(Message.OnEnable);
                })
            );
        }
#endif

        static void FixedStep()
        {
            Time.FixedNow += Time.Step;
            Time.InFixedStep = true;
            Scripts.FixedUpdate();
            Animator.All.Run(animator => animator.Advance(Time.Step));
            Simulation.Step();
            Simulation2D.Step();
            Coroutine.Resume(fixedStep: true);
            Time.InFixedStep = false;
        }
    }
}
