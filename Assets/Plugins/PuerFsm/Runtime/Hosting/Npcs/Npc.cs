using System;
using System.Collections.Generic;
using PuerFsm.Bodies;
using PuerFsm.Modules;
using PuerFsm.Senses;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

namespace PuerFsm.Hosting
{
    enum NpcStatus
    {
        /// <summary>Enabled, and not yet ticked.</summary>
        WaitingToStart,
        Running,
        Failed,

        /// <summary>Disabled. Its Despawn may not have been sent yet.</summary>
        Disabled,
    }

    /// <summary>
    /// The host's data for an NpcBehaviour, from being enabled to being disabled. Enabling it again makes a
    /// new Npc.
    /// </summary>
    sealed class Npc
    {
        public const string MotorErrorMessage = "has stopped, because moving or sensing it threw. Fix this:";

        public readonly Session Session;
        public readonly NpcBehaviour Behaviour;
        public readonly GameObject GameObject;
        public readonly Transform Transform;
        public readonly SensorSet Sensors = new SensorSet();

        /// <summary>Rises in the order of being enabled.</summary>
        public readonly long EnableOrder;
        public NpcStatus Status;

        /// <summary>Null until the NPC is first scheduled.</summary>
        public string Type;
        public Parts Parts;

        /// <summary>Whether it has been ticked or restored. A load spawns NPCs without ticking them.</summary>
        public bool HasStarted;

        /// <summary>The scheduler of the NPC's phase. Null while it is not scheduled.</summary>
        public TickScheduler Scheduler;

        /// <summary>Null until the NPC first skips ticks.</summary>
        public SkippedTicks SkippedTicks;

        /// <summary>
        /// The length of the ticks that it has just skipped, which is added to its next tick's delta time.
        /// </summary>
        public double SkippedSeconds;

        /// <summary>Null until the NPC first waits.</summary>
        public Wait Wait;

        /// <summary>How many ticks in a row a budget has kept from it.</summary>
        public int LateTicks;

        /// <summary>The noises that a budget has kept for its next tick. Null until there is one.</summary>
        public List<Noise> KeptNoises;

        /// <summary>From a Rest until the script wakes it or gets its tick, which a budget may hold back.</summary>
        public bool IsRestingInScript;

        /// <summary>Whether its latest tick had a Move, which goes on while it is late.</summary>
        public bool HasMove;
        public MoveCommand LatestMove;

        /// <summary>Null until it is spawned.</summary>
        public Entity Entity;
        public int Handle;
        public Motor Motor;

        // These two are from its type, once it is scheduled.
        public SpaceKind Space;
        public bool IsFlier;

        /// <summary>Null in 3D, and until it is spawned.</summary>
        public Facing2D Facing;

        /// <summary>The z of the navmesh that it has found in the XY plane.</summary>
        public float? NavMeshDepth;

        /// <summary>The physics of its space.</summary>
        public PhysicsModule Physics;

        /// <summary>The scene that it was in when it was disabled, for its exit hooks' queries.</summary>
        public Scene LastScene;

        /// <summary>Null without a NavMeshAgent.</summary>
        public Navigator Navigator;

        /// <summary>Null without an <see cref="INpcPathfinder"/>.</summary>
        public PathfinderLink Pathfinder;

        /// <summary>Null without an Animator.</summary>
        public AnimatorLink Animator;

        /// <summary>Null until it first starts an action.</summary>
        public ActionCalls Actions;

        /// <summary>Whether it had failed before it was disabled. If so, no pose is sent with its Despawn.</summary>
        public bool HadFailed;

        /// <summary>Whether it has ended because another host runs it. If so, its entity stays.</summary>
        public bool LostAuthority;

        /// <summary>Null until the game first reads a param.</summary>
        public KnownParams KnownParams;
        List<(bool isEvent, string name, NpcValue value, bool isPooled)> queuedInputs;

        /// <summary>Null until its Transform is first moved.</summary>
        InterpolatedPose interpolated;

        public Npc(Session session, NpcBehaviour behaviour, long enableOrder)
        {
            EnableOrder = enableOrder;
            Session = session;
            Physics = session.Physics.In3D;
            Behaviour = behaviour;
            GameObject = behaviour.gameObject;
            Transform = behaviour.transform;
            // The Animator may be updated before the first tick.
            RootMotionRelay.KeepModelOnBody(GameObject.GetComponentInChildren<Animator>(), this);
        }

        public bool HasStopped => Status == NpcStatus.Failed || Status == NpcStatus.Disabled;

