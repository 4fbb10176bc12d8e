using System;
using PuerFsm.Bodies;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>The wire's WaitOn commands for one wait, apart from the path's.</summary>
    struct WaitConditions
    {
        // A walk has one or two distances, which are kept here rather than in the array.
        int distanceCount;
        int objectCount;
        bool hasClock;
        public bool HasPose;
        Distance first;
        Distance second;
        Distance[] moreDistances;
        WaitOnEntityCommand[] objects;
        WaitOnPoseCommand pose;
        double clockFrom;
        double clockTo;

        public void Clear() => (distanceCount, objectCount, HasPose, hasClock) = (0, 0, false, false);

        public void Add(in WaitOnPoseCommand command) => (HasPose, pose) = (true, command);

        public void Add(in WaitOnClockCommand command) =>
            (hasClock, clockFrom, clockTo) = (true, command.From.AsDouble(), command.To.AsDouble());

        public void Add(in WaitOnEntityCommand command) => Put(ref objects, objectCount++, command);

        public void Add(in WaitOnDistanceCommand command, SpaceKind space)
        {
            var distance = new Distance(command, space);
            if (distanceCount == 0)
                first = distance;
            else if (distanceCount == 1)
                second = distance;
            else
                Put(ref moreDistances, distanceCount - 2, distance);
            distanceCount++;
        }

        public bool HoldPose(Motor motor) =>
            !HasPose || (motor.Position.Equals(pose.Position) && motor.Rotation.Equals(pose.Rotation));

        /// <summary>All but the pose.</summary>
        public bool Hold(in Vector3 position, EntityTable entities) =>
            (distanceCount < 1 || first.Holds(position, entities))
            && (distanceCount < 2 || second.Holds(position, entities))
            && ((distanceCount < 3 && objectCount == 0 && !hasClock) || OthersHold(position, entities));

        bool OthersHold(in Vector3 position, EntityTable entities)
        {
            for (int i = 0; i < distanceCount - 2; i++)
            {
                if (!moreDistances[i].Holds(position, entities))
                    return false;
            }
            for (int i = 0; i < objectCount; i++)
            {
                ref WaitOnEntityCommand each = ref objects[i];
                if (
                    !entities.TryLocate(each.Entity, out bool isActive, out Vector3 at)
                    || isActive != each.Active
                )
                    return false;
                if (each.IsStill && !at.Equals(each.Position))
                    return false;
            }
            return !hasClock
                || (NpcClock.Seconds is double seconds && seconds >= clockFrom && seconds <= clockTo);
        }

        static void Put<T>(ref T[] items, int index, in T item)
        {
            if (items == null || index == items.Length)
                Array.Resize(ref items, 2 * index + 1);
            items[index] = item;
        }

        struct Distance
        {
            readonly int entity;
            readonly bool ignoresY;
            readonly bool ignoresZ;
            readonly float minSquared;
            readonly float maxSquared;
            Vector3 point;

            public Distance(in WaitOnDistanceCommand command, SpaceKind space)
            {
                (entity, point) = (command.Entity, command.Point);
                (ignoresY, ignoresZ) = (
                    command.Flat && space != SpaceKind.TopDown,
                    space != SpaceKind.ThreeD
                );
                minSquared = command.Min * command.Min;
                maxSquared = command.Max < 0 ? float.PositiveInfinity : command.Max * command.Max;
            }

            public bool Holds(in Vector3 position, EntityTable entities)
            {
                if (entity != 0 && !entities.TryLocate(entity, out _, out point))
                    return false;
                float x = point.x - position.x,
                    y = ignoresY ? 0 : point.y - position.y,
                    z = ignoresZ ? 0 : point.z - position.z,
                    squared = x * x + y * y + z * z;
                return squared >= minSquared && squared <= maxSquared;
            }
        }
    }
}
