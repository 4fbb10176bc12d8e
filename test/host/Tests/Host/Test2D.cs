using UnityEngine;
using UnityEngine.AI;
using UnityEngine.Tilemaps;
using UnityStandIn;

namespace PuerFsm.HostTests
{
    /// <summary>Builds 2D levels and NPCs, as a game would set them up.</summary>
    public abstract class Test2D(EngineKind engine, string bundle = "puppet-2d") : HostTest(engine, bundle)
    {
        public enum Body
        {
            Dynamic,
            Kinematic,
            Transform,
            Agent,
        }

        public enum Tiles
        {
            Separate,
            Outlines,
            Polygons,
        }

        /// <summary>A circle of 0.25 m round its pivot.</summary>
        public static GameObject Sprite(Vector3 position, Body body = Body.Transform, float gravity = 0)
        {
            GameObject target = Point(position, "Sprite");
            target.AddComponent<SpriteRenderer>();
            target.AddComponent<CircleCollider2D>().radius = 0.25f;
            if (body == Body.Agent)
                target.AddComponent<NavMeshAgent>().radius = 0.25f;
            else if (body != Body.Transform)
            {
                var rigidbody = target.AddComponent<Rigidbody2D>();
                rigidbody.bodyType =
                    body == Body.Dynamic ? RigidbodyType2D.Dynamic : RigidbodyType2D.Kinematic;
                (rigidbody.freezeRotation, rigidbody.gravityScale) = (true, gravity);
            }
            return target;
        }

        protected static Puppet TopDown(GameObject target = null) =>
            Puppet.On(target ?? Sprite(default), "topDownPuppet");

        protected static Puppet SideView(GameObject target) => Puppet.On(target, "sideViewPuppet");

        public static GameObject Player2D(Vector3 position, Body body = Body.Transform, float gravity = 0)
        {
            GameObject player = Sprite(position, body, gravity);
            player.tag = player.name = "Player";
            return player;
        }

        public static BoxCollider2D Wall(float x, float y, float width, float height)
        {
            var wall = Point(V(x, y, 0), "Wall").AddComponent<BoxCollider2D>();
            wall.size = new Vector2(width, height);
            return wall;
        }

        public static BoxCollider2D OneWay(float top)
        {
            BoxCollider2D platform = Wall(0, top - 0.1f, 6, 0.2f);
            platform.gameObject.AddComponent<PlatformEffector2D>();
            platform.usedByEffector = true;
            return platform;
        }

        /// <summary>Each # is a tile of 1 m. The map's lower left corner is at the origin.</summary>
        public static Tilemap Map(Tiles kind, params string[] rows)
        {
            var map = new GameObject("Tiles").AddComponent<Tilemap>();
            var tile = ScriptableObject.CreateInstance<Tile>();
            for (int y = 0; y < rows.Length; y++)
            for (int x = 0; x < rows[y].Length; x++)
                map.SetTile(new Vector3Int(x, rows.Length - 1 - y, 0), rows[y][x] == '#' ? tile : null);
            var collider = map.gameObject.AddComponent<TilemapCollider2D>();
            if (kind == Tiles.Separate)
                return map;
            map.gameObject.AddComponent<CompositeCollider2D>().geometryType =
                kind == Tiles.Outlines
                    ? CompositeCollider2D.GeometryType.Outlines
                    : CompositeCollider2D.GeometryType.Polygons;
            map.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Static;
#if UNITY_2023_1_OR_NEWER
            collider.compositeOperation = Collider2D.CompositeOperation.Merge;
#else
            collider.usedByComposite = true;
#endif
            return map;
        }

        protected static void Face(Puppet npc, float x, float y)
        {
            npc.EachTick(System.FormattableString.Invariant($"void npc.body.face(v({x}, {y}, 0))"));
            Game.Frames(50);
        }
    }
}
