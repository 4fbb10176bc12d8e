using UnityEngine.SceneManagement;
using UnityStandIn;

namespace UnityEngine
{
    public enum SimulationMode2D
    {
        FixedUpdate,
        Update,
        Script,
    }

    /// <summary>Queries see a moved Transform only after the next step or this class's own <see cref="SyncTransforms"/>.</summary>
    public partial class Physics2D
    {
        public const int DefaultRaycastLayers = ~(1 << 2);

        public static Vector2 gravity
        {
            get => EngineCalls.Counted(Simulation2D.Gravity);
            set => Simulation2D.Gravity = EngineCalls.Counted(value);
        }

        /// <summary>For the queries that take no <see cref="ContactFilter2D"/>.</summary>
        public static bool queriesHitTriggers
        {
            get => EngineCalls.Counted(Simulation2D.HitTriggers);
            set => Simulation2D.HitTriggers = EngineCalls.Counted(value);
        }

        /// <summary>For every cast. If true, what it starts in is a hit at distance 0, whose normal points back along it.</summary>
        public static bool queriesStartInColliders
        {
            get => EngineCalls.Counted(Simulation2D.StartInColliders);
            set => Simulation2D.StartInColliders = EngineCalls.Counted(value);
        }

        /// <summary>The stand-in always simulates in the fixed step.</summary>
        public static SimulationMode2D simulationMode { get; set; }
        public static float defaultContactOffset => EngineCalls.Counted(Simulation2D.ContactOffset);
        public static PhysicsScene2D defaultPhysicsScene => default;

        public static void SyncTransforms()
        {
            EngineCalls.Count++;
            Simulation2D.SyncTransforms();
        }

        public static int GetLayerCollisionMask(int layer) =>
            EngineCalls.Counted(~Simulation2D.IgnoredLayers[layer]);

        public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true)
        {
            int[] ignored = EngineCalls.Counted(Simulation2D.IgnoredLayers);
            foreach (var (one, other) in new[] { (layer1, layer2), (layer2, layer1) })
                ignored[one] = ignore ? ignored[one] | 1 << other : ignored[one] & ~(1 << other);
        }

        public static RaycastHit2D Raycast(
            Vector2 origin,
            Vector2 direction,
            float distance = Mathf.Infinity,
            int layerMask = DefaultRaycastLayers
        )
        {
            var filter = new ContactFilter2D { useTriggers = Simulation2D.HitTriggers };
            filter.SetLayerMask(layerMask);
            var first = new RaycastHit2D[1];
            defaultPhysicsScene.Raycast(origin, direction, distance, filter, first);
            return first[0];
        }
    }

    /// <summary>A new one leaves out triggers, and takes every layer until <see cref="useLayerMask"/> is set.</summary>
    public struct ContactFilter2D
    {
        public bool useTriggers,
            useLayerMask;
        public LayerMask layerMask;

        public void SetLayerMask(LayerMask layerMask) => (this.layerMask, useLayerMask) = (layerMask, true);

        internal bool Admits(Collider2D collider) =>
            (useTriggers || !collider.trigger)
            && (!useLayerMask || (layerMask >> collider.owner.layerIndex & 1) != 0);
    }

    public struct RaycastHit2D
    {
        internal Collider2D target;

        public Collider2D collider => EngineCalls.Counted(target);
        public Vector2 point { get; set; }
        public Vector2 normal { get; set; }
        public float distance { get; set; }

        public static implicit operator bool(RaycastHit2D hit) => hit.collider != null;
    }

    public static class PhysicsSceneExtensions2D
    {
        public static PhysicsScene2D GetPhysicsScene2D(this Scene scene) =>
            EngineCalls.Counted(scene.physics2D);
    }
}
