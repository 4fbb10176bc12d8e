using System.Collections.Generic;
using UnityEngine;

namespace UnityStandIn
{
    /// <summary>Loose grids over the ground plane, one per size of collider. Moving between cells allocates nothing.</summary>
    sealed class BroadPhase
    {
        const int Buckets = 1 << 16;
        static readonly BroadPhase[] grids =
        {
            new BroadPhase(4),
            new BroadPhase(32),
            new BroadPhase(256),
            new BroadPhase(1e7f),
        };

        readonly float cell;
        readonly Collider[] heads = new Collider[Buckets];
        readonly List<Collider> members = new List<Collider>();

        BroadPhase(float cell) => this.cell = cell;

        /// <summary>Where a collider is filed.</summary>
        public struct Place
        {
            public BroadPhase Grid;
            public int X,
                Z,
                Index;
            public Collider Next,
                Previous;
        }

        public static void Update(Collider collider)
        {
            var box = collider.box;
            int level = 0;
            while (
                level < grids.Length - 1 && 2 * Mathf.Max(box.extents.x, box.extents.z) > grids[level].cell
            )
                level++;
            var grid = grids[level];
            int x = grid.CellOf(box.center.x),
                z = grid.CellOf(box.center.z);
            ref var place = ref collider.place;
            if (place.Grid == grid && place.X == x && place.Z == z)
                return;
            Remove(collider);
            ref var head = ref grid.Head(x, z);
            place = new Place
            {
                Grid = grid,
                X = x,
                Z = z,
                Index = grid.members.Count,
                Next = head,
            };
            if (head is object)
                head.place.Previous = collider;
            head = collider;
            grid.members.Add(collider);
        }

        public static void Remove(Collider collider)
        {
            var place = collider.place;
            if (place.Grid == null)
                return;
            if (place.Next is object)
                place.Next.place.Previous = place.Previous;
            if (place.Previous is object)
                place.Previous.place.Next = place.Next;
            else
                place.Grid.Head(place.X, place.Z) = place.Next;
            var members = place.Grid.members;
            (members[place.Index] = members[members.Count - 1]).place.Index = place.Index;
            members.RemoveAt(members.Count - 1);
            collider.place = default;
        }

        /// <summary>
        /// Bounds as plain numbers: on Mono, vector arithmetic would make a query cost more than a whole NPC.
        /// </summary>
        public readonly struct Area
        {
            public readonly float X,
                Y,
                Z,
                HalfX,
                HalfY,
                HalfZ;

            public Area(float x, float y, float z, float halfX, float halfY, float halfZ) =>
                (X, Y, Z, HalfX, HalfY, HalfZ) = (x, y, z, halfX, halfY, halfZ);

            public bool Meets(in Bounds box) =>
                Mathf.Abs(box.center.x - X) <= box.extents.x + HalfX
                && Mathf.Abs(box.center.z - Z) <= box.extents.z + HalfZ
                && Mathf.Abs(box.center.y - Y) <= box.extents.y + HalfY;
        }

        public static List<Collider> Query(Bounds area, List<Collider> found)
        {
            var (at, half) = (area.center, area.extents);
            return Query(new Area(at.x, at.y, at.z, half.x, half.y, half.z), found);
        }

        /// <summary>Fills the list with the colliders whose bounds meet the area, in no useful order.</summary>
        public static List<Collider> Query(in Area area, List<Collider> found)
        {
            found.Clear();
            foreach (var grid in grids)
            {
                if (grid.members.Count > 0)
                    grid.Search(area, found);
            }
            return found;
        }

        void Search(in Area area, List<Collider> found)
        {
            float reachX = area.HalfX + cell / 2,
                reachZ = area.HalfZ + cell / 2;
            if (4 * reachX * reachZ >= members.Count * cell * cell)
            {
                for (int i = 0; i < members.Count; i++)
                {
                    if (area.Meets(members[i].box))
                        found.Add(members[i]);
                }
                return;
            }
            int x0 = CellOf(area.X - reachX),
                x1 = CellOf(area.X + reachX),
                z0 = CellOf(area.Z - reachZ),
                z1 = CellOf(area.Z + reachZ);
            for (int x = x0; x <= x1; x++)
            for (int z = z0; z <= z1; z++)
            {
                for (var at = Head(x, z); at is object; at = at.place.Next)
                {
                    if (at.place.X == x && at.place.Z == z && area.Meets(at.box))
                        found.Add(at);
                }
            }
        }

        int CellOf(float metres) => Mathf.FloorToInt(Mathf.Clamp(metres / cell, -1e8f, 1e8f));

        ref Collider Head(int x, int z) => ref heads[(x * 7919 + z) & (Buckets - 1)];
    }
}
