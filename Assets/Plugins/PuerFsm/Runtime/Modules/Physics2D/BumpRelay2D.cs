#if PUERFSM_PHYSICS_2D
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Ends the spin that a collision gives a dynamic body, also while its NPC waits or sleeps.</summary>
    [AddComponentMenu("")]
    sealed class BumpRelay2D : Relay
    {
        public static void Attach(Npc npc) => Attach<BumpRelay2D>(npc.GameObject, npc);

        void OnCollisionEnter2D() => EndSpin();

        void OnCollisionExit2D() => EndSpin();

        void EndSpin()
        {
            if (
                Npc?.Status == NpcStatus.Running
                && Npc.Motor is Rigidbody2DMotor { Driver: Driver.Script } motor
            )
                motor.EndSpin();
        }
    }
}
#endif
