#if UNITY_EDITOR
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    public class SceneExportTests : SceneExportTest
    {
        /// <summary>A yard with a wall and a door, an island beyond a link, a hill, an enemy and a guard.</summary>
        static void BuildTheLevel()
        {
            Project.DefineTags("Food");
            var level = new GameObject("Level");
            GameObject floor = Child(level, Floor(20));
            GameObject island = Child(level, Floor(6, x: 16));
            Child(level, Box(V(-2, 1.5f, 0), V(16, 3, 1), "Wall")).layer = Project.DefineLayer(9, "Walls");
            Navigation.Bake(floor, island);
            Navigation.AddLink(Child(level, Point(V(11, 0, 0), "Plank")), V(9.5f, 0, 0), V(13.5f, 0, 0));
            GameObject door = Child(level, Box(V(8, 1.5f, -5), V(4, 3, 0.2f), "Door"));
            door.AddComponent<NavMeshObstacle>().carving = true;
            door.SetActive(false);
            GameObject bush = Child(level, Solid(PrimitiveType.Sphere, V(-8, 0.5f, 8), "Bush"));
            bush.tag = "Food";
            bush.GetComponent<Collider>().isTrigger = true;
            Child(level, Wedge(V(-12, 0, 0))).transform.localScale = V(-2, 1, 1);
            Child(level, Hill(V(-16, -1, 12)));
            var bed = Child(level, Point(V(0, 0, -8), "Bed")).AddComponent<NpcPlace>();
            bed.Kind = "Bed";
            bed.Slots.Add(Child(bed.gameObject, Point(V(1, 0, -8), "Side")).transform);
            bed.Slots[0].eulerAngles = V(0, 270, 0);

            GameObject player = Player(V(-4, 1, 6));
            UnityEngine.Object.DestroyImmediate(player.GetComponent<Collider>());
            player.AddComponent<CharacterController>();
            player.AddComponent<NpcEntity>().Team = "Heroes";
            GameObject enemy = Solid(PrimitiveType.Capsule, V(-4, 1, -6), "Enemy");
            var agent = enemy.AddComponent<NavMeshAgent>();
            (agent.baseOffset, agent.acceleration) = (1, 20);
            enemy.transform.position = V(-4, 1, -6);
            Npc(enemy, "Enemy");
            var route = new GameObject("Route");
            GameObject guard = Solid(PrimitiveType.Capsule, V(0, 1, -3), "Guard");
            guard.AddComponent<Rigidbody>();
            NpcValue[] path = [Child(route, Point(V(3, 0, -3))), Child(route, Point(V(-3, 0, -3)))];
            Npc(guard, "Guard", ("player", player), ("path", NpcValue.List(path)), ("speed", 2.5));
        }

        /// <summary>Not readable, and in two parts, of which the second counts from its own first vertex.</summary>
        static GameObject Wedge(Vector3 position)
        {
            var mesh = new Mesh { name = "Wedge" };
            mesh.vertices = [V(0, 0, -1), V(0, 0, 1), V(2, 1, 1), V(0, 0, -1), V(2, 1, 1), V(2, 1, -1)];
            mesh.SetIndices([0, 1, 2], MeshTopology.Triangles, 0);
            mesh.SetIndices([0, 1, 2], MeshTopology.Triangles, 1, baseVertex: 3);
            mesh.SetIndices([0, 1], MeshTopology.Lines, 2);
            mesh.UploadMeshData(markNoLongerReadable: true);
            GameObject wedge = Point(position, "Wedge");
            wedge.AddComponent<MeshCollider>().sharedMesh = mesh;
            return wedge;
        }

        /// <summary>It rises along X, and has a hole of three cells.</summary>
        static GameObject Hill(Vector3 position)
        {
            var data = new TerrainData { name = "Hill", size = V(32, 8, 32) };
            var heights = new float[33, 33];
            for (int i = 0; i < heights.Length; i++)
                heights[i / 33, i % 33] = i % 33 / 32f;
            data.SetHeights(0, 0, heights);
            data.SetHoles(4, 20, new bool[1, 3]);
            GameObject hill = Point(position, "Hill");
            hill.AddComponent<TerrainCollider>().terrainData = data;
            return hill;
        }

        [Test]
        public void TheLevelIsExportedAsTheSampleThatTheTestWorldLoads()
        {
            BuildTheLevel();
            CultureInfo culture = CultureInfo.CurrentCulture;
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (odd.NumberFormat.NumberDecimalSeparator, odd.NumberFormat.NegativeSign) = (",", "\u2212");
            CultureInfo.CurrentCulture = odd;
            try
            {
                AssertIsSample(Export(), "v1.scene.json");
            }
            finally
            {
                CultureInfo.CurrentCulture = culture;
            }
        }

        [Test]
        public void APlaytestOfTheExportFindsAWaypointThatIsBehindAWall()
        {
            BuildTheLevel();
            GameObject.Find("Route").transform.GetChild(0).position = V(0, 0, 4);
            Export();
            const string Source = """
                import { enemy } from "EXAMPLES/enemy.js";
                import { guard } from "EXAMPLES/guard.js";
                export default { name: "Level", seconds: 15, setup: (world) => world.addScene("scenes/Level.scene.json", [guard, enemy]) };
                """;
            var (code, output) = RunScenario(Source, "playtest", "--runs", "1", "--seconds", "12");
            Assert.That(code, Is.EqualTo(1), output);
            Assert.That(output, Does.Contain("Guard is stuck"));
        }

        [Test]
        public void CollidersAreScaledAsUnityScalesThem()
        {
            Box(V(0, 0, 0), V(-2, 0, 3), "Box").GetComponent<BoxCollider>().center = V(1, 0, 0);
            Solid(PrimitiveType.Sphere, V(0, 0, 0)).transform.localScale = V(1, -4, 2);
            GameObject log = Solid(PrimitiveType.Capsule, V(0, 0, 0), "Log");
            log.GetComponent<CapsuleCollider>().direction = 0;
            log.transform.localScale = V(3, 1, 2);
            Box(V(0, 0, 0), V(1, 1, 1), "Drawn").GetComponent<Collider>().enabled = false;
            string file = Export();
            Assert.That(
                new[] { "Box", "Sphere", "Log" }.Select(path => Member(file, path, "colliders")),
                Is.EqualTo(
                    new[]
                    {
                        """[{"shape":"box","center":[-2,0,0],"size":[2,0.001,3]}]""",
                        """[{"shape":"sphere","center":[0,0,0],"radius":2}]""",
                        """[{"shape":"capsule","from":[-2,0,0],"to":[2,0,0],"radius":1}]""",
                    }
                )
            );
            Assert.That(file, Does.Not.Contain("Drawn"));
        }

        [Test]
        public void ParamsComeFromTheProfileAndTheInspector()
        {
            Build("designer");
            NpcBehaviour boss = Npc("Boss");
            var profile = Asset<NpcProfile>("Elite");
            profile.paramTable.values = ["1|0|Number|speed|7", "1|0|Number|range|8"];
            boss.Profile = profile;
            Set(boss, "range", 9);
            Set(boss, "weapon", NpcValue.Asset(Asset<Weapon>("Axe")));
            string npc = Member(Export(), "Npc", "npc");
            Assert.That(npc, Does.Contain("\".speed\",\"7\"").And.Contain("\".range\",\"9\""));
            Assert.That(npc, Does.Contain("\".weapon\",\"asset 0 \"").And.Contain("\"targets\":[\"Axe\"]"));
        }

        [Test]
        public void ThePlayerIsOneBodyAndAParamThatNamesAPartOfItNamesThePlayer()
        {
            GameObject rig = Point(V(0, 0, 0), "Rig");
            GameObject body = Child(rig, Point(V(0, 0, 0), "Hero"));
            body.AddComponent<CharacterController>().center = V(0, 1, 0);
            GameObject model = Child(body, Player(V(0, 1, 0)));
            rig.tag = body.tag = "Player";
            Npc(Point(V(5, 0, 0), "Guard"), "Guard", ("player", model));
            string file = Export();
            Assert.That(file.Split("\"tag\":\"Player\""), Has.Length.EqualTo(2));
            Assert.That(
                Member(file, "Rig/Hero", "body"),
                Is.EqualTo("""{"kind":"character","feet":[0,0,0],"radius":0.5,"height":2,"physics":"3d"}""")
            );
            Assert.That(Member(file, "Guard", "npc"), Does.Contain("\"targets\":[\"Rig/Hero\"]"));
        }

        [Test]
        public void OnlyOneAgentTypesNavMeshIsExportedWithTheLinksOfItsBake()
        {
            NavMeshSurface Surface(int agentType, float size)
            {
                var source = new NavMeshBuildSource
                {
                    size = V(size, 1, size),
                    transform = Matrix4x4.TRS(V(0, -0.5f, 0), Quaternion.identity, Vector3.one),
                };
                var surface = Point(V(0, 10, 0), "Surface").AddComponent<NavMeshSurface>();
                surface.agentTypeID = agentType;
                surface.navMeshData = NavMeshBuilder.BuildNavMeshData(
                    NavMesh.GetSettingsByID(agentType),
                    [source],
                    new Bounds(default, V(99, 99, 99)),
                    default,
                    default
                );
                surface.AddData();
                return surface;
            }
            Surface(7, 21);
            Surface(0, 11).navMeshData.m_OffMeshLinks =
            [
                new()
                {
                    m_Start = V(1, 2, 0),
                    m_End = V(2, 0, 0),
                    m_LinkType = 1,
                    m_Area = 2,
                },
            ];
            foreach (int type in new[] { 0, 7, 0 })
                Point(V(0, 0, 0), "Agent").AddComponent<NavMeshAgent>().agentTypeID = type;
            string file = Export(
                "\"Agent[1]\": its agent walks on the navmesh of the agent type that most agents have."
            );
            Assert.That(file, Does.Contain("\"vertices\":[-5,0,-5,-5,0,5,5,0,5,5,0,-5]"));
            Assert.That(
                file,
                Does.Contain(
                    """{"kind":"dropDown","from":[1,12,0],"to":[2,10,0],"bidirectional":false,"area":2,"cost":2}"""
                )
            );
            Assert.That(NavMesh.CalculateTriangulation().areas, Has.Length.EqualTo(4), "both are back");
        }

        [Test]
        public void TheLinksOfABakeInTheOldNavigationWindowAreExported()
        {
            Navigation.Bake(Floor());
            var data = new NavMeshData
            {
                m_OffMeshLinks =
                [
                    new()
                    {
                        m_End = V(2, 0, 0),
                        m_LinkType = 2,
                        m_LinkDirection = 1,
                    },
                ],
            };
            Project.AssetPaths[data] = "Assets/Level/NavMesh.asset";
            Assert.That(
                Export(),
                Does.Contain("""{"kind":"jumpAcross","from":[0,0,0],"to":[2,0,0],"area":0,"cost":1}""")
            );
        }

        [Test]
        public void OpenScenesAreOneFileAndAwkwardNamesStayText()
        {
            Point(V(1, 0, 0), "a/\"b\"\n守卫");
            SceneManager.MoveGameObjectToScene(
                Point(V(2, 0, 0), "a/\"b\"\n守卫"),
                SceneManager.CreateScene("Props")
            );
            Assert.That(Member(Export(), "a%2F\"b\"\n守卫[1]", "position"), Is.EqualTo("[2,0,0]"));
            Assert.That(
                Directory.GetFiles(Path.GetDirectoryName(SceneFile)).Select(Path.GetFileName),
                Is.EqualTo(new[] { "Level+Props.scene.json" })
            );
        }

        [Test]
        public void WhatTheWorldHasDifferentlyIsOneWarningForEachCause()
        {
            Box(V(0, 0, 0), V(1, 1, 1), "Crate").AddComponent<Rigidbody>();
            Box(V(3, 0, 0), V(1, 1, 1), "Crate").AddComponent<Rigidbody>();
            Navigation.AddLink(Point(V(0, 0, 0), "Zip line"), V(0, 0, 0), V(60, 0, 0));
            GameObject walker = Point(V(0, 0, 0), "Walker");
            walker.SetActive(false);
            walker.AddComponent<NavMeshAgent>();
            Export(
                "\"Crate\" and 1 more: it stands still",
                "\"Zip line\": a link that",
                "\"Walker\": its agent cannot move, since no navmesh is baked"
            );
        }

        [Test]
        public void AFailedExportNamesItsCauseAndLeavesTheLastFile()
        {
            var npc = (SuppliedNpc)Npc(Point(V(0, 0, 0), "Orc"), "Orc");
            string before = Export();
            npc.Supply = _ => throw new InvalidOperationException("No weapon.");
            Choose("Export Scene");
            npc.Supply = _ => { };
            Point(V(3e9f, 0, 0), "Far");
            Choose("Export Scene");
            Assert.That(
                User.Dialogs[0],
                Is.EqualTo(
                    "The scene was not exported. The cause is \"Orc\". Its params cannot be read: No weapon."
                )
            );
            Assert.That(User.Dialogs[1], Does.Contain("\"Far\"").And.Contain("out of range"));
            Assert.That(
                Directory.GetFiles(Path.GetDirectoryName(SceneFile)).Select(File.ReadAllText),
                Is.EqualTo(new[] { before })
            );
        }

        [Test]
        public void AnExportReplacesTheLastOneAndIsNotOfferedInPlay()
        {
            Export();
            Point(V(0, 0, 0), "Spawn");
            Assert.That(Export(), Does.Contain("Spawn"));
            Game.Reset();
            Assert.That(Choose("Export Scene"), Is.False);
        }
    }
}
#endif
