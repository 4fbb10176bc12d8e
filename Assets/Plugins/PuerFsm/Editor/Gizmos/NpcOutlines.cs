using System;
using System.Collections.Generic;
using System.Linq;
using PuerFsm.Bodies;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor
{
    enum OutlineKind
    {
        Vision,
        Hearing,
        Proximity,
        Ray,

        /// <summary>The waypoints of a path param.</summary>
        Path,

        /// <summary>The path that its NavMeshAgent is following.</summary>
        AgentPath,
    }

    /// <summary>A line through points in the world.</summary>
    sealed class Outline
    {
        public OutlineKind Kind;
        public Vector3[] Points;

        /// <summary>False for a sensor whose state is not active, during play.</summary>
        public bool IsOn = true;
    }

    /// <summary>Works out what the Scene view shows of an NPC.</summary>
    static class NpcOutlines
    {
        const float DegreesPerSegment = 5;

        /// <summary>What to write above it. Null unless it is playing.</summary>
        public static string LabelOf(NpcBehaviour npc) =>
            npc.HasFailed ? "(stopped)"
            : npc.ActiveStates.Count > 0 ? string.Join(", ", npc.ActiveStates)
            : null;

        /// <summary>Just above its collider, or its pivot.</summary>
        public static Vector3 LabelPositionOf(NpcBehaviour npc)
        {
            Vector3 position = npc.transform.position;
            float top =
                BoundsOf(npc.transform, SetupCheck.Physics.In3D)?.max.y
                ?? BoundsOf(npc.transform, SetupCheck.Physics.In2D)?.max.y
                ?? position.y + (npc.Instance?.Facing != null ? 1 : 2);
            position.y = top + 0.4f;
            return position;
        }

        /// <summary>The way that an NPC faces at a slot, and the way to its side. It is in 2D if its place or every type is.</summary>
        public static (Vector3 forward, Vector3 side) AxesOf(
            NpcPlace place,
            Transform slot,
            TypeCatalog catalog
        )
        {
            bool is2D =
                SetupCheck.Physics.In2D.HasBodyOrCollider(place.gameObject)
                || (catalog.Types.Any() && catalog.Types.All(type => type.Space != SpaceKind.ThreeD));
            Vector3 up = is2D ? Vector3.back : Vector3.up;
            Vector3 forward = is2D
                ? Art2D.DirectionOf(slot)
                : Vector3.ProjectOnPlane(slot.forward, up).normalized;
            return (forward, Vector3.Cross(up, forward));
        }

        public static IEnumerable<Outline> Of(InspectedNpc npc)
        {
            foreach (var sensor in npc.Type.sensors)
            {
                if (Enum.TryParse(sensor.kind, ignoreCase: true, out OutlineKind kind))
                {
                    bool isOn = sensor.state == "" || !npc.Npc.IsRunning || npc.Npc.IsIn(sensor.state);
                    yield return new Outline
                    {
                        Kind = kind,
                        Points = PointsOf(npc, sensor, kind),
                        IsOn = isOn,
                    };
                }
            }
            foreach (var param in npc.Type.parameters.Where(param => param.Kind == NpcParamKind.Path))
            {
                Vector3[] points = npc.DisplayValue(param).Items().SelectMany(PositionOf).ToArray();
                if (points.Length > 0)
                    yield return new Outline { Kind = OutlineKind.Path, Points = points };
            }
            if (
                npc.Npc.IsRunning
                && npc.Npc.TryGetComponent(out NavMeshAgent agent)
                && agent.isOnNavMesh
                && agent.hasPath
            )
                yield return new Outline { Kind = OutlineKind.AgentPath, Points = agent.path.corners };
        }

        static IEnumerable<Vector3> PositionOf(NpcValue waypoint)
        {
            if (waypoint.Kind == NpcValueKind.Vector)
                yield return waypoint.AsVector3();
            else if (waypoint.AsGameObject() != null)
                yield return waypoint.AsGameObject().transform.position;
        }

        // Like the sensors themselves, these turn with the NPC and ignore its scale.
        static Vector3[] PointsOf(InspectedNpc npc, SensorInfo sensor, OutlineKind kind)
        {
            static Vector3 Vector(float[] parts) => new Vector3(parts[0], parts[1], parts[2]);
            SpaceKind space = npc.Type.Space;
            float range = Mathf.Max(0, Read(npc, sensor.range));
            float angle = kind == OutlineKind.Vision ? Mathf.Clamp(Read(npc, sensor.angle), 0, 360) : 360;
            IEnumerable<Vector3> points =
                kind == OutlineKind.Ray ? new[] { Vector3.zero, Vector(sensor.direction).normalized * range }
                : angle < 360 ? Arc(space, angle, range).Prepend(Vector3.zero).Append(Vector3.zero)
                : Arc(space, angle, range);
            Vector3 origin = Vector(sensor.offset) + Vector3.up * Read(npc, sensor.height);
            Transform pose = npc.Npc.transform;
            Vector3 start = pose.position;
            Quaternion rotation = pose.rotation;
            if (space != SpaceKind.ThreeD)
            {
                rotation = npc.Npc.Instance?.Facing?.Rotation ?? space.Facing(Art2D.DirectionOf(pose));
                if (kind == OutlineKind.Vision && BoundsOf(pose, SetupCheck.Physics.In2D) is Bounds body)
                    (start.x, start.y) = (body.center.x, body.center.y);
            }
            start += space.DropDepth(rotation * origin);
            // What is left of a ray in the plane has the ray's whole length.
            return points
                .Select(point => start + space.DropDepth(rotation * point).normalized * point.magnitude)
                .ToArray();
        }

        /// <summary>Those of its own first solid collider.</summary>
        static Bounds? BoundsOf(Transform npc, PhysicsModule physics) =>
            physics.SolidCollidersOf(npc) is { Count: > 0 } solids && solids.Items[0].transform == npc
                ? physics.BoundsOf(solids.Items[0])
                : (Bounds?)null;

        static IEnumerable<Vector3> Arc(SpaceKind space, float degrees, float radius)
        {
            int segments = Mathf.Max(1, Mathf.CeilToInt(degrees / DegreesPerSegment));
            for (int i = 0; i <= segments; i++)
            {
                float radians = degrees * ((float)i / segments - 0.5f) * Mathf.Deg2Rad;
                Vector3 across = space == SpaceKind.SideView ? Vector3.up : Vector3.right;
                yield return (across * Mathf.Sin(radians) + Vector3.forward * Mathf.Cos(radians)) * radius;
            }
        }

        static float Read(InspectedNpc npc, SensorSetting setting) =>
            (float)(
                setting.value
                + setting.ties.Sum(dependency =>
                {
                    ParamInfo param = npc.Type.Param(dependency.param);
                    return dependency.slope * (npc.DisplayValue(param).AsDouble() - param.Default.AsDouble());
                })
            );
    }
}
