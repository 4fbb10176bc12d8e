#if PUERFSM_PHYSICS_3D
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>
    /// Ends the spin that a collision gives a dynamic body, also while its NPC waits or sleeps. Friction with the
    /// ground ends a slide, but a capsule turns on one point and would spin for a minute.
    /// </summary>
    [AddComponentMenu("")]
    sealed class BumpRelay : Relay
    {
        public static void Attach(Npc npc) => Attach<BumpRelay>(npc.GameObject, npc);

        // Without a Collision parameter, Unity does not build one.
        void OnCollisionEnter() => EndSpin();

        void OnCollisionExit() => EndSpin();

        void EndSpin()
        {
            if (
                Npc?.Status == NpcStatus.Running
                && Npc.Motor is RigidbodyMotor { Driver: Driver.Script } motor
            )
                motor.EndSpinFromBump();
        }
    }
}
#endif
