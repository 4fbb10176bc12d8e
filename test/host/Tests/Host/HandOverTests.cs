#if HAS_PUERTS
using NUnit.Framework;
using PuerFsm.Backends;
using PuerFsm.Scripting;
using Puerts;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>A game that has a PuerTS environment of its own.</summary>
    [TestFixture(PuertsRoute.Delegate)]
    [TestFixture(PuertsRoute.Raw)]
    public class HandOverTests(PuertsRoute route)
    {
        ScriptEnv env;

        [SetUp]
        public void HandOver()
        {
            env = new ScriptEnv(new BackendV8(new DefaultLoader(Repo.PuertsDir)));
            NewPlay();
            PuertsEngine.Use(env, route);
        }

        [TearDown]
        public void Quit()
        {
            NewPlay();
            env.Dispose();
        }

        [Test]
        public void NpcsRunInItAndItOutlivesThem()
        {
            Assert.That(PlaceAfterASecond().x, Is.EqualTo(2).Within(0.1f));
            Assert.That(env.Eval<bool>("globalThis.loadedHere === true"));
            Game.Quit();
            Assert.That(env.Eval<int>("1 + 1"), Is.EqualTo(2));
            Assert.That(Log.Entries, Is.Empty);
        }

        [Test]
        public void TheRouteNeedNotBeNamed()
        {
            NewPlay();
            PuerFsm.Backends.PuertsEngine.Use(env);
            Assert.That(PlaceAfterASecond().x, Is.EqualTo(2).Within(0.1f));
            Assert.That(env.Eval<bool>("globalThis.loadedHere === true"));
        }

        [Test]
        public void TheNextPlayHasForgottenIt()
        {
            NewPlay();
            Assert.That(PlaceAfterASecond().x, Is.EqualTo(2).Within(0.1f));
            Assert.That(env.Eval<bool>("globalThis.loadedHere === true"), Is.False);
        }

        static void NewPlay()
        {
            Game.Reset(typeof(IScriptEngine).Assembly, typeof(PuertsEngine).Assembly);
            ScriptEngines.Register(EngineKind.RegisteredName, 100, Engines.ClearScript.Create);
        }

        static Vector3 PlaceAfterASecond()
        {
            NpcHost.UseBundle("globalThis.loadedHere = true;\n" + Repo.Bundle("first"));
            var npc = new GameObject().AddComponent<NpcBehaviour>();
            npc.NpcType = "Pacer";
            Game.Frames(50);
            return npc.transform.position;
        }
    }
}
#endif
