using System.Collections.Generic;
using UnityStandIn;

namespace UnityEngine.AI
{
    // Agents that overlap push each other apart, as with no obstacle avoidance. They do not look ahead.
    public sealed partial class NavMeshAgent
    {
        const float CellSize = 4;

        /// <summary>Each push is a little to one side, so that two who meet head on get past each other.</summary>
        const float Sidestep = 0.2f;

        static readonly Dictionary<int, NavMeshAgent> cells = new Dictionary<int, NavMeshAgent>();
        NavMeshAgent nextInCell;

        internal static void AdvanceAll()
        {
            All.Run(agent => agent.Advance(Time.Delta));
            if (Time.Delta > 0)
                All.Run(agent => agent.JoinCrowd());
            cells.Clear();
        }

        static int CellAt(Vector3 point, int x, int z) =>
            (Mathf.FloorToInt(point.x / CellSize) + x) * 65599 + Mathf.FloorToInt(point.z / CellSize) + z;

        void JoinCrowd()
        {
            if (island == null || link != null)
                return;
            for (int i = 0; i < 9; i++)
            {
                cells.TryGetValue(CellAt(place, i % 3 - 1, i / 3 - 1), out var other);
                for (; other is object; other = other.nextInCell)
                    PushApart(other);
            }
            cells.TryGetValue(CellAt(place, 0, 0), out nextInCell);
            cells[CellAt(place, 0, 0)] = this;
        }

        void PushApart(NavMeshAgent other)
        {
            Vector3 away = island.Flatten(place - other.place);
            float depth = agentRadius + other.agentRadius - away.magnitude;
            if (other.island != island || depth < 1e-3f)
                return;
            away = away == Vector3.zero ? Vector3.right : away.normalized;
            Vector3 push = (away + Sidestep * Vector3.Cross(island.Up, away)) * (depth / 2);
            BePushed(push);
            other.BePushed(-push);
        }

        void BePushed(Vector3 push)
        {
            place = island.Slide(place, push);
            // A crowd cannot all stand on one corner.
            if (
                corner + 1 < route.points.Count
                && route.LinkTo(corner + 1) == null
                && island.IsClear(place, route.points[corner + 1])
            )
                corner++;
            Show();
        }
    }
}
