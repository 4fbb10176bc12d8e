using System;
using System.Collections.Generic;
using PuerFsm.Hosting;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Senses
{
    /// <summary>One NPC's running sensors.</summary>
    sealed class SensorSet
    {
        // Not a FastList, so that a tick has one object fewer to fetch from memory.
        RayCommand[] rays = Array.Empty<RayCommand>();
        int rayCount;
        FastList<Scanner> scans;
        List<int> contacts;

        public bool WantsContacts => contacts != null && contacts.Count > 0;

        public static void WriteHit(WireWriter writer, Npc npc, int sensor, in PhysicsHit hit)
        {
            int handle = npc.Session.Entities.GetOrAdd(npc.Physics.OwnerOf(hit.Collider).gameObject).Handle;
            writer.WriteHit(npc.Handle, sensor, handle, hit.Distance, hit.Point, hit.Normal);
        }

        public void Start(in RayCommand ray)
        {
            Stop(ray.Sensor);
            if (rayCount == rays.Length)
                Array.Resize(ref rays, 2 * rayCount + 1);
            rays[rayCount++] = ray;
        }

        public void Start(Npc npc, in ScanCommand scan)
        {
            Scanner scanner = ScannerOf(scan.Sensor) ?? new Scanner(npc);
            Stop(scan.Sensor);
            scanner.Configure(scan);
            (scans ??= new FastList<Scanner>()).Add(scanner);
        }

        public void Track(in TrackCommand track) => ScannerOf(track.Sensor)?.Track(track);

        public void Start(Npc npc, in ContactsCommand command)
        {
            Stop(command.Sensor);
            (contacts ??= new List<int>()).Add(command.Sensor);
            npc.Physics.RelayContacts(npc);
        }

        public void Stop(int sensor)
        {
            for (int i = 0; i < rayCount; i++)
            {
                if (rays[i].Sensor == sensor)
                    rays[i] = rays[--rayCount];
            }
            for (int i = 0; i < scans?.Count; i++)
            {
                if (scans.Items[i].Sensor == sensor)
                    scans.Items[i] = scans.Items[--scans.Count];
            }
            contacts?.Remove(sensor);
        }

        public void Clear()
        {
            rayCount = 0;
            scans = null;
            contacts = null;
        }

        public ref readonly RayCommand RayAt(int index) => ref rays[index];

        /// <summary>Samples the scans, for a tick that covers this many steps.</summary>
        public void Scan(int steps)
        {
            for (int i = 0; i < scans?.Count; i++)
                scans.Items[i].Sample(steps);
        }

        /// <summary>Samples the scans for one step. Returns whether one finds other objects than before, or a ray hits.</summary>
        public bool ScanAndCompare(Npc npc)
        {
            bool hasChanged = false;
            for (int i = 0; i < scans?.Count; i++)
                hasChanged |= scans.Items[i].SampleAndCompare();
            for (int i = 0; i < rayCount && !hasChanged; i++)
                hasChanged = TryCast(npc, i, out _);
            return hasChanged;
        }

        /// <summary>
        /// True if it has no ray, and at most one scan, which finds nothing for as long as all its
        /// <paramref name="candidates"/> are beyond <paramref name="reach"/> metres of the pivot.
        /// </summary>
        public bool TryGetIdleScan(out ScanCandidates candidates, out float reach)
        {
            (candidates, reach) = (null, 0);
            int count = scans?.Count ?? 0;
            return rayCount == 0
                && (count == 0 || (count == 1 && scans.Items[0].IsIdle(out candidates, out reach)));
        }

        /// <summary>Writes what the scans have found and what the rays hit, apart from the rays that physics casts together, later.</summary>
        public void Write(Npc npc, WireWriter frame)
        {
            for (int i = 0; i < rayCount; i++)
            {
                if (rays[i].Radius > 0)
                    Cast(npc, i, frame);
                else
                    npc.Physics.QueueRay(npc, i, frame);
            }
            for (int i = 0; i < scans?.Count; i++)
                scans.Items[i].Write(frame);
        }

        public void Cast(Npc npc, int index, WireWriter frame)
        {
            if (TryCast(npc, index, out PhysicsHit hit))
                WriteHit(frame, npc, rays[index].Sensor, hit);
        }

        bool TryCast(Npc npc, int index, out PhysicsHit hit)
        {
            ref readonly RayCommand ray = ref rays[index];
            npc.Motor.ToWorld(ray.Origin, ray.Direction, out Vector3 origin, out Vector3 direction);
            var cast = new PhysicsCast(origin, direction, ray.Range, ray.Radius, ray.Layers);
            return npc.Physics.Cast(npc, cast, out hit);
        }

        Scanner ScannerOf(int sensor)
        {
            for (int i = 0; i < scans?.Count; i++)
            {
                if (scans.Items[i].Sensor == sensor)
                    return scans.Items[i];
            }
            return null;
        }
    }
}
