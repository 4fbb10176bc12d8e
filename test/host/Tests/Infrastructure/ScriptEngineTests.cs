using System;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Scripting;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    [TestFixtureSource(typeof(Engines), nameof(Engines.AllAndText))]
    public class ScriptEngineTests(EngineKind kind) : IScriptHost
    {
        const string Echo = "return input;";
        IScriptEngine engine;
        GameObject guard;

        [SetUp]
        public void Start()
        {
            Game.Reset();
            guard = new GameObject("Guard");
            engine = kind.Create();
        }

        [TearDown]
        public void Stop() => engine.Dispose();

        // Answers with the request's words twice over.
        void IScriptHost.Answer(WireBuffer request, WireBuffer answer) =>
            Fill(answer, [.. Contents(request), .. Contents(request)]);

        object IScriptHost.GameObjectOf(int handle) => handle == 7 ? guard : null;

        [Test]
        public void EveryBitOfAWordSurvivesTheRoundTrip()
        {
            int[] words = [0, -1, int.MinValue, int.MaxValue, 0x7FA00001];
            Assert.That(Exchange(Load(Echo), words), Is.EqualTo(words));
        }

        [Test]
        public void OnlyTheWordsInUseCount() =>
            Assert.That(
                Exchange(Load("return new Int32Array([2, words[1] + 1, 9, 9]).buffer;"), 41),
                Is.EqualTo(new[] { 42 })
            );

        [Test]
        public void BuffersGrowAndShrinkInFramesAndQueries()
        {
            var program = Load("return host.query(input);");
            foreach (int size in new[] { 3, 255, 256, 100_000, 0, 5 })
            {
                var words = Enumerable.Range(size, size).ToArray();
                Assert.That(Exchange(program, words).SequenceEqual([.. words, .. words]), $"{size} words");
            }
        }

#if HAS_PUERTS
        [Test]
        public void LargeBuffersMakeNoGarbage()
        {
            Assume.That(engine is Backends.PuertsEngine { SendsText: false });
            var program = Load(Echo);
            var (input, output) = (new WireBuffer(), new WireBuffer());
            input.Reserve(100_000);
            input.Count = 100_000;
            program.Exchange(input, output);
            long before = GC.GetAllocatedBytesForCurrentThread();
            program.Exchange(input, output);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.LessThan(1024));
        }
#endif

        [Test]
        public void AQueryLeavesTheFrameIntact() =>
            Assert.That(
                Exchange(Load("host.query(new Int32Array([3, 8, 9]).buffer); return input;"), 1, 2),
                Is.EqualTo(new[] { 1, 2 })
            );

        [Test]
        public void AScriptReachesTheRealGameObject()
        {
            var program = Load(
                "const go = host.gameObject(words[1]); if (go === null) words[1] = -1; else go.name += '!'; return input;"
            );
            Exchange(program, 7);
            Assert.That(guard.name, Is.EqualTo("Guard!"));
            Assert.That(Exchange(program, 8), Is.EqualTo(new[] { -1 }));
        }

        [Test]
        public void AThrowNamesItsFileAndLineAndTheProgramGoesOn()
        {
            var program = Load("if (words[1] === 1)\nthrow new Error('门 is shut');\nreturn input;");
            Assert.That(
                () => Exchange(program, 1),
                Throws
                    .TypeOf<ScriptException>()
                    .With.Message.Contains("门 is shut")
                    .And.Message.Contains("npcs.js:3")
            );
            Assert.That(Exchange(program, 2), Is.EqualTo(new[] { 2 }));
        }

        [TestCase("\nlet = = 1;", "npcs.js:2")]
        [TestCase("\n\nthrow new Error('no');", "npcs.js:3")]
        [TestCase("1 + 1;", "__puerfsm")]
        public void ABadBundleIsRefusedAndEarlierProgramsKeepWorking(string source, string message)
        {
            var earlier = Load(Echo);
            Assert.That(
                () => engine.Load(source, "npcs.js", this),
                Throws.TypeOf<ScriptException>().With.Message.Contains(message)
            );
            Assert.That(Exchange(earlier, 5), Is.EqualTo(new[] { 5 }));
        }

        [TestCase("undefined")]
        [TestCase("new ArrayBuffer(0)")]
        [TestCase("new Int32Array([3, 1]).buffer")]
        [TestCase("new Int32Array([-1]).buffer")]
        public void AReplyThatIsNoWireBufferIsRefused(string reply) =>
            Assert.That(
                () => Exchange(Load($"return {reply};")),
                Throws.TypeOf<ScriptException>().With.Message.Contains("wire buffer")
            );

        [Test]
        public void ProgramsKeepTheirOwnStateAndOutliveEachOther()
        {
            const string counter = "words[1] = ++calls; return input;";
            IScriptProgram first = Load(counter),
                second = Load(counter);
            Exchange(first, 0);
            Assert.That(Exchange(first, 0), Is.EqualTo(new[] { 2 }));
            first.Dispose();
            engine.Collect();
            engine.Pump();
            Assert.That(Exchange(second, 0), Is.EqualTo(new[] { 1 }));
            Assert.Throws<ObjectDisposedException>(() => Exchange(first, 0));
        }

#if HAS_PUERTS
        [Test]
        public void ATimerFiresAtAPump()
        {
            if (engine is not Backends.PuertsEngine)
                return;
            var program = Load(
                "if (words[1]) setTimeout((n) => (calls += n), 0, 7); words[1] = calls; return input;"
            );
            engine.Pump();
            Exchange(program, 1);
            Assert.That(Exchange(program, 1), Is.EqualTo(new[] { 0 }));
            engine.Pump();
            Assert.That(Exchange(program, 0), Is.EqualTo(new[] { 14 }));
        }
#endif

        [Test]
        public void ADisposedEngineRefusesWorkAndDoesNotCrash()
        {
            var program = Load(Echo);
            engine.Dispose();
            engine.Pump();
            engine.Collect();
            Assert.Throws<ObjectDisposedException>(() => Exchange(program));
            Assert.Throws<ObjectDisposedException>(() => Load(Echo));
            program.Dispose();
        }

        IScriptProgram Load(string body) =>
            engine.Load(
                "globalThis.__puerfsm = (host) => { let calls = 0; return (input) => { const words = new Int32Array(input);\n"
                    + body
                    + "\n}; };",
                "npcs.js",
                this
            );

        static int[] Exchange(IScriptProgram program, params int[] words)
        {
            WireBuffer input = new(),
                output = new();
            Fill(input, words);
            program.Exchange(input, output);
            return Contents(output);
        }

        static int[] Contents(WireBuffer buffer) => buffer.Words[1..buffer.Count];

        static void Fill(WireBuffer buffer, int[] words)
        {
            buffer.Reserve(words.Length + 1);
            words.CopyTo(buffer.Words, 1);
            buffer.Count = words.Length + 1;
        }
    }
}
