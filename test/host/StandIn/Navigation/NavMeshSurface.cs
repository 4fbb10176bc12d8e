using UnityEngine;
using UnityEngine.AI;

namespace UnityStandIn
{
    /// <summary>Stands for the AI Navigation package's component.</summary>
    public sealed class NavMeshSurface : MonoBehaviour
    {
        public int agentTypeID { get; set; }
        public NavMeshData navMeshData { get; set; }

        public void AddData() => NavMesh.AddNavMeshData(navMeshData);

        public void RemoveData() => navMeshData.Set(navMeshData.islands, added: false);
    }
}

namespace UnityEngine.AI
{
    /// <summary>Holds its settings for the editor to read. It carves nothing.</summary>
    public sealed class NavMeshObstacle : Behaviour
    {
        public bool carving { get; set; }
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;
    }

    /// <summary>A link that a bake has made, as NavMeshData stores it.</summary>
    [System.Serializable]
    public struct StoredLink
    {
        public Vector3 m_Start,
            m_End;
        public ushort m_LinkType;
        public byte m_Area,
            m_LinkDirection;
    }
}
