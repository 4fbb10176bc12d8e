using System;
using System.Collections.Generic;
using PuerFsm.Modules;
using PuerFsm.Wire;
using UnityEngine;

namespace PuerFsm.Hosting
{
    /// <summary>Issues handles, and tells the script what becomes of the objects behind them.</summary>
    sealed class EntityTable : IHandles
    {
        const int OneGeneration = 1 << WireFormat.IndexBits;
        const int IndexMask = OneGeneration - 1;
        const int SweepPerFrame = 16;

        readonly FastList<Entity> slots = new FastList<Entity>();

        /// <summary>
        /// Each slot's NPC, kept here too so that a command finds its NPC without loading the entity.
        /// </summary>
        readonly FastList<Npc> npcs = new FastList<Npc>();
        readonly Queue<int> freeHandles = new Queue<int>();
        readonly Dictionary<GameObject, Entity> byObject = new Dictionary<GameObject, Entity>(
            new ByReference<GameObject>()
        );
        readonly List<Entity> undescribed = new List<Entity>();
        readonly FastList<Entity> watched = new FastList<Entity>();
        readonly List<(InputSet inputs, Entity entity)> changed = new List<(InputSet, Entity)>();
        readonly List<NpcEntity> components = new List<NpcEntity>();
        readonly List<Entity> retired = new List<Entity>();
        readonly PhysicsModules physics;
        int sweepIndex;
        int extraSweeps;

        public EntityTable(PhysicsModules physics) => this.physics = physics;

        /// <summary>How many frames have been sent to the script.</summary>
        public int Frame { get; private set; }

        public Entity Find(GameObject target) =>
            target != null && byObject.TryGetValue(target, out var entity) ? entity : null;

        public Entity Find(int handle)
        {
            int index = handle & IndexMask;
            Entity entity = index < slots.Count ? slots.Items[index] : null;
            return entity != null && entity.Handle == handle ? entity : null;
        }

        public bool TryLocate(int handle, out bool isActive, out Vector3 position)
        {
            (isActive, position) = (false, default);
            return Find(handle) is Entity entity && entity.TryLocate(Frame, out isActive, out position);
        }

        public Npc NpcOf(int handle)
        {
            int index = handle & IndexMask;
            Npc npc = index < npcs.Count ? npcs.Items[index] : null;
            return npc != null && npc.Handle == handle ? npc : null;
        }

        public void Assign(Entity entity, Npc npc)
        {
            (npc.Entity, npc.Handle) = (entity, entity.Handle);
            npcs.Items[entity.Handle & IndexMask] = entity.Npc = npc;
        }

        /// <summary>Leaves the entity, and its handle, without an NPC.</summary>
        public void Unassign(Entity entity) => npcs.Items[entity.Handle & IndexMask] = entity.Npc = null;

        public GameObject ObjectOf(int handle) =>
            Find(handle) is Entity entity && entity.GameObject != null ? entity.GameObject : null;

        public int HandleOf(GameObject target) => target == null ? 0 : GetOrAdd(target).Handle;

        /// <summary>
        /// Finds or adds the entity of an object that is not destroyed. <see cref="WriteDescriptions"/> must
        /// follow.
        /// </summary>
        public Entity GetOrAdd(GameObject target)
        {
            if (!byObject.TryGetValue(target, out var entity))
                return Add(target);
            RefreshTag(entity);
            return entity;
        }

        /// <summary>Reports where a live object is.</summary>
        public void Observe(Entity entity, Detail detail, WireWriter writer)
        {
            RefreshTag(entity);
            entity.WriteObserved(writer, detail);
        }

        public void Watch(int handle, Detail detail)
        {
            if (!(Find(handle) is Entity entity))
                return;
            entity.Watch = detail;
            if (!entity.IsOnWatchList)
                watched.Add(entity);
            entity.IsOnWatchList = true;
        }

        public void InputsChanged(NpcEntity owner)
        {
            if (owner.Inputs.QueuedIn == this || owner == null)
                return;
            if (byObject.TryGetValue(owner.gameObject, out var entity))
            {
                owner.Inputs.QueuedIn = this;
                changed.Add((owner.Inputs, entity));
                entity.HasNewInputs = true;
                entity.Npc?.Wake();
            }
        }

        /// <summary>Gives the object a new handle from now on. The old one can still be looked up.</summary>
        public void Detach(Entity entity)
        {
            entity.Watch = Detail.None;
            if (byObject.TryGetValue(entity.GameObject, out var current) && current == entity)
                byObject.Remove(entity.GameObject);
        }

        /// <summary>Ends the entity of an object that lives on, and which gets a new one at its next use.</summary>
        public void Retire(GameObject target)
        {
            if (!byObject.TryGetValue(target, out var entity))
                return;
            Detach(entity);
            retired.Add(entity);
        }

