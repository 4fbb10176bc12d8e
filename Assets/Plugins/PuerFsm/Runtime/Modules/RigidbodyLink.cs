using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>A Rigidbody or a Rigidbody2D, for the code that must compile without their modules.</summary>
    abstract class RigidbodyLink
    {
        /// <summary>The game may destroy it.</summary>
        public readonly Component Component;

        protected RigidbodyLink(Component component) => Component = component;

        /// <summary>Whether physics moves it.</summary>
        public abstract bool IsDynamic { get; }

        /// <summary>Whether physics may turn a Rigidbody2D.</summary>
        public virtual bool IsFreeToRotate => false;

        public abstract Vector3 Position { get; set; }

        public abstract Quaternion Rotation { get; }

        public abstract Vector3 Velocity { get; }

        /// <summary>The value of its module's enum, in which 0 is None.</summary>
        public abstract int Interpolation { get; set; }

        /// <summary>It shows only after the next physics step.</summary>
        public abstract void MoveRotation(in Quaternion rotation);
    }
}
