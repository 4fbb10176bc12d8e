using PuerFsm.Modules;

namespace PuerFsm.Bodies
{
    /// <summary>
    /// A Rigidbody beside an agent or a controller. While it is interpolated, it overwrites whatever they and the
    /// NPC write to the Transform. So its interpolation is turned off for as long as they move the Transform.
    /// </summary>
    sealed class SecondaryRigidbody
    {
        const int None = 0;

        public readonly RigidbodyLink Body;

        /// <summary>The game's setting while it is turned off, and otherwise None.</summary>
        int suspended;

        public SecondaryRigidbody(RigidbodyLink body) => Body = body;

        /// <summary>Whether the game moves it with interpolation, so that poses must go through the Rigidbody.</summary>
        public bool IsInterpolated { get; private set; }

        public void Update(TransformMotor motor)
        {
            IsInterpolated = false;
            if (Body.Component == null)
                return;
            int setting = Body.Interpolation;
            if (setting == None && suspended == None)
                return;
            IsInterpolated = !(motor.OwnsTransform && !Body.IsDynamic);
            if (IsInterpolated)
                Release();
            else if (setting != None)
                (suspended, Body.Interpolation) = (setting, None);
        }

        /// <summary>Gives the game's setting back.</summary>
        public void Release()
        {
            if (suspended != None && Body.Component != null)
                Body.Interpolation = suspended;
            suspended = None;
        }
    }
}