        public bool HasQueuedInputs =>
            (queuedInputs != null && queuedInputs.Count > 0) || (Actions != null && Actions.HasAnswers);

        public bool IsWaiting => Wait != null && Wait.Stage == WaitStage.Waiting;

        public bool IsSkippingTicks => SkippedTicks != null && SkippedTicks.IsActive;

        /// <summary>
        /// True for a disabled NPC whose GameObject is active and has not started again as a new NPC.
        /// </summary>
        public bool CanExitHooksMoveBody =>
            Status == NpcStatus.Disabled
            && !LostAuthority
            && GameObject != null
            && Motor.Component != null
            && GameObject.activeInHierarchy
            && !Behaviour.IsRunning;

        /// <summary>A payload that <paramref name="isPooled"/> goes back to the <see cref="RecordPool"/> once it is sent.</summary>
        public void QueueEvent(string name, in NpcValue payload, bool isPooled = false) =>
            Queue(isEvent: true, name, payload, isPooled);

        public void QueueParam(string name, in NpcValue value)
        {
            KnownParams?.Set(name, value);
            Queue(isEvent: false, name, value, isPooled: false);
        }

        public void SkipTicks(in RestCommand command)
        {
            // One of this tick's queries may have sent it an event or an input, which must not wait.
            if (!HasQueuedInputs && !Entity.HasNewInputs)
                Scheduler.BeginSkipping(this, command);
        }

        public void Wake()
        {
            if (IsSkippingTicks)
                Scheduler.Wake(SkippedTicks);
            else if (Wait != null)
                Wait.IsWoken = true;
        }

        public void BeginWait(in WaitCommand command)
        {
            Scheduler.BeginWait(this, command.Seconds);
            HasMove = false;
            Wait.IsWoken = HasQueuedInputs || Entity.HasNewInputs;
        }

        /// <summary>Ends any wait, and tells the script. It comes before all else of this NPC's in a frame.</summary>
        public void WriteEndOfWait(WireWriter writer)
        {
            if (IsWaiting)
                Scheduler.EndWait(this, isInTick: false);
            if (Wait?.Stage == WaitStage.Over)
                Wait.Write(writer);
        }

        /// <summary>Moves the body through a tick that a budget has kept from its script.</summary>
        public void MissTick(float dt)
        {
            LateTicks++;
            SkippedSeconds += dt;
            if (Wait != null)
                Wait.HasSample = false;
            try
            {
                if (Status == NpcStatus.Running)
                    ReadPose();
                if (Status == NpcStatus.Running && HasMove)
                    Motor.Move(LatestMove.Velocity, LatestMove.Flying, dt);
            }
            catch (Exception error)
            {
                Fail(MotorErrorMessage, error);
            }
        }

        public void WriteQueuedInputs(WireWriter writer)
        {
            Actions?.WriteAnswers(writer);
            if (queuedInputs == null)
                return;
            foreach (var (isEvent, name, value, isPooled) in queuedInputs)
            {
                if (isEvent)
                    writer.WriteEvent(Handle, name, value);
                else
                    writer.WriteParam(Handle, name, value);
                if (isPooled)
                    RecordPool.Return(value);
            }
            queuedInputs.Clear();
        }

        /// <summary>Finds the components that it moves and animates with.</summary>
        public Parts FindComponents()
        {
            Parts parts = MotorFactory.AssignMotor(this);
            if (Session.Physics.IsOfOtherPhysics(GameObject, Space))
                parts |= Parts.OtherPhysics;
            if ((parts & Parts.NavMeshAgent) != 0)
                Navigator = new Navigator(this, GameObject.GetComponent<NavMeshAgent>());
            if (GameObject.TryGetComponent(out INpcPathfinder pathfinder))
            {
                Pathfinder = new PathfinderLink(this, pathfinder);
                parts |= Parts.Pathfinder;
            }
            var animator = GameObject.GetComponentInChildren<Animator>();
            if (animator == null)
                return parts;
            Animator = new AnimatorLink(this, animator);
            return parts | Parts.Animator;
        }

        public void ReadPose()
        {
            // Games remove a body at any time, as for a ragdoll.
            if (Motor.Component == null)
                MotorFactory.AssignMotor(this);
            Motor.Read();
        }

        /// <summary>A body that is being deactivated may already have left the physics scene.</summary>
        public void ReadLastPose()
        {
            if (GameObject == null)
                return;
            LastScene = GameObject.scene;
            if (Motor.Component != null && GameObject.activeInHierarchy)
                Motor.Read();
            else
                (Motor.Position, Motor.Rotation) = (
                    Transform.position,
                    Facing?.Rotation ?? Transform.rotation
                );
        }

