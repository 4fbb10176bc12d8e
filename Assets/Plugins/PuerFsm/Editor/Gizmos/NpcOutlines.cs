using System;
using System.Collections.Generic;
using System.Linq;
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
            float top = position.y + 2;
#if PUERFSM_PHYSICS_3D
            if (npc.TryGetComponent(out Collider collider) && collider.enabled)
                top = collider.bounds.max.y;
#endif
            position.y = top + 0.4f;
            return position;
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
            float range = Mathf.Max(0, Read(npc, sensor.range));
            float angle = kind == OutlineKind.Vision ? Mathf.Clamp(Read(npc, sensor.angle), 0, 360) : 360;
            IEnumerable<Vector3> points =
                kind == OutlineKind.Ray ? new[] { Vector3.zero, Vector(sensor.direction).normalized * range }
                : angle < 360 ? Arc(angle, range).Prepend(Vector3.zero).Append(Vector3.zero)
                : Arc(angle, range);
            Vector3 origin = Vector(sensor.offset) + Vector3.up * Read(npc, sensor.height);
            Transform pose = npc.Npc.transform;
            return points.Select(point => pose.position + pose.rotation * (origin + point)).ToArray();
        }

        static IEnumerable<Vector3> Arc(float degrees, float radius)
        {
            int segments = Mathf.Max(1, Mathf.CeilToInt(degrees / DegreesPerSegment));
            for (int i = 0; i <= segments; i++)
            {
                float radians = degrees * ((float)i / segments - 0.5f) * Mathf.Deg2Rad;
                yield return new Vector3(Mathf.Sin(radians), 0, Mathf.Cos(radians)) * radius;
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
