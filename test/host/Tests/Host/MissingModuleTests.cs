using NUnit.Framework;
using PuerFsm.Modules;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>A project that has neither physics module. scripts/module-check.mjs shows that it compiles.</summary>
    public class MissingModuleTests() : Test2D(Engines.ClearScript)
    {
        [SetUp]
        public void RemoveTheModules()
        {
            PhysicsModules physics = NpcHost.GetOrStartSession().Physics;
            typeof(PhysicsModules)
                .GetField(nameof(physics.In3D))
                .SetValue(physics, new MissingModule(is2D: false));
            typeof(PhysicsModules)
                .GetField(nameof(physics.In2D))
                .SetValue(physics, new MissingModule(is2D: true));
        }

        [TestCase("Puppet", "Physics\"")]
        [TestCase("topDownPuppet", "Physics 2D\"")]
        public void AnNpcWalksWithoutAWordAndItsSensorsAreOneMessage(string type, string module)
        {
            Puppet npc = Puppet.On(Point(default), type);
            npc.Do("npc.nav.goTo(v(4, 0, 0))");
            Game.Frames(100);
            AssertNear(npc.transform.position, V(4, 0, 0), 0.6f);
            Assert.That(Log.Entries, Is.Empty);
            npc.Use("Vision", "Ray", "Contacts");
            OneMessage("lacks Unity's module", module);
            Assert.That(npc.IsRunning);
        }

        [Test]
        public void AWalkerInSideViewIsOneMessage()
        {
            Puppet npc = SideView(Point(default));
            Game.Frames(10);
            OneMessage("Physics 2D");
            AssertNear(npc.transform.position, Vector3.zero);
        }
    }
}