        /// <summary>Call it before moving or turning the Transform, so that the change is drawn smoothly.</summary>
        public void BeginMove()
        {
            if (Status == NpcStatus.Running)
                Session.Interpolator.BeginMove(interpolated ??= new InterpolatedPose(Transform), Motor);
        }

        /// <summary>Call it after a turn that must be drawn at once, such as a flip.</summary>
        public void SkipDrawingTurn() => interpolated?.SkipTurn();

        public void MoveByRootMotion(in Vector3 step, in Quaternion turn, float dt)
        {
            try
            {
                if (Motor.Component == null)
                    ReadPose();
                Motor.MoveByRootMotion(Space.DropDepth(step), turn, dt);
                interpolated?.EndMove();
            }
            catch (Exception error)
            {
                Fail(MotorErrorMessage, error);
            }
        }

        public void Teleport(Vector3 position)
        {
            interpolated?.Forget();
            // It may have come to another level.
            (position, NavMeshDepth) = (AtOwnDepth(position), null);
            if (Navigator != null)
                Navigator.Teleport(position);
            else
                Motor.Teleport(position);
        }

        /// <summary>In 2D, no command changes its z.</summary>
        public Vector3 AtOwnDepth(Vector3 position)
        {
            if (Space != SpaceKind.ThreeD)
                position.z = Transform.position.z;
            return position;
        }

        public void Turn(in Quaternion rotation)
        {
            if (Navigator != null && Status == NpcStatus.Running)
                Navigator.TakeOverRotation();
            Motor.Turn(rotation);
        }

        /// <summary>Finishes the tick of a body that moves by steps, and of an agent.</summary>
        public void EndTick(float dt)
        {
            // The agent of an NPC that is late must not begin to turn by itself.
            if (LateTicks == 0)
                Navigator?.EndTick();
            if (Motor.NeedsEndTick)
                Motor.EndTick(dt);
        }

        /// <summary>Returns true if the body is still, so that it needs no work until the NPC's next tick.</summary>
        public bool TryIdle() => Navigator?.NeedsTicks != true && Motor.TryIdle();

        public void SetDriver(Driver driver)
        {
            // An agent would otherwise slide on under the root motion.
            if (driver != Driver.Script && Motor is AgentMotor && Motor.Component != null)
                Motor.Stop();
            if (Motor.Driver == Driver.RootMotion && driver != Driver.RootMotion && Motor.Component != null)
                Motor.EndRootMotion();
            Motor.Driver = driver;
            Navigator?.Suspend(driver != Driver.Script);
            if (driver == Driver.RootMotion)
                Animator?.TakeRootMotion();
        }

        /// <summary>Stops it for a reason that the script does not know of.</summary>
        public void Fail(string problem, Exception cause = null)
        {
            Session.ConsoleLog.ErrorOnce(this, problem, cause);
            Halt();
        }

        public void Halt()
        {
            if (HasStopped)
                return;
            bool moving = Status == NpcStatus.Running;
            StopTicking(NpcStatus.Failed);
            queuedInputs = null;
            try
            {
                if (moving && Motor.Component != null)
                    Motor.Stop();
            }
            catch (Exception error)
            {
                Session.ConsoleLog.ErrorOnce(this, MotorErrorMessage, error);
            }
            Actions?.DeliverIfIdle();
        }

        /// <summary>The script has restored it. If it had halted, the caller must schedule it again.</summary>
        public void Resume()
        {
            Wake();
            KnownParams = null;
            if (Status != NpcStatus.Failed)
                return;
            Status = NpcStatus.Running;
            SkippedSeconds = 0;
            SetDriver(Motor.Driver);
        }

        /// <summary>Ends its ticks, and puts back what it changed on its components.</summary>
        public void StopTicking(NpcStatus status)
        {
            HadFailed = Status == NpcStatus.Failed;
            Status = status;
            Scheduler?.Remove(this);
            Sensors.Clear();
            Actions?.CancelAll();
            if (HadFailed)
                return;
            interpolated?.Forget();
            Navigator?.Release();
            Pathfinder?.Cancel();
            Motor?.Release();
        }

        public override string ToString() =>
            $"{Type} \"{(GameObject != null ? GameObject.name : Entity?.Name)}\"";

        void Queue(bool isEvent, string name, in NpcValue value, bool isPooled)
        {
            if (HasStopped)
                return;
            (queuedInputs ??= new List<(bool, string, NpcValue, bool)>()).Add(
                (isEvent, name, value, isPooled)
            );
            Wake();
        }
    }
}
