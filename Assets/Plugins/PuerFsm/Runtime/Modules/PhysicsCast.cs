using PuerFsm.Hosting;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>A ray, or with a radius a moving sphere, in world space.</summary>
    readonly struct PhysicsCast
    {
        public readonly Vector3 Origin;
        public readonly Vector3 Direction;
        public readonly float Range;
        public readonly float Radius;
        public readonly int Layers;

        public PhysicsCast(in Vector3 origin, in Vector3 direction, float range, float radius, int layers)
        {
            Origin = origin;
            Direction = direction;
            Range = range;
            Radius = radius;
            Layers = layers;
        }
    }

    /// <summary>What a cast goes through: the NPC that asks, another object, their children, and perhaps all characters.</summary>
    readonly struct PassedColliders
    {
        public readonly Npc Self;
        public readonly Transform Other;
        public readonly bool AllCharacters;

        /// <summary>In side view, a one-way platform is ground, but no wall.</summary>
        public readonly bool OneWayPlatforms;

        public PassedColliders(
            Npc self,
            Transform other = null,
            bool allCharacters = false,
            bool oneWayPlatforms = false
        )
        {
            Self = self;
            Other = other;
            AllCharacters = allCharacters;
            OneWayPlatforms = oneWayPlatforms;
        }
    }

    /// <summary>The first thing that a cast has met.</summary>
    struct PhysicsHit
    {
        public Component Collider;
        public float Distance;
        public Vector3 Point;
        public Vector3 Normal;
    }
}
