#if UNITY_EDITOR
using System.Linq;
using System.Text.Json;
using NUnit.Framework;
using PuerFsm.Editor;
using UnityEngine;
using UnityEngine.AI;
using UnityStandIn;
using static PuerFsm.HostTests.Test2D;

namespace PuerFsm.HostTests
{
    public class SceneExport2DTests : SceneExportTest
    {
        static readonly string[] Room =
        [
            "#########",
            "#.......#",
            "#.......#",
            "#...#...#",
            "#...#...#",
            "#########",
        ];

        /// <summary>The corners of each path, as text and in order, so that two outlines of one shape are equal.</summary>
        static string[] Corners(string colliders) =>
            [
                .. (
                    from collider in JsonDocument.Parse(colliders).RootElement.EnumerateArray()
                    from path in collider.GetProperty("paths").EnumerateArray()
                    let points = path.EnumerateArray()
                        .Select(each => System.Math.Round(each.GetDouble(), 2) + 0.0)
                        .Chunk(2)
                    select string.Join(
                        " ",
                        points.Select(point => $"{point[0]},{point[1]}").Order(System.StringComparer.Ordinal)
                    )
                ).Order(System.StringComparer.Ordinal),
            ];

        static void BuildTheDungeon()
        {
            Map(Tiles.Separate, Room);
            Navigation.Bake2D(18);
            BoxCollider2D door = Wall(4.5f, 4, 0.2f, 2);
            door.name = "Door";
            var obstacle = door.gameObject.AddComponent<NavMeshObstacle>();
            (obstacle.carving, obstacle.size) = (true, V(0.2f, 2, 1));
            door.gameObject.SetActive(false);
            var stool = Point(V(1.5f, 1.5f, 0), "Stool").AddComponent<NpcPlace>();
            stool.Kind = "Stool";
            stool.Slots.Add(Child(stool.gameObject, Point(V(1.5f, 2, 0))).transform);
            stool.Slots[0].eulerAngles = V(0, 0, 90);
            Player2D(V(30, 0, 0), Body.Dynamic);
            GameObject guard = Sprite(V(2.5f, 1.5f, 0), Body.Agent);
            guard.name = "Guard";
            guard.transform.SetPositionAndRotation(V(2.5f, 1.5f, 3), Quaternion.identity);
            guard.transform.localScale = V(-1, 1, 1);
            Npc(guard, "DungeonGuard", ("Patrol.path", NpcValue.List([(NpcValue)Point(V(6.5f, 1.5f, 0))])));
        }

        [Test]
        public void ADungeonIsExportedAsTheTopDownSample()
        {
            BuildTheDungeon();
            AssertIsSample(Export(), "v1-top-down.scene.json");
        }

        [Test]
        public void ALedgeIsExportedAsTheSideViewSampleAndItsPlaytestIsClean()
        {
            Map(Tiles.Outlines, "#..............#", "#..............#", "################");
            OneWay(top: 3).transform.position += V(5, 0, 0);
            GameObject player = Player2D(V(4, 1, 0), Body.Dynamic, gravity: 2);
            player.GetComponent<CircleCollider2D>().offset = new Vector2(0, 0.25f);
            GameObject goblin = Point(V(12, 1.6f, 0), "Goblin");
            goblin.AddComponent<CapsuleCollider2D>().size = new Vector2(0.6f, 1);
            goblin.AddComponent<Rigidbody2D>().freezeRotation = true;
            Npc(goblin, "Platformer");
            AssertIsSample(Export(), "v1-side-view.scene.json");
            const string Source = """
                import { platformer } from "EXAMPLES/platformer.js";
                export default { name: "Ledge", space: "sideView", seconds: 10, setup: (world) => world.addScene("scenes/Level.scene.json", [platformer]) };
                """;
            var (code, output) = RunScenario(Source, "playtest", "--runs", "2", "--seconds", "10");
            Assert.That(code, Is.Zero, output);
        }

        [Test]
        public void EveryKindOfTilemapIsOneOutlineWithItsHole([Values] Tiles tiles)
        {
            Map(tiles, "####", "#..#", "####");
            string[] paths = Corners(Member(Export(), "Tiles", "colliders2d"));
            Assert.That(paths, Has.Length.EqualTo(2));
            Assert.That(paths[0].Split(' '), Is.SupersetOf(new[] { "0,0", "0,3", "4,0", "4,3" }));
            Assert.That(paths[1].Split(' '), Is.SupersetOf(new[] { "1,1", "1,2", "3,1", "3,2" }));
        }

        [Test]
        public void AnInactiveColliderHasTheOutlineThatItWouldHaveIfActive()
        {
            GameObject target = Point(V(5, 1, 0), "All");
            target.transform.localScale = V(-2, 3, 1);
            target.AddComponent<BoxCollider2D>().offset = new Vector2(1, 0);
            target.AddComponent<CircleCollider2D>().radius = 1;
            var capsule = target.AddComponent<CapsuleCollider2D>();
            (capsule.size, capsule.direction) = (new Vector2(4, 1), CapsuleDirection2D.Horizontal);
            target.AddComponent<PolygonCollider2D>().points = [new(0, 0), new(2, 0), new(0, 1)];
            target.AddComponent<EdgeCollider2D>().points = [new(0, 0), new(1, 1), new(2, 0)];
            string active = Member(Export(), "All", "colliders2d");
            target.SetActive(false);
            Assert.That(Corners(Member(Export(), "All", "colliders2d")), Is.EqualTo(Corners(active)));
            Assert.That(Corners(active), Has.Length.EqualTo(5).And.Contain("2,-0.5 2,2.5 4,-0.5 4,2.5"));
            Assert.That(active, Does.Contain("""{"paths":[[5,1,3,4,1,1]],"open":true}"""));
        }

        [Test]
        public void AnInactiveTilemapIsAWarning()
        {
            Map(Tiles.Outlines, "##").gameObject.SetActive(false);
            Export("\"Tiles\": its tilemap or composite has no shape while it is inactive");
        }

        [Test]
        public void TheStudiosMapGetsTheOutlinesAndTheNavMeshInXY()
        {
            Map(Tiles.Outlines, "###", "#.#", "###");
            OneWay(top: 8);
            Player2D(V(5, 5, 0));
            Navigation.Bake2D(20);
            JsonElement level = JsonDocument.Parse(StudioScenery.Level()).RootElement;
            JsonElement flat = level.GetProperty("level2d");
            Assert.That(
                flat.GetProperty("solids")
                    .EnumerateArray()
                    .Select(each => $"{each.GetProperty("kind")} {each.TryGetProperty("hole", out _)}"),
                Is.EquivalentTo(new[] { "wall False", "wall True", "platform False" })
            );
            Assert.That(flat.GetProperty("navmesh")[1].GetDouble(), Is.EqualTo(-9.75));
            Assert.That(level.GetProperty("navmesh").GetArrayLength(), Is.Zero);
        }
    }
}
#endif
