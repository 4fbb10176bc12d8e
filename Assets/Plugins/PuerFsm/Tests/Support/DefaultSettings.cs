using System;
using UnityEngine;

namespace PuerFsm.Tests
{
    /// <summary>Gives time and physics the settings of a new project, until it is disposed.</summary>
    sealed class DefaultSettings : IDisposable
    {
        public const float FixedStep = 0.02f;

        Action restore;

        public DefaultSettings()
        {
            Change(Time.fixedDeltaTime, FixedStep, value => Time.fixedDeltaTime = value);
            Change(Time.timeScale, 1, value => Time.timeScale = value);
            Change(Time.captureDeltaTime, 0, value => Time.captureDeltaTime = value);
            Change(NpcClock.Rate, 60, value => NpcClock.Rate = value);
            Change(NpcClock.TotalHours, 8, value => NpcClock.TotalHours = value);
#if PUERFSM_PHYSICS_3D
            Change(Physics.gravity, new Vector3(0, -9.81f, 0), value => Physics.gravity = value);
#if UNITY_2022_2_OR_NEWER
            Change(
                Physics.simulationMode,
                SimulationMode.FixedUpdate,
                value => Physics.simulationMode = value
            );
#else
            Change(Physics.autoSimulation, true, value => Physics.autoSimulation = value);
#endif
#endif
#if PUERFSM_PHYSICS_2D
            // The settings of its queries stay as the project has them, since no answer may depend on those.
            Change(Physics2D.gravity, new Vector2(0, -9.81f), value => Physics2D.gravity = value);
            Change(
                Physics2D.simulationMode,
                SimulationMode2D.FixedUpdate,
                value => Physics2D.simulationMode = value
            );
#endif
            // The tests take some 70,000 frames. The editor has no VSync unless the Game view asks for it.
            Change(Application.targetFrameRate, -1, value => Application.targetFrameRate = value);
            if (!Application.isEditor)
                Change(QualitySettings.vSyncCount, 0, value => QualitySettings.vSyncCount = value);
        }

        public void Dispose() => restore();

        void Change<T>(T current, T wanted, Action<T> set)
        {
            restore += () => set(current);
            set(wanted);
        }
    }
}
