#if UNITY_EDITOR
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEditor;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class WatcherTests : ProjectTest
    {
        string PortFile => Path.Combine(Scratch, "Assets/Resources/.puerfsm-bundle.txt.port");

        static Process WatchersProcess() =>
            Process.GetProcessById(int.Parse(SessionState.GetString("PuerFsm.Watcher", "").Split('\n')[0]));

        [Test]
        public void ItRunsThroughADomainReloadAndItsErrorsReachTheConsoleOnceWithALink()
        {
            AddWorkspace();
            Assert.That(Choose("Stop Watcher"), Is.False);
            Choose("Start Watcher");
            Assert.That(Choose("Start Watcher"), Is.False);
            AwaitMessage("No type errors");
            Assert.That(Read(BundlePath), Does.Contain("mode=dev"));
            using Process node = WatchersProcess();

            string path = Write(SourcePath, "\nconst = 1;");
            ReloadTheDomain();
            Await(() => Log.Entries.Any(entry => entry.Message.Contains("Not built")));
            Assert.That(Log.Entries, Has.Count.EqualTo(2), "nothing from before the reload is repeated");
            Assert.That(
                Log.Errors.Single(),
                Does.Contain($"<a href=\"{path.Replace('\\', '/')}\" line=\"2\">").And.Contain("Expected")
            );
            Log.Entries.Clear();

            ReloadTheDomain();
            User.PressPlay();
            OneMessage("older code");
            Write(SourcePath, GuardSource);
            AwaitMessage("Built");
            User.PressPlay();

            Choose("Stop Watcher");
            OneMessage("stopped");
            Assert.That(node.HasExited);
            Assert.That(PortFile, Does.Not.Exist, "it had time to tidy up");
        }

        [Test]
        public void OpenStudioStartsItAndQuittingEndsIt()
        {
            AddWorkspace();
            Choose("Open Studio");
            Await(() => User.Opened.Count > 0);
            Assert.That(
                User.Opened,
                Is.EqualTo(new[] { $"http://127.0.0.1:{File.ReadAllText(PortFile).Trim()}/" })
            );
            using Process node = WatchersProcess();
            Log.Entries.Clear();
            ReloadTheDomain();
            User.QuitTheEditor();
            Assert.That(node.HasExited);
        }

        [Test]
        public void AWatcherInATerminalIsUsedAndNotDoubled()
        {
            AddWorkspace();
            using var terminal = new Cli(
                Path.Combine(Scratch, "Npcs"),
                "dev",
                "--no-typecheck",
                "--port",
                "0"
            );
            Await(() => StudioLink.Url != null);
            Choose("Start Watcher");
            Choose("Open Studio");
            Assert.That(User.Dialogs.Single(), Does.Contain("in a terminal"));
            Assert.That(User.Opened, Has.Count.EqualTo(1));
            Assert.That(Watcher.IsRunning, Is.False);
        }

        [Test]
        public void AWatcherThatCannotStartSaysWhyAndCanBeStartedAgain()
        {
            AddWorkspace();
            Write("Npcs/esbuild.config.mjs", "export default { entyr: 'src/index.ts' };");
            Choose("Open Studio");
            Await(() => !Watcher.IsRunning);
            Assert.That(Log.Errors.Single(), Does.Contain("esbuild.config.mjs</a>").And.Contain("\"entyr\""));
            Assert.That(Log.Warnings.Single(), Does.Contain("The watcher has ended"));
            Assert.That(User.Opened, Is.Empty);
            Log.Entries.Clear();
            Assert.That(Choose("Start Watcher"));
        }

        [Test]
        public void AWatcherThatDiedDuringADomainReloadIsReported()
        {
            AddWorkspace();
            Choose("Start Watcher");
            using Process node = WatchersProcess();
            node.Kill(entireProcessTree: true);
            node.WaitForExit();
            ReloadTheDomain();
            AwaitMessage("The watcher has ended");
        }

        [Test]
        public void WhatIsMissingIsNamed()
        {
            Write("Other/package.json", "{}");
            Write("Other/esbuild.config.mjs", "");
            Choose("Start Watcher");
            AddWorkspace();
            File.Delete(Path.Combine(Scratch, Installed));
            Choose("Start Watcher");
            Assert.That(User.Dialogs[0], Does.Contain("puerfsm init"));
            Assert.That(User.Dialogs[1], Does.Contain("in Npcs").And.Contain("npm install"));
            Assert.That(Watcher.IsRunning, Is.False);
        }

        [Test]
        public void NodeIsSoughtOnThePathAndThenWhereVersionManagersKeepItNewestFirst()
        {
            string[] expected =
            [
                .. new[]
                {
                    "my bin",
                    ".volta/bin",
                    ".nvm/versions/node/v22.1.0/bin",
                    ".nvm/versions/node/v8.0.0/bin",
                }.Select(folder => Write(folder + "/node", "")),
            ];
            string Variable(string name) =>
                name == "HOME" ? Scratch
                : name == "PATH" && !OperatingSystem.IsWindows() ? $".::{Path.GetDirectoryName(expected[0])}"
                : null;
            Assert.That(
                NodeFinder.Candidates(Variable, windows: false).Where(path => path.StartsWith(Scratch)),
                Is.EqualTo(expected.Skip(OperatingSystem.IsWindows() ? 1 : 0))
            );
        }

        [Test]
        public void OnWindowsThePathMayHoldQuotesAndTheInstallersFolderIsTried()
        {
            string[] expected = [Write("a b/node.exe", ""), Write("nodejs/node.exe", "")];
            string Variable(string name) =>
                name == "ProgramFiles" ? Scratch
                : name == "PATH" ? $";\"{Path.GetDirectoryName(expected[0])}\";<no|such>;"
                : null;
            Assert.That(NodeFinder.Candidates(Variable, windows: true), Is.EqualTo(expected));
        }

        [Test]
        public void AChosenNodeIsPassedOverIfItIsOldOrNoProgram()
        {
            string found = NodeFinder.Find();
            NodeFinder.Chosen = Write("text/node", "not a program");
            Assert.That(NodeFinder.Find(), Is.Not.Null.And.EqualTo(found));
            if (OperatingSystem.IsWindows())
                return;
            foreach (var (version, usable) in new[] { ("v20.9.0", false), ("v20.19.0", true) })
            {
                NodeFinder.Chosen = Write(version + "/node", $"#!/bin/sh\necho {version}\n");
                File.SetUnixFileMode(NodeFinder.Chosen, UnixFileMode.UserRead | UnixFileMode.UserExecute);
                Assert.That(NodeFinder.Find(), Is.EqualTo(usable ? NodeFinder.Chosen : found));
            }
        }

        [TestCase("Built a.txt: Orc\n", LogType.Log, "Built a.txt: Orc")]
        [TestCase("error: No entry: error: x\n", LogType.Error, "error: No entry: error: x")]
        [TestCase(
            "a.ts: warning: {0}\n b",
            LogType.Warning,
            "<a href=\"/w/a.ts\" line=\"1\">a.ts</a>: warning: {0}\n b"
        )]
        [TestCase(
            "src\\a b.ts:3:7: error: Set<b>",
            LogType.Error,
            "<a href=\"/w/src/a b.ts\" line=\"3\">src\\a b.ts:3:7</a>: error: Set<\u200Bb>"
        )]
        [TestCase("a\".ts:3: error: x", LogType.Error, "a\".ts:3: error: x")]
        public void AMessageGetsItsLevelAndALink(string printed, LogType type, string shown)
        {
            new ToolMessage(printed, "/w").Log();
            LogEntry entry = OneMessage();
            Assert.That((entry.Type, entry.Message), Is.EqualTo((type, "[puerfsm] " + shown)));
        }

        [Test]
        public void SaveRecordingWritesAFileOrSaysWhyNot()
        {
            Assert.That(Choose("Save Recording"), Is.False);
            NpcHost.UseBundle(Repo.Bundle("puppet"));
            Puppet.On();
            Game.Frames(5);
            Choose("Save Recording");
            AwaitMessage($"replay \"{User.Opened.Single()}\"");
            Assert.That(new FileInfo(User.Opened.Single()), Has.Length.GreaterThan(0));

            Project.PersistentDataPath = Write("a file", "");
            Choose("Save Recording");
            Assert.That(User.Dialogs.Single(), Does.Contain("a file"));
        }
    }
}
#endif
