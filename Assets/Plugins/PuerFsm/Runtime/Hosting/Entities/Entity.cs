using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>A GameObject that the script knows, for as long as one handle names it.</summary>
    sealed class Entity
    {
        // An object may be moved in Update and seen in FixedUpdate, so one step says little of its speed.
        const double VelocityWindow = 0.1;

        static readonly Quaternion NoRotation = Quaternion.identity;

        public readonly int Handle;
        public readonly GameObject GameObject;
        public readonly Transform Transform;
        public readonly string Name;
        public string Tag;

        /// <summary>The frame in which <see cref="Tag"/> was last compared with the object's.</summary>
        public int TagCheckedInFrame;

        /// <summary>Whether the object's inputs have been sent to the script.</summary>
        public bool IsDescribed;

        /// <summary>Whether changes to its inputs wait for the next frame.</summary>
        public bool HasNewInputs;
        public Detail Watch;
        public bool IsOnWatchList;

        /// <summary>The NPC that was spawned with this handle, if any.</summary>
        public Npc Npc;

        readonly RigidbodyLink body;
        readonly PhysicsModules physics;

        /// <summary>Null until it is observed as a 2D object.</summary>
        ObservedFacing facing;
        bool isKnownToBe3D;
        int positionFrame = -1;
        Vector3 cachedPosition;
        int locatedInFrame = -1;
        bool exists;
        bool wasActive;
        Vector3 location;
        Vector3 sampledPosition;
        Vector3 measuredVelocity;
        double sampledAt = double.NaN;

        public Entity(int handle, GameObject target, PhysicsModules physics)
        {
            Handle = handle;
            GameObject = target;
            Name = target.name;
            Tag = target.tag;
            Transform = target.transform;
            this.physics = physics;
            body = physics.RigidbodyOf(target);
        }

        bool HasBody => body != null && body.Component != null;

        /// <summary>For an active object, read once a frame. An interpolated body's Transform lags behind it.</summary>
        public Vector3 PositionIn(int frame)
        {
            if (positionFrame != frame)
                cachedPosition = HasBody ? body.Position : Transform.position;
            positionFrame = frame;
            return cachedPosition;
        }

        /// <summary>What an Observed would say in this frame. False if the script takes the object for gone.</summary>
        public bool TryLocate(int frame, out bool isActive, out Vector3 position)
        {
            if (locatedInFrame != frame)
            {
                locatedInFrame = frame;
                exists = GameObject != null && Npc?.Status != NpcStatus.Disabled;
                wasActive = exists && GameObject.activeInHierarchy;
                if (exists)
                    location = wasActive && HasBody ? body.Position : Transform.position;
            }
            (isActive, position) = (wasActive, location);
            return exists;
        }

        public void WriteObserved(WireWriter writer, Detail detail)
        {
            bool active = GameObject.activeInHierarchy;
            bool simulated = active && HasBody;
            Vector3 position = simulated ? body.Position : Transform.position;
            if (detail != Detail.Motion)
            {
                writer.WriteObserved(Handle, detail, active, position, NoRotation, default);
                return;
            }
            Quaternion rotation = simulated ? body.Rotation : Transform.rotation;
            Vector3 velocity =
                simulated && body.IsDynamic ? body.Velocity
                : Npc?.Status == NpcStatus.Running ? Npc.Motor.ObservedVelocity
                : MeasureVelocity(position);
            if (physics.Uses2D && Is2D())
            {
                velocity.z = 0;
                rotation =
                    Npc?.Status == NpcStatus.Running
                        ? Npc.Facing.Rotation
                        : (facing ??= new ObservedFacing(GameObject)).Read(velocity, !physics.UsesSideView);
            }
            writer.WriteObserved(Handle, detail, active, position, rotation, velocity);
        }

        /// <summary>In a game with NPCs of both kinds, an object that is none is told by its components.</summary>
        bool Is2D()
        {
            if (Npc?.Status == NpcStatus.Running)
                return Npc.Facing != null;
            if (facing != null || !physics.Uses3D)
                return true;
            isKnownToBe3D =
                isKnownToBe3D
                || !(
                    GameObject.TryGetComponent(out NpcFacing2D _)
                    || physics.In2D.SolidCollidersOf(Transform).Count > 0
                    || physics.In2D.HasBodyOrCollider(GameObject)
                );
            return !isKnownToBe3D;
        }

        Vector3 MeasureVelocity(Vector3 position)
        {
            double now = Time.timeAsDouble;
            double elapsed = now - sampledAt;
            if (elapsed < VelocityWindow)
                return measuredVelocity;
            if (!double.IsNaN(elapsed))
                measuredVelocity = (position - sampledPosition) / (float)elapsed;
            sampledPosition = position;
            sampledAt = now;
            return measuredVelocity;
        }
    }
}