        public void Release(Entity entity)
        {
            Detach(entity);
            slots.Items[entity.Handle & IndexMask] = null;
            npcs.Items[entity.Handle & IndexMask] = null;
            if (entity.Handle >> WireFormat.IndexBits < WireFormat.LastGeneration)
                freeHandles.Enqueue(entity.Handle + OneGeneration);
        }

        /// <summary>Starts a frame with the inputs that have changed, and the entities that were retired.</summary>
        public void BeginFrame(WireWriter writer)
        {
            Frame++;
            foreach (var (inputs, entity) in changed)
            {
                inputs.QueuedIn = null;
                entity.HasNewInputs = false;
                if (Find(entity.Handle) != null)
                    inputs.WriteChanges(writer, entity.Handle);
            }
            changed.Clear();
            for (int i = retired.Count - 1; i >= 0; i--)
            {
                Entity entity = retired[i];
                bool isReleased = Find(entity.Handle) == null;
                // An NPC's handle lasts until the script has let go of the NPC.
                if (entity.Npc != null && !isReleased)
                    continue;
                retired.RemoveAt(i);
                if (isReleased)
                    continue;
                writer.WriteGone(entity.Handle);
                Release(entity);
            }
        }

        /// <summary>Starts a frame that describes every entity again, and drops the watches.</summary>
        public void BeginResync()
        {
            Frame++;
            undescribed.Clear();
            foreach (var entity in slots.Items)
            {
                if (entity == null)
                    continue;
                entity.Watch = Detail.None;
                entity.IsDescribed = false;
                undescribed.Add(entity);
            }
        }

        public void WriteWatched(WireWriter writer)
        {
            int kept = 0;
            for (int i = 0; i < watched.Count; i++)
            {
                Entity entity = watched.Items[i];
                if (entity.Watch == Detail.None || ReleaseIfDestroyed(entity, writer))
                {
                    entity.IsOnWatchList = false;
                    continue;
                }
                Observe(entity, entity.Watch, writer);
                // Mono checks the type of whatever is stored in an array of objects.
                if (kept++ != i)
                    watched.Items[kept - 1] = entity;
            }
            watched.Truncate(kept);
        }

        /// <summary>Looks for destroyed objects in a few slots, and in more while handles are being issued.</summary>
        public void Sweep(WireWriter writer)
        {
            for (int left = Math.Min(slots.Count, SweepPerFrame + extraSweeps); left > 0; left--)
            {
                if (++sweepIndex >= slots.Count)
                    sweepIndex = 0;
                if (slots.Items[sweepIndex] is Entity entity)
                    ReleaseIfDestroyed(entity, writer);
            }
            extraSweeps = 0;
        }

        /// <summary>Returns whether the object is destroyed. An NPC's handle lasts until its Despawn.</summary>
        public bool ReleaseIfDestroyed(Entity entity, WireWriter writer)
        {
            if (entity.GameObject != null)
                return false;
            if (entity.Npc == null)
            {
                writer.WriteGone(entity.Handle);
                Release(entity);
            }
            return true;
        }

        /// <summary>Ends a frame or an answer by describing the objects that it mentioned for the first time.</summary>
        public void WriteDescriptions(WireWriter writer)
        {
            // The list grows when an input holds another object.
            for (int i = 0; i < undescribed.Count; i++)
            {
                Entity entity = undescribed[i];
                writer.WriteEntity(entity.Handle, entity.Name, entity.Tag);
                if (entity.IsDescribed || entity.GameObject == null)
                    continue;
                entity.IsDescribed = true;
                entity.GameObject.GetComponents(components);
                foreach (var component in components)
                    component.WriteAllInputs(writer, entity.Handle);
            }
            undescribed.Clear();
        }

        // Reading a tag allocates, and comparing it does not.
        void RefreshTag(Entity entity)
        {
            if (entity.TagCheckedInFrame == Frame)
                return;
            entity.TagCheckedInFrame = Frame;
            if (entity.GameObject.CompareTag(entity.Tag))
                return;
            entity.Tag = entity.GameObject.tag;
            undescribed.Add(entity);
        }

        Entity Add(GameObject target)
        {
            if (freeHandles.Count == 0)
            {
                if (slots.Count > IndexMask)
                    throw new InvalidOperationException($"NPCs can know {OneGeneration} objects at most.");
                freeHandles.Enqueue(OneGeneration | slots.Count);
                slots.Add(null);
                npcs.Add(null);
            }
            var entity = new Entity(freeHandles.Dequeue(), target, physics) { TagCheckedInFrame = Frame };
            slots.Items[entity.Handle & IndexMask] = entity;
            byObject.Add(target, entity);
            undescribed.Add(entity);
            extraSweeps += 2;
            return entity;
        }
    }
}
