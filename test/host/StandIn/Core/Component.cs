using System;
using System.Collections.Generic;

namespace UnityEngine
{
    public class Component : Object
    {
        internal GameObject owner;

        /// <summary>Whether the component is enabled on an active object, and so takes part in frames.</summary>
        internal bool live;

        [SerializeField]
        internal bool switchedOn = true;

        /// <summary>
        /// Changes whenever <see cref="live"/> does, which makes the component's entries in each
        /// ComponentList invalid.
        /// </summary>
        internal int epoch;
        bool leaving;

        public GameObject gameObject => Native(owner);
        public Transform transform => Native(owner.pose);
        public override string name
        {
            get => Owner.name;
            set => Owner.name = value;
        }
        public string tag
        {
            get => gameObject.tag;
            set => gameObject.tag = value;
        }

        GameObject Owner => destroyed ? gameObject : owner;

        public bool CompareTag(string tag) => gameObject.CompareTag(tag);

        public T GetComponent<T>() => Owner.GetComponent<T>();

        public Component GetComponent(Type type) => Owner.GetComponent(type);

        public bool TryGetComponent<T>(out T component) => Owner.TryGetComponent(out component);

        public T[] GetComponents<T>() => Owner.GetComponents<T>();

        public void GetComponents<T>(List<T> results) => Owner.GetComponents(results);

        public T GetComponentInParent<T>(bool includeInactive = false) =>
            Owner.GetComponentInParent<T>(includeInactive);

        public T GetComponentInChildren<T>(bool includeInactive = false) =>
            Owner.GetComponentInChildren<T>(includeInactive);

        public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
            Owner.GetComponentsInChildren<T>(includeInactive);

        public void GetComponentsInChildren<T>(List<T> results) => Owner.GetComponentsInChildren(results);

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result) =>
            Owner.GetComponentsInChildren(includeInactive, result);

        internal virtual void Refresh()
        {
            bool now = switchedOn && owner.active && !leaving && !destroyed;
            if (now == live)
                return;
            live = now;
            epoch++;
            if (now)
                Activate();
            else
                Deactivate();
        }

        internal void Switch(bool on)
        {
            switchedOn = Native(on);
            Refresh();
        }

        internal virtual void Activate() { }

        internal virtual void Deactivate() { }

        internal virtual void SendOnDestroy() { }

        /// <summary>Takes up a pose that a script gave the Transform.</summary>
        internal virtual void SyncPose() { }

        internal override void DestroyNow()
        {
            if (leaving)
                return;
            leaving = true;
            Refresh();
            SendOnDestroy();
            owner.components.Remove(this);
            destroyed = true;
        }
    }

    public class Behaviour : Component
    {
        public bool enabled
        {
            get => Native(switchedOn);
            set => Switch(value);
        }
        public bool isActiveAndEnabled => Native(live);
    }
}
