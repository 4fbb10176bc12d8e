using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;

namespace PuerFsm.Editor.Export
{
    /// <summary>The baked navmesh of the agent type that most agents have, with its links and obstacles.</summary>
    sealed class NavigationExport
    {
        const int AreaCount = 32;
        const int NotWalkableArea = 1;

        readonly Hierarchy hierarchy;
        readonly ExportNotes notes;
        readonly NavMeshAgent[] agents;
        readonly Behaviour[] surfaces;
        readonly int agentType;
        readonly int scale;

        public NavigationExport(Hierarchy hierarchy, ExportNotes notes, bool has2D)
        {
            scale = has2D ? SceneLimits.ScaleIn2D : 1;
            (this.hierarchy, this.notes) = (hierarchy, notes);
            agents = hierarchy.Components<NavMeshAgent>().ToArray();
            surfaces = hierarchy.Components<Behaviour>().Where(each => each.Is("NavMeshSurface")).ToArray();
            agentType = (
                agents.Length > 0
                    ? agents.Select(agent => agent.agentTypeID)
                    : LiveSurfaces.Select(AgentTypeOf)
            )
                .GroupBy(type => type)
                .OrderByDescending(same => same.Count())
                .Select(same => same.Key)
                .FirstOrDefault();
        }

        IEnumerable<Behaviour> LiveSurfaces =>
            surfaces.Where(each => each.enabled && each.gameObject.activeInHierarchy);

        /// <summary>An upright box. Null unless the object has an obstacle that carves.</summary>
        public static Json DescribeObstacle(Transform target)
        {
            if (
                !target.TryGetComponent(out NavMeshObstacle obstacle)
                || !obstacle.enabled
                || !obstacle.carving
            )
                return null;
            Quaternion unturn = Quaternion.Euler(0, -target.eulerAngles.y, 0);
            Vector3 size = Vector3.zero;
            foreach (Vector3 axis in new[] { Vector3.right, Vector3.up, Vector3.forward })
            {
                Vector3 side = unturn * target.TransformVector(Vector3.Scale(axis, obstacle.size));
                size += Vector3.Max(side, -side);
            }
            return new Json
            {
                { "center", Json.Point(target.TransformPoint(obstacle.center)) },
                { "size", Json.Point(Vector3.Max(size, Vector3.one * SceneLimits.MinSize)) },
            };
        }

        public List<Json> DescribeLinks(Transform target)
        {
            var links = new List<Json>();
            foreach (
                Behaviour link in target
                    .GetComponents<Behaviour>()
                    .Where(each => each != null && each.enabled)
            )
            {
                bool isOld = link.Is("OffMeshLink");
                if (
                    !(isOld || link.Is("NavMeshLink"))
                    || !link.Read(true, "activated")
                    || AgentTypeOf(link) != agentType
                )
                    continue;
                Transform start = link.Read<Transform>(null, "startTransform");
                Transform end = link.Read<Transform>(null, "endTransform");
                if (isOld && (start == null || end == null))
                    continue;
                // A link's points turn with its object, but are not scaled.
                Vector3 EndAt(Transform given, string point) =>
                    given != null
                        ? given.position
                        : target.position + target.rotation * link.Read(Vector3.zero, point);
                AddLink(
                    links,
                    hierarchy.PathOf(target),
                    OffMeshLinkType.LinkTypeManual,
                    (EndAt(start, "startPoint"), EndAt(end, "endPoint")),
                    link.Read(true, "bidirectional", "biDirectional"),
                    link.Read(0, "area"),
                    link.Read(-1f, "costModifier", "costOverride")
                );
            }
            return links;
        }

        /// <summary>Null if none is baked.</summary>
        public string DescribeNavMesh()
        {
            NavMeshTriangulation mesh = Triangulate();
            NoteAgents(isBaked: mesh.indices.Length > 0);
            if (mesh.indices.Length == 0)
                return null;
            Vector3 size = mesh.vertices.Aggregate(Vector3.Max) - mesh.vertices.Aggregate(Vector3.Min);
            SceneLimits.Check(
                Mathf.Max(size.x, Mathf.Max(size.y, size.z)),
                SceneLimits.NavMeshMetres / scale,
                "metres across its navmesh"
            );
            SceneLimits.Check(mesh.areas.Length, SceneLimits.NavMeshTriangles, "triangles in its navmesh");
            var vertices = new VertexList();
            int Corner(int index) => vertices.NumberOf(Json.Coordinates(mesh.vertices[mesh.indices[index]]));
            string triangles = Json.List(
                mesh.areas.Select(
                    (area, i) => $"{Corner(3 * i)},{Corner(3 * i + 1)},{Corner(3 * i + 2)},{area}"
                )
            );
            NavMeshBuildSettings settings = NavMesh.GetSettingsByID(agentType);
            var agent = new Json
            {
                { "radius", Json.Number(Mathf.Max(SceneLimits.MinSize, settings.agentRadius)) },
                { "height", Json.Number(Mathf.Max(SceneLimits.MinSize, settings.agentHeight)) },
                { "climb", Json.Number(settings.agentClimb) },
            };
            List<Json> links = BakedLinks();
            return new Json
            {
                { "agent", agent },
                {
                    "costs",
                    Json.List(Enumerable.Range(0, AreaCount).Select(area => Cost(NavMesh.GetAreaCost(area))))
                },
                { "vertices", vertices },
                { "triangles", triangles },
                { "links", links.Count == 0 ? null : Json.Lines(links) },
            }.InLines();
        }

