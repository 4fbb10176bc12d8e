#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using System.Threading;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEditor;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The bundle on disk, as the editor picks it up.</summary>
    [TestFixtureSource(typeof(Engines), nameof(Engines.All))]
    public class HotReloadTests(EngineKind engine) : HostTest(engine)
    {
        const string BundlePath = "Assets/NPCs/Resources/puerfsm-bundle.txt";

        [SetUp]
        public void OpenTheProject()
        {
            Project.DataPath = Path.Combine(Scratch, "Assets");
            UnityEditorApp.Load(typeof(HotReload).Assembly);
        }

        [TearDown]
        public void CloseTheProject() => UnityEditorApp.Load();

        static int Edition(Puppet npc) => npc.Eval("npc.params.number").AsInt();

        [Test]
        public void PlayBeginsWithTheFileAndNotItsStaleImport()
        {
            Project.AssetPaths[Project.Resources["puerfsm-bundle"]] = Write(
                "Packages/npcs/Resources/puerfsm-bundle.txt",
                "\uFEFF" + Puppet.BundleWithDefault(2).Replace("\n", "\r\n")
            );
            Assert.That(Edition(Puppet.On()), Is.EqualTo(2));
            Game.Frames(50);
        }

        [Test]
        public void AWriteIsPickedUpInTheNextEditorUpdateAlsoWhilePaused()
        {
            Write(BundlePath, Puppet.BundleWithDefault(2));
            var npc = Puppet.On();
            Game.Frames(50);
            EditorApplication.isPaused = true;
            Write(BundlePath, Puppet.BundleWithDefault(30));
            UnityEditorApp.Update();
            OneMessage("Reloaded");
            EditorApplication.isPaused = false;
            Assert.That(Edition(npc), Is.EqualTo(30));
            Write(BundlePath, Puppet.BundleWithDefault(30));
            Game.Frames(50);
        }

        [Test]
        public void AFileWithTheSameTimeAndSizeIsNotReadAndMakesNoGarbage()
        {
            string path = Write(BundlePath, Puppet.BundleWithDefault(2));
            var npc = Puppet.On();
            Game.Frames(50);
            long before = GC.GetAllocatedBytesForCurrentThread();
            UnityEditorApp.Update();
            long bytes = GC.GetAllocatedBytesForCurrentThread() - before;
            Assert.That(bytes, Is.Zero);
            DateTime written = File.GetLastWriteTimeUtc(path);
            File.SetLastWriteTimeUtc(Write(BundlePath, Puppet.BundleWithDefault(3)), written);
            Game.Frames(50);
            Assert.That(Edition(npc), Is.EqualTo(2));
        }

        [Test]
        public void AHalfWrittenFileIsReportedOnceAndOnlyIfItStaysSo()
        {
            Write(BundlePath, Puppet.BundleWithDefault(2));
            var npc = Puppet.On();
            Game.Frame();
            Write(BundlePath, Puppet.BundleWithDefault(3)[..5000]);
            Game.Frames(3);
            Write(BundlePath, Puppet.BundleWithDefault(3));
            Game.Frame();
            OneMessage("Reloaded");
            Write(BundlePath, Puppet.BundleWithDefault(4)[..5000]);
            Game.Frames(100);
            OneMessage("cut short");
            File.Delete(Path.Combine(Scratch, BundlePath));
            Game.Frames(50);
            Assert.That(Edition(npc), Is.EqualTo(3));
        }

        [Test]
        public void AFirstBuildDuringPlayStartsTheNpcsAndLaterOnesReload()
        {
            Project.Resources.Clear();
            Write("Assets/Scripts~/Resources/puerfsm-bundle.txt", Puppet.BundleWithDefault(9));
            var npc = Puppet.On();
            Game.Frames(3);
            OneMessage("no bundle");
            Write(BundlePath, Puppet.BundleWithDefault(2));
            Until(() => npc.IsRunning);
            Write(BundlePath, Puppet.BundleWithDefault(30));
            Assert.That(Edition(npc), Is.EqualTo(30));
            OneMessage("Reloaded");
        }

        [Test]
        public void ReloadsGoOnAfterARecompileANewSceneAndASecondPlayButNotBetweenPlays()
        {
            int edition = 1;
            Action[] interruptions = [() => Game.Recompile(), () => Game.LoadScene(), PlayAgain];
            Write(BundlePath, Puppet.BundleWithDefault(edition));
            Puppet.On().Eval("1");
            foreach (var interrupt in interruptions)
            {
                interrupt();
                var npc = Puppet.On();
                Assert.That(Edition(npc), Is.EqualTo(edition));
                Write(BundlePath, Puppet.BundleWithDefault(edition = edition * 10 + 1));
                Assert.That(Edition(npc), Is.EqualTo(edition));
                OneMessage("Reloaded");
            }

            void PlayAgain()
            {
                Game.Quit();
                Write(BundlePath, Puppet.BundleWithDefault(edition = 5));
                UnityEditorApp.Update(1);
                Assert.That((Spy.Programs, Spy.CallsAfterDispose, Log.Entries.Count), Is.EqualTo((0, 0, 0)));
                Play();
                Project.DataPath = Path.Combine(Scratch, "Assets");
            }
        }

        [Test]
        public void ABundleThatTheGameChoseIsLeftAlone()
        {
            Write(BundlePath, Puppet.BundleWithDefault(2));
            var npc = Puppet.On();
            Game.Frame();
            NpcHost.Reload(Puppet.BundleWithDefault(3));
            OneMessage("Reloaded");
            Write(BundlePath, Puppet.BundleWithDefault(40));
            Game.Frames(50);
            Assert.That(Edition(npc), Is.EqualTo(3));
        }

        [Test]
        public void SavingATsFileChangesAChaseAndTheGuardRemembersItsWaypoint()
        {
            string source = File.ReadAllText(Path.Combine(Repo.Root, "ts-src", "examples", "guard.ts"));
            Write("src/guard.ts", source);
            Write(
                "esbuild.config.mjs",
                $"export default {{ entry: 'src/guard.ts', outfile: '{BundlePath}' }};"
            );
            Project.Resources.Clear();
            using var watcher = new Cli(Scratch, "dev", "--no-typecheck", "--port", "0");
            Await(watcher, () => File.Exists(Path.Combine(Scratch, BundlePath)));

            var body = Solid(PrimitiveType.Capsule, Vector3.zero, "Guard").AddComponent<Rigidbody>();
            body.useGravity = false;
            var guard = body.gameObject.AddComponent<NPCControl>();
            guard.player = Player(V(0, 0, -100));
            guard.path =
            [
                .. new[] { V(0, 0, 10), V(500, 0, 10), V(0, 0, -500) }.Select(at => Point(at).transform),
            ];
            Until(() => body.position.x > 5);
            guard.player.transform.position = body.position + V(0, 0, -20);
            guard.SetTransition(NPCControl.Transition.SawPlayer);
            Until(() => guard.IsIn("ChasingPlayer"));
            var changes = StateChanges(guard);

            // The player circles the waypoints, just ahead of the guard.
            float Chase()
            {
                guard.player.transform.position =
                    body.position + Vector3.Cross(body.position, Vector3.up).normalized * 20;
                Game.Frame();
                return VelocityOf(body).magnitude;
            }
            Assert.That(Chase(), Is.EqualTo(10).Within(0.01));
            const string Chasing = "headFor(npc, npc.params.player);";
            Write("src/guard.ts", Edited(source, Chasing, "npc.body.moveTowards(npc.params.player, 3);"));
            Await(watcher, () => Math.Abs(Chase() - 3) < 0.01);
            OneMessage("Reloaded");
            Assert.That(changes, Is.Empty);

            guard.player.SetActive(false);
            Until(() => guard.IsIn("FollowingPath"));
            AssertNear(VelocityOf(body), (guard.path[1].position - body.position).normalized * 10);

            // The same run shows that logs and errors lead to the .ts line, and that a crowd's fault is one message.
            for (int i = 1; i < 1000; i++)
            {
                var other = Point(V(i, 50, 0), "Guard").AddComponent<NPCControl>();
                other.player = guard.player;
            }
            Game.Frame();
            const string Following = "if (waypoint) headFor(npc, waypoint);";
            int line = source[..source.IndexOf(Following)].Count(c => c == '\n') + 1;
            string faulty =
                $"if (waypoint) console.log('at', {{ x: 1 }});\nif (npc.dt) throw new Error('tripped');";
            EditorApplication.isPaused = true;
            Write("src/guard.ts", Edited(source, Following, faulty));
            Await(
                watcher,
                () =>
                {
                    UnityEditorApp.Update();
                    return Log.Entries.Count > 0;
                }
            );
            OneMessage("Reloaded");
            EditorApplication.isPaused = false;
            Game.Frames(3);
            Assert.That(
                Log.Errors.Single(),
                Does.Contain("(and 999 more)")
                    .And.Contain("tripped")
                    .And.Contain($"src/guard.ts:{line + 1}</a>")
            );
            Log.Entries.RemoveAll(entry => entry.Type == LogType.Error);
            OneMessage("at {x: 1}", $"guard.ts\" line=\"{line}\">src/guard.ts:{line}</a>");
        }

        static void Await(Cli watcher, Func<bool> condition)
        {
            for (DateTime end = DateTime.UtcNow.AddMinutes(2); !condition(); Thread.Sleep(5))
            {
                if (watcher.HasExited || DateTime.UtcNow > end)
                    Assert.Fail($"{watcher.Output}\n{string.Join("\n", Log.Entries)}");
            }
        }
    }
}
#endif
