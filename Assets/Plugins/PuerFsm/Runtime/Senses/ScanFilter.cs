using System.Collections.Generic;
using PuerFsm.Modules;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>Which objects a scan looks for: those with one of its tags, and perhaps only those of teams.</summary>
    sealed class ScanFilter
    {
        /// <summary>Null if any tag will do.</summary>
        public readonly string[] Tags;
        public readonly PhysicsModule Physics;
        readonly bool teamsOnly;
        readonly List<NpcEntity> entities = new List<NpcEntity>();

        /// <summary>What <see cref="MatchAtOrAbove"/> has found. A level's colliders share most of their parents.</summary>
        readonly Dictionary<Transform, Transform> matches = new Dictionary<Transform, Transform>(
            new ByReference<Transform>()
        );

        public ScanFilter(PhysicsModule physics, string[] tags, bool teamsOnly)
        {
            Physics = physics;
            Tags = tags;
            this.teamsOnly = teamsOnly;
        }

        public void ClearCache() => matches.Clear();

        /// <summary>
        /// The object that a collider counts as, or null. That is its Rigidbody or itself, or else the nearest
        /// parent that matches, such as the tagged root of a ragdoll.
        /// </summary>
        public Transform TargetOf(Component collider)
        {
            Transform owner = Physics.OwnerOf(collider).transform;
            return Tags == null && !teamsOnly ? owner : MatchAtOrAbove(owner);
        }

        Transform MatchAtOrAbove(Transform target)
        {
            if (target is null)
                return null;
            if (!matches.TryGetValue(target, out Transform match))
                matches[target] = match = Matches(target.gameObject) ? target : MatchAtOrAbove(target.parent);
            return match;
        }

        bool Matches(GameObject target)
        {
            bool hasTag = Tags == null;
            for (int i = 0; !hasTag && i < Tags.Length; i++)
                hasTag = target.CompareTag(Tags[i]);
            return hasTag && (!teamsOnly || Characters.IsNpcOrHasTeam(target, entities));
        }
    }
}