        static int AgentTypeOf(Behaviour component) => component.Read(0, "agentTypeID");

        static string Cost(float cost) => Json.Number(Mathf.Clamp(cost, 1, Json.MaxNumber));

        /// <summary>
        /// Unity gives the navmeshes of all agent types as one, with the holes that obstacles have carved. So each
        /// surface is taken out, and only those of the one type are put back, as they were baked.
        /// </summary>
        NavMeshTriangulation Triangulate()
        {
            Behaviour[] live = LiveSurfaces.ToArray();
            try
            {
                foreach (Behaviour surface in live)
                {
                    surface.Call("RemoveData");
                    if (AgentTypeOf(surface) == agentType)
                        surface.Call("AddData");
                }
                return NavMesh.CalculateTriangulation();
            }
            finally
            {
                foreach (Behaviour surface in live.Where(each => AgentTypeOf(each) != agentType))
                    surface.Call("AddData");
            }
        }

        void NoteAgents(bool isBaked)
        {
            foreach (NavMeshAgent agent in agents)
            {
                string path = hierarchy.PathOf(agent.transform);
                if (!isBaked)
                    notes.Add(
                        "its agent cannot move, since no navmesh is baked. Bake one, and export again.",
                        path
                    );
                else if (agent.agentTypeID != agentType)
                    notes.Add(
                        "its agent walks on the navmesh of the agent type that most agents have.",
                        path
                    );
                if ((agent.areaMask | 1 << NotWalkableArea) != NavMesh.AllAreas)
                    notes.Add("its agent may enter every area, whatever its Area Mask says.", path);
            }
        }

        /// <summary>The drops and jumps that a bake makes. No API lists them, so they are read as the asset stores them.</summary>
        List<Json> BakedLinks()
        {
            var links = new List<Json>();
            foreach (var (data, position, rotation) in BakedData())
            {
                using var stored = new SerializedObject(data);
                SerializedProperty all = stored.FindProperty("m_OffMeshLinks");
                if (all == null)
                    notes.Add(
                        "the links that the bake made are left out, since this version of Unity stores them in another way."
                    );
                for (int i = 0; i < (all?.arraySize ?? 0); i++)
                {
                    SerializedProperty link = all.GetArrayElementAtIndex(i);
                    Vector3 End(string name) =>
                        position + rotation * link.FindPropertyRelative(name).vector3Value;
                    int Number(string name) => link.FindPropertyRelative(name).intValue;
                    var kind = (OffMeshLinkType)Number("m_LinkType");
                    AddLink(
                        links,
                        data.name,
                        kind,
                        (End("m_Start"), End("m_End")),
                        Number("m_LinkDirection") != 0,
                        Number("m_Area"),
                        -1
                    );
                }
            }
            return links;
        }

        /// <summary>That of each surface, and that of a scene which was baked in the old Navigation window.</summary>
        IEnumerable<(NavMeshData, Vector3, Quaternion)> BakedData()
        {
            static NavMeshData DataOf(Behaviour surface) => surface.Read<NavMeshData>(null, "navMeshData");
            var ofSurfaces =
                from surface in LiveSurfaces
                where AgentTypeOf(surface) == agentType && DataOf(surface) != null
                select (DataOf(surface), surface.transform.position, surface.transform.rotation);
            var ofScenes =
                from scene in Hierarchy.OpenScenes
                where !string.IsNullOrEmpty(scene.path)
                from path in AssetDatabase.GetDependencies(scene.path, false)
                where path.EndsWith("/NavMesh.asset", System.StringComparison.Ordinal)
                let data = AssetDatabase.LoadAssetAtPath<NavMeshData>(path)
                where data != null && !surfaces.Any(surface => DataOf(surface) == data)
                select (data, Vector3.zero, Quaternion.identity);
            return ofSurfaces.Concat(ofScenes.Distinct());
        }

        void AddLink(
            List<Json> links,
            string owner,
            OffMeshLinkType type,
            (Vector3 start, Vector3 end) ends,
            bool isBidirectional,
            int area,
            float cost
        )
        {
            float length = Vector3.Distance(ends.start, ends.end);
            if (length < SceneLimits.MinSize || length > SceneLimits.LinkMetres / scale - SceneLimits.MinSize)
            {
                notes.Add(
                    $"a link that has no length, or spans {SceneLimits.LinkMetres / scale} m or more, is left out.",
                    owner
                );
                return;
            }
            string kind = type switch
            {
                OffMeshLinkType.LinkTypeDropDown => Json.Text("dropDown"),
                OffMeshLinkType.LinkTypeJumpAcross => Json.Text("jumpAcross"),
                _ => null,
            };
            links.Add(
                new Json
                {
                    { "kind", kind },
                    { "from", Json.Point(ends.start) },
                    { "to", Json.Point(ends.end) },
                    { "bidirectional", isBidirectional, true },
                    { "area", area },
                    { "cost", Cost(cost < 0 ? NavMesh.GetAreaCost(area) : cost) },
                }
            );
        }
    }
}
