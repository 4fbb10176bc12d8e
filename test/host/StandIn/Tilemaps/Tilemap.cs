using System.Collections.Generic;
using System.Linq;
using UnityStandIn;

namespace UnityEngine.Tilemaps
{
    public abstract class TileBase : ScriptableObject { }

    /// <summary>Always fills its cell.</summary>
    public class Tile : TileBase { }

    /// <summary>Its cells are 1 m wide, and cell (0, 0) has its lower left corner at the pivot.</summary>
    public sealed partial class Tilemap : Behaviour
    {
        internal readonly HashSet<(int x, int y)> cells = new HashSet<(int, int)>();

        public bool HasTile(Vector3Int position) => Native(cells).Contains((position.x, position.y));

        public void SetTile(Vector3Int position, TileBase tile)
        {
            if (
                Native(tile) != null
                    ? cells.Add((position.x, position.y))
                    : cells.Remove((position.x, position.y))
            )
                owner.Own<TilemapCollider2D>()?.Rebuild();
        }
    }

    /// <summary>One collider, with a shape for each tile.</summary>
    [RequireComponent(typeof(Tilemap))]
    public sealed partial class TilemapCollider2D : Collider2D
    {
        internal override IEnumerable<Vector2[]> Build(Vector2 scale) =>
            owner
                .Own<Tilemap>()
                .cells.Select(cell =>
                    Convex.Rectangle(new Vector2(cell.x + 0.5f, cell.y + 0.5f), Vector2.one)
                );
    }
}
