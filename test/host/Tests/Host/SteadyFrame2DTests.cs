using System;
using NUnit.Framework;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class SteadyFrame2DTests(EngineKind engine) : Test2D(engine)
    {
        [Test]
        public void MovingTurningAndSensingAllocateNothing([Values] bool isTopDown)
        {
            Map(Tiles.Outlines, new string('#', 40));
            Navigation.Bake2D(100);
            Player2D(V(12, 1.5f, 0), Body.Kinematic);
            foreach (Body body in Enum.GetValues<Body>())
            {
                if (body == Body.Agent && !isTopDown)
                    continue;
                GameObject target = Sprite(V(2 + 2 * (int)body, 1.4f, 0), body, isTopDown ? 0 : 1);
                Puppet npc = isTopDown ? TopDown(target) : SideView(target);
                // It finds the player once, since before Unity 6 each search by tag makes an array.
                npc.EachTick(
                    "void (npc.body.move(v(0.1, 0, 0)), npc.body.face(v(1, 0.01 * Math.sin(20 * npc.time), 0)), npc.body.isGrounded, (globalThis.player ??= npc.findNearest('Player')).forward)"
                );
                npc.Use("Ray", "Sphere", "Eyes", "Near");
            }
            Game.Frames(200, 0.007f);
            long bytes = 0;
            for (int i = 0; i < 100; i++)
            {
                (int exchanges, long before) = (Spy.Exchanges, GC.GetAllocatedBytesForCurrentThread());
                Game.Frame(0.007f);
                // Some engines allocate for each call into script.
                if (Engine.AllocationFree || Spy.Exchanges == exchanges)
                    bytes += GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Assert.That(bytes, Is.Zero);
        }
    }
}
