using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Hosting
{
    enum Stage
    {
        /// <summary>Enabled, and not yet ticked.</summary>
        Waiting,
        Running,
        Failed,

        /// <summary>Disabled. Its Despawn may still be on its way.</summary>
        Left,
    }

    /// <summary>One life of an NpcBehaviour: from being enabled to being disabled.</summary>
    sealed class Npc
    {
        public const string MotorThrew = "has stopped, because moving or sensing it threw. Mend this:";

        public readonly Session Session;
        public readonly NpcBehaviour Behaviour;
        public readonly GameObject GameObject;
        public readonly Transform Transform;
        public readonly SensorSet Sensors = new SensorSet();

        /// <summary>Rises in the order of being enabled.</summary>
        public readonly long Serial;
        public Stage Stage;

        /// <summary>Null until it has a phase.</summary>
        public string Type;
        public Parts Parts;

        /// <summary>Whether it has been ticked or restored. A load spawns NPCs without ticking them.</summary>
        public bool HasStarted;

        /// <summary>The roster that counts it, while it is to be ticked.</summary>
        public Roster Roster;

        /// <summary>Null until it first rests.</summary>
        public Rest Rest;

        /// <summary>Seconds of a rest that is over, which its next tick must add to its own.</summary>
        public double Skipped;

        /// <summary>Null until it is spawned.</summary>
        public Entity Entity;
        public int Handle;
        public Motor Motor;

        /// <summary>Null without a NavMeshAgent.</summary>
        public Navigator Navigator;

        /// <summary>Null without an Animator.</summary>
        public AnimatorLink Animator;

        /// <summary>Whether it had failed before it left, so that its Despawn goes alone.</summary>
        public bool HadFailed;
        List<(InputCode code, string name, NpcValue value)> inbox;

        public Npc(Session session, NpcBehaviour behaviour, long serial)
        {
            Serial = serial;
            Session = session;
            Behaviour = behaviour;
            GameObject = behaviour.gameObject;
            Transform = behaviour.transform;
        }

        public bool HasMail => inbox != null && inbox.Count > 0;

        public bool IsResting => Rest != null && Rest.IsOn;

        /// <summary>Whether its exit hooks may still move it: its object is there, and has no new life.</summary>
        public bool HasBody =>
            GameObject != null && Motor.Part != null && GameObject.activeInHierarchy && !Behaviour.IsRunning;

        /// <summary>Queues an Event or a Param for its next frame.</summary>
        public void Post(InputCode code, string name, in NpcValue value)
        {
            if (Stage > Stage.Running)
                return;
            (inbox ??= new List<(InputCode, string, NpcValue)>()).Add((code, name, value));
            Wake();
        }

        public void Wake()
        {
            if (IsResting)
                Roster.Wake(Rest);
        }

        public void WriteMail(WireWriter writer)
        {
            foreach (var (code, name, value) in inbox)
            {
                if (code == InputCode.Event)
                    writer.WriteEvent(Handle, name, value);
                else
                    writer.WriteParam(Handle, name, value);
            }
            inbox.Clear();
        }

        /// <summary>Finds the components that it moves and animates with.</summary>
        public Parts Equip()
        {
            Parts parts = Motors.Fit(this);
            if (GameObject.TryGetComponent(out NavMeshAgent agent))
                Navigator = new Navigator(this, agent);
            var animator = GameObject.GetComponentInChildren<Animator>();
            if (animator == null)
                return parts;
            Animator = new AnimatorLink(this, animator);
            return parts | Parts.Animator;
        }

        public void ReadPose()
        {
            // Games remove a body at any time, as for a ragdoll.
            if (Motor.Part == null)
                Motors.Fit(this);
            Motor.Read();
        }

        /// <summary>A body that is being deactivated may already have left the physics scene.</summary>
        public void ReadLastPose()
        {
            if (GameObject == null)
                return;
            if (Motor.Part != null && GameObject.activeInHierarchy)
                Motor.Read();
            else
                (Motor.Position, Motor.Rotation) = (Transform.position, Transform.rotation);
        }

        public void Turn(in Quaternion rotation)
        {
            if (Navigator != null && Stage == Stage.Running)
                Navigator.HoldRotation();
            Motor.Turn(rotation);
        }

        /// <summary>Finishes the tick of a body that moves by steps, and of an agent.</summary>
        public void Settle(float dt)
        {
            Navigator?.EndTick();
            if (Motor.NeedsSettling)
                Motor.Settle(dt);
        }

        /// <summary>Returns whether its body can be left alone from now until its next tick.</summary>
        public bool TryPark() => Navigator?.NeedsTicks != true && Motor.TryPark();

        public void HandTo(Driver driver)
        {
            // An agent would otherwise slide on under the root motion.
            if (driver != Driver.Script && Motor is AgentMotor && Motor.Part != null)
                Motor.Stop();
            Motor.Driver = driver;
            Navigator?.Suspend(driver != Driver.Script);
            Animator?.UseRootMotion(driver == Driver.RootMotion);
        }

        /// <summary>Stops it for a reason that the script does not know of.</summary>
        public void Fail(string problem, Exception cause = null)
        {
            Session.Report.Once(this, problem, cause);
            Halt();
        }

        public void Halt()
        {
            if (Stage > Stage.Running)
                return;
            bool moving = Stage == Stage.Running;
            Retire(Stage.Failed);
            inbox = null;
            if (!moving || Motor.Part == null)
                return;
            try
            {
                Motor.Stop();
            }
            catch (Exception error)
            {
                Session.Report.Once(this, MotorThrew, error);
            }
        }

        /// <summary>The script has restored it. If it had halted, it needs a roster again.</summary>
        public void Resume()
        {
            Wake();
            if (Stage != Stage.Failed)
                return;
            Stage = Stage.Running;
            Skipped = 0;
            HandTo(Motor.Driver);
        }

        /// <summary>Ends its ticks, and puts back what it changed on its components.</summary>
        public void Retire(Stage stage)
        {
            HadFailed = Stage == Stage.Failed;
            Stage = stage;
            Roster?.Drop(this);
            Sensors.Clear();
            if (HadFailed)
                return;
            Navigator?.Release();
            Animator?.UseRootMotion(false);
        }

        public override string ToString() =>
            $"{Type} \"{(GameObject != null ? GameObject.name : Entity?.Name)}\"";
    }
}
