#if PUERFSM_PHYSICS_3D
using System;
using PuerFsm.Hosting;
using PuerFsm.Senses;
using PuerFsm.Wire;
using Unity.Collections;
using UnityEngine;

namespace PuerFsm.Modules
{
    /// <summary>Casts many NPCs' rays in one job, on Unity's worker threads, with the results of single casts.</summary>
    sealed class RayBatch : IDisposable
    {
        const int Capacity = 1024;

        /// <summary>The fewest rays that are worth a job, and the fewest that one worker thread takes.</summary>
        const int RaysPerJob = 16;

        readonly (Npc npc, int ray)[] waiting = new (Npc, int)[Capacity];
        readonly Physics3DModule physics;
        int count;
        NativeArray<RaycastCommand> commands;
        NativeArray<RaycastHit> hits;

        public RayBatch(Physics3DModule physics) => this.physics = physics;

        /// <summary>Queues one of an NPC's rays. <see cref="Flush"/> must follow.</summary>
        public void Add(Npc npc, int ray, WireWriter frame)
        {
            waiting[count].npc = npc;
            waiting[count].ray = ray;
            if (++count == Capacity)
                Flush(frame);
        }

        /// <summary>Casts all that wait, and writes what they hit.</summary>
        public void Flush(WireWriter frame)
        {
            int rays = count;
            count = 0;
            if (rays >= RaysPerJob)
                CastTogether(rays, frame);
            else
            {
                for (int i = 0; i < rays; i++)
                    CastAlone(i, frame);
            }
            Array.Clear(waiting, 0, rays);
        }

        public void Dispose()
        {
            if (!commands.IsCreated)
                return;
            commands.Dispose();
            hits.Dispose();
        }

        void CastTogether(int rays, WireWriter frame)
        {
            if (!commands.IsCreated)
            {
                commands = new NativeArray<RaycastCommand>(Capacity, Allocator.Persistent);
                hits = new NativeArray<RaycastHit>(Capacity, Allocator.Persistent);
            }
            WriteCommands(rays);
            RaycastCommand
                .ScheduleBatch(commands.GetSubArray(0, rays), hits.GetSubArray(0, rays), RaysPerJob)
                .Complete();
            for (int i = 0; i < rays; i++)
            {
                // Asking for the collider is an engine call, and every real hit has a normal.
                RaycastHit hit = hits[i];
                Vector3 normal = hit.normal;
                if (normal.x != 0 || normal.y != 0 || normal.z != 0)
                    WriteResult(i, hit, frame);
            }
        }

        void WriteCommands(int rays)
        {
#if UNITY_2022_2_OR_NEWER
            var query = new QueryParameters(
                hitTriggers: QueryTriggerInteraction.Ignore,
                hitBackfaces: Physics.queriesHitBackfaces
            );
#endif
            for (int i = 0; i < rays; i++)
            {
                Npc npc = waiting[i].npc;
                PhysicsScene scene = physics.SceneOf(npc);
                ref readonly RayCommand ray = ref npc.Sensors.RayAt(waiting[i].ray);
                npc.Motor.ToWorld(ray.Origin, ray.Direction, out Vector3 origin, out Vector3 direction);
#if UNITY_2022_2_OR_NEWER
                query.layerMask = ray.Layers;
                commands[i] = new RaycastCommand(scene, origin, direction, query, ray.Range);
#else
                commands[i] = new RaycastCommand(scene, origin, direction, ray.Range, ray.Layers);
#endif
            }
        }

        void WriteResult(int index, in RaycastHit hit, WireWriter frame)
        {
            var (npc, ray) = waiting[index];
            Collider collider = hit.collider;
            if (collider == null || npc.Status != NpcStatus.Running)
                return;
#if UNITY_2022_2_OR_NEWER
            bool isUsable = !PhysicsModule.IsPartOf(npc.Transform, collider);
#else
            // Here a batch cannot be told to ignore triggers.
            bool isUsable = !collider.isTrigger && !PhysicsModule.IsPartOf(npc.Transform, collider);
#endif
            if (isUsable)
                SensorSet.WriteHit(
                    frame,
                    npc,
                    npc.Sensors.RayAt(ray).Sensor,
                    Physics3DModule.Describe(hit, collider)
                );
            else
                CastAlone(index, frame);
        }

        void CastAlone(int index, WireWriter frame)
        {
            var (npc, ray) = waiting[index];
            // Another NPC's motor may have disabled it since.
            if (npc.Status == NpcStatus.Running)
                npc.Sensors.Cast(npc, ray, frame);
        }
    }
}
#endif
