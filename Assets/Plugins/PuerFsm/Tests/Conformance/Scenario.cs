using System;

namespace PuerFsm.Tests
{
    /// <summary>One scenario, with one kind of body.</summary>
    public sealed class Scenario
    {
        readonly string name;

        internal Scenario(string name, string space, string body, Func<NpcValue> steps) =>
            (this.name, Space, Body, Steps) = (name, space, body, steps);

        /// <summary>"3d", "topDown" or "sideView".</summary>
        internal string Space { get; }

        /// <summary>The body of an NPC whose step names none.</summary>
        internal string Body { get; }

        /// <summary>Gives a list of steps, each a list that begins with its verb.</summary>
        internal Func<NpcValue> Steps { get; }

        /// <summary>Such as "bodies: a flier climbs". The table of results has a row for the part before the colon.</summary>
        public override string ToString() => name;
    }
}
