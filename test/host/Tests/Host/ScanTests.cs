using System;
using System.Linq;
using NUnit.Framework;
using PuerFsm.Wire;
using UnityEngine;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>The wire's Scan and Track, and the teams that a scan can ask for.</summary>
    public class ScanTests : WireTest
    {
        GameObject npc;

        [SetUp]
        public void MakeAnNpc() => npc = Spawn(Solid(PrimitiveType.Capsule, Vector3.zero, "Self"));

        void SendScan(
            GameObject scanner,
            string[] tags = null,
            bool teamsOnly = false,
            float sine = 1,
            int points = 3,
            int budget = 8,
            int blockers = ~0,
            float range = 10
        ) =>
            Send(
                CommandCode.Scan,
                [
                    scanner,
                    1,
                    Vector3.zero,
                    range,
                    0.5f,
                    ~0,
                    blockers,
                    tags ?? ["Player"],
                    teamsOnly,
                    sine,
                    points,
                    budget,
                    12f,
                    2f,
                ]
            );

        /// <summary>What the tick finds that follows the commands sent so far.</summary>
        string Found()
        {
            Game.Frame();
            return FoundNext();
        }

        string FoundNext() =>
            string.Join(" ", Next(InputCode.Found, r => (r.Int(), r.Int(), ObjectOf(r)).Item3.name));

        static long RaysInAFrame()
        {
            long before = EngineCalls.SingleCasts;
            Game.Frame();
            return EngineCalls.SingleCasts - before;
        }

        static GameObject Part(GameObject root, Vector3 at, Vector3 size, bool hasBody = false)
        {
            var part = Box(at, size, "Part");
            part.transform.SetParent(root.transform);
            if (hasBody)
                part.AddComponent<Rigidbody>().isKinematic = true;
            return part;
        }

        [Test]
        public void AnyOfSeveralTagsWillDoAndAnUndefinedOneMatchesNothing()
        {
            Player(V(1, 0, 4));
            Solid(PrimitiveType.Sphere, V(-1, 0, 3), "Ball").tag = "Finish";
            Solid(PrimitiveType.Sphere, V(0, 0, 7), "Rock");
            SendScan(npc, ["Player", "Ghost", "Finish"]);
            Assert.That(Found(), Is.EqualTo("Ball Player"));
            OneMessage("\"Ghost\", which is not defined");
            SendScan(npc, ["Ghost"]);
            Assert.That(Found(), Is.Empty);
        }

        [Test]
        public void TeamsOnlyFindsNpcsAndWhateverHasATeamNow([Values(0, 8)] int budget)
        {
            Spawn(Solid(PrimitiveType.Capsule, V(2, 0, 4), "Npc"));
            var turret = Point(V(-2, 0, 5), "Turret").AddComponent<NpcEntity>();
            Part(turret.gameObject, V(-2, 0, 5), Vector3.one);
            SendScan(npc, [], teamsOnly: true, budget: budget);
            Assert.That(Found(), Is.EqualTo("Npc"));
            turret.Team = "Red";
            Assert.That(Found().Split(' '), Is.EquivalentTo(new[] { "Npc", "Turret" }));
        }

        [Test]
        public void ATeamIsSentOnceItIsSetAndWhenItChanges()
        {
            string Values() =>
                string.Join(" ", Next(InputCode.Value, r => $"{ObjectOf(r).name}{r.Name()}={r.Value()}"));
            var self = npc.GetComponent<NpcEntity>();
            self.Team = "";
            Assert.That(Values(), Is.Empty);
            self.Team = "Red";
            Assert.That(Values(), Is.EqualTo("Self.team=\"Red\""));
            self.Team = "Red";
            Assert.That(Values(), Is.Empty);
            self.Team = null;
            Assert.That((Values(), self.Team), Is.EqualTo(("Self.team=nothing", "")));
            Assert.Throws<ArgumentException>(() => self.SetInput(".team", 1));

            var stored = Player(V(0, 0, 5)).AddComponent<NpcEntity>();
            Edit(stored, "Blue");
            SendScan(npc);
            Game.Frame();
            Assert.That(Values(), Is.EqualTo("Player.team=\"Blue\""));
#if UNITY_EDITOR
            Edit(stored, "Green");
            Edit(self, "Green");
            Assert.That(Values(), Is.EqualTo("Player.team=\"Green\" Self.team=\"Green\""));
#endif

            // As the Inspector does.
            static void Edit(NpcEntity entity, string team)
            {
                const System.Reflection.BindingFlags Hidden =
                    System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Instance;
                typeof(NpcEntity).GetField("team", Hidden).SetValue(entity, team);
                entity.GetType().GetMethod("OnValidate", Hidden)?.Invoke(entity, null);
            }
        }

        [TestCase(0.0f, 0.1f, 3, "Player", 2, TestName = "AHeadAboveCoverIsSeen")]
        [TestCase(1.0f, 2.4f, 3, "Player", 3, TestName = "LegsUnderCoverAreSeen")]
        [TestCase(1.0f, 2.4f, 2, "", 2, TestName = "OnlySoManySightPointsAreTested")]
        [TestCase(9.0f, 1.0f, 3, "Player", 1, TestName = "AClearViewCostsOneRay")]
        public void SightPoints(float coverY, float coverHeight, int points, string found, int rays)
        {
            Player(V(0, 0, 6));
            Box(V(0, coverY, 5), V(4, coverHeight, 0.2f));
            SendScan(npc, points: points);
            Assert.That((Found(), RaysInAFrame()), Is.EqualTo((found, rays)));
        }

        [Test]
        public void ATargetsOwnPartsAreItAndNeverHideIt(
            [Values] bool haveBodies,
            [Values(1, 12)] int watchers
        )
        {
            var root = Point(V(0, 0, 6), "Knight");
            root.tag = "Player";
            Part(root, V(0, 0, 6), V(0.5f, 1, 0.5f), haveBodies);
            Part(root, V(0, 1, 6), Vector3.one * 0.3f, haveBodies);
            Part(root, V(0, 0, 5), V(3, 3, 0.1f), haveBodies);
            foreach (
                var each in Enumerable.Range(0, watchers).Select(_ => Spawn(Point(Vector3.zero))).ToArray()
            )
                SendScan(each);
            Assert.That(Found().Split(' '), Is.EqualTo(Enumerable.Repeat("Knight", watchers)));
            Assert.That(RaysInAFrame(), Is.EqualTo(watchers));
        }

        [TestCase(0, 0, 11.5f, "sight")]
        [TestCase(0, 0, 13, "")]
        [TestCase(0, 6, 3, "detected")]
        [TestCase(0, 0, -1.5f, "detected")]
        [TestCase(0, 0, -3, "")]
        public void TrackingWidensTheView(float x, float y, float z, string seenWith)
        {
            var player = Player(V(x, y, z));
            SendScan(npc, sine: 0.5f);
            Assert.That(Found(), Is.Empty);
            Send(CommandCode.Track, npc, 1, player, true, false);
            SendScan(npc, sine: 0.5f);
            Assert.That(Found() == "Player", Is.EqualTo(seenWith == "sight"));
            Send(CommandCode.Track, npc, 1, player, false, true);
            Assert.That(Found() == "Player", Is.EqualTo(seenWith == "detected"));
            Send(CommandCode.Track, npc, 1, player, false, false);
            Assert.That(Found(), Is.Empty);
        }

        [TestCase(1.9f, true, "Player")]
        [TestCase(1.9f, false, "")]
        [TestCase(3, true, "")]
        public void ACharacterDoesNotHideWhatIsDetectedAndClose(float z, bool isCharacter, string found)
        {
            var player = Player(V(0, 0, z));
            Box(V(0, 0, 1), V(3, 3, 0.1f)).AddComponent<NpcEntity>().Team = isCharacter ? "Red" : "";
            SendScan(npc);
            Assert.That(Found(), Is.Empty);
            Send(CommandCode.Track, npc, 1, player, false, true);
            Assert.That(Found(), Is.EqualTo(found));
        }

        [Test]
        public void TheBudgetRotatesNearestFirstBesideWhatIsTracked()
        {
            var players = new[]
            {
                ("E", 0, 9),
                ("C", 2, 5),
                ("B", -2, 5),
                ("A", 0, 3),
                ("D", 0, 7),
                ("Behind", 0, -2),
            }
                .Select(each => (Player(V(each.Item2, 0, each.Item3)), each.Item1))
                .ToDictionary(each => each.Item1.name = each.Item2, each => each.Item1);
            SendScan(npc, budget: 2, blockers: 0);
            Assert.That(new[] { Found(), FoundNext(), FoundNext() }, Is.EqualTo(new[] { "A B", "C D", "E" }));
            Send(CommandCode.Track, npc, 1, players["E"], true, true);
            Assert.That(FoundNext(), Is.EqualTo("A B"));
            UnityEngine.Object.DestroyImmediate(players["C"]);
            Assert.That(FoundNext(), Is.EqualTo("E D"));
            players["E"].tag = "Untagged";
            players["A"].SetActive(false);
            Assert.That(FoundNext(), Is.EqualTo("B D"));
        }

        [TestCase(0.06f, 3)]
        [TestCase(0.4f, 5)]
        public void SkippedTicksAddToTheBudget(float seconds, int found)
        {
            for (int i = 0; i < 8; i++)
                Player(V(0, 0, 2 + i));
            SendScan(npc, budget: 1, blockers: 0);
            Do(CommandCode.Rest, npc, seconds, false);
            string first = Enumerable.Range(0, 30).Select(_ => FoundNext()).First(names => names != "");
            Assert.That(first.Split(' '), Has.Length.EqualTo(found));
        }

        [Test]
        public void ACrowdThatWatchesItselfCostsTheSameForEachAndMakesNoGarbage()
        {
            int count = 0;
            double few = CallsForEachOf(250);
            Assert.That(CallsForEachOf(1000), Is.LessThan(1.25 * few));
            long before = GC.GetAllocatedBytesForCurrentThread();
            Game.Frames(20);
            Assert.That(GC.GetAllocatedBytesForCurrentThread() - before, Is.Zero);

            double CallsForEachOf(int total)
            {
                var added = Enumerable
                    .Range(count, total - count)
                    .Select(i => Solid(PrimitiveType.Capsule, V(20 + i % 32, 0, i / 32)))
                    .ToList();
                count = total;
                added.ForEach(each => each.AddComponent<NpcBehaviour>());
                Game.Frame();
                added.ForEach(each => SendScan(each, [], teamsOnly: true, budget: 4, range: 4));
                Game.Frames(30);
                EngineCalls.Count = 0;
                Game.Frames(20);
                return EngineCalls.Count / 20.0 / total;
            }
        }
    }
}
