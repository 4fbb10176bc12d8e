using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// Draws Transforms between their last two fixed steps, as Unity does for a Rigidbody. They hold that pose only
    /// from LateUpdate to the start of the next frame, so that no tick, physics step, Update or Animator sees it.
    /// </summary>
    sealed class Interpolator
    {
        /// <summary>A frame that is less than this part of a step past a fixed step falls on that step.</summary>
        const float OnStepTolerance = 1e-4f;

        readonly FastList<InterpolatedPose> poses = new FastList<InterpolatedPose>();
        readonly PhysicsModules physics;

        /// <summary>True from a frame's first fixed step until its Update.</summary>
        bool isRecording;

        public Interpolator(PhysicsModules physics) => this.physics = physics;

        public bool IsShowing { get; private set; }

        public void BeginFixedStep()
        {
            Clear();
            isRecording = NpcHost.Interpolate;
        }

        public void BeginMove(InterpolatedPose pose, Motor motor)
        {
            if (!isRecording)
                return;
            pose.BeginMove(motor);
            if (!pose.IsListed)
                poses.Add(pose);
            pose.IsListed = true;
        }

        /// <summary>Call it before the game's code runs, so that its teleports can be told from NPCs' moves.</summary>
        public void EndMoves()
        {
            for (int i = 0; isRecording && i < poses.Count; i++)
                poses.Items[i].EndMove();
        }

        public void BeginUpdate()
        {
            Restore();
            for (int i = 0; isRecording && i < poses.Count; i++)
                poses.Items[i].EndStep();
            isRecording = false;
        }

        public void Show()
        {
            if (poses.Count == 0)
                return;
            float step = Time.fixedDeltaTime;
            float fraction = Mathf.Clamp01((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / step);
            // Frames that keep time with the steps, as under Time.captureDeltaTime, are smooth without the delay.
            if (!NpcHost.Interpolate || (fraction < OnStepTolerance && Time.deltaTime == step))
            {
                Clear();
                return;
            }
            bool hasController = false;
            for (int i = 0; i < poses.Count; i++)
            {
                if (!poses.Items[i].Show(fraction))
                    continue;
                IsShowing = true;
                hasController |= poses.Items[i].Motor.MovesFromPhysicsPose;
            }
            // The game's LateUpdate may move a controller, which starts from where physics has it.
            if (hasController)
                physics.SyncTransforms();
        }

        /// <summary>Puts every Transform back at its simulated pose.</summary>
        public void Restore()
        {
            if (!IsShowing)
                return;
            IsShowing = false;
            for (int i = 0; i < poses.Count; i++)
                poses.Items[i].Restore();
            // Physics may have been told of the drawn poses, also by the game or by Auto Sync Transforms.
            physics.SyncTransforms();
        }

        void Clear()
        {
            Restore();
            for (int i = 0; i < poses.Count; i++)
            {
                poses.Items[i].Forget();
                poses.Items[i].IsListed = false;
            }
            poses.Truncate(0);
        }
    }
}
