using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace PuerFsm.Hosting
{
    /// <summary>
    /// Names objects in a way that outlasts their scene: by a save id, by a path from an ancestor that has one
    /// ("#camp/Tent"), or by a path from the scene ("Level/Camp/Guard[1]").
    /// </summary>
    sealed class SaveIds
    {
        readonly Scene dontDestroyOnLoad;

        // A parent is a Transform, or a Scene for its roots.
        readonly Dictionary<object, SiblingNames> firstNames = new Dictionary<object, SiblingNames>();
        readonly HashSet<Scene> numberedScenes = new HashSet<Scene>();

        // Kept for a frame, so that saving NPCs one by one does not list their siblings each time.
        readonly Dictionary<object, (SiblingNames children, int cacheVersion)> cachedChildren =
            new Dictionary<object, (SiblingNames, int)>();
        ILookup<string, NpcEntity> owners;
        int ownersVersion;
        int cacheVersion;

        public SaveIds(Scene dontDestroyOnLoad) => this.dontDestroyOnLoad = dontDestroyOnLoad;

        /// <summary>
        /// Numbers a scene's first NPCs now, so that destroying "Guard" does not change the id of "Guard[1]".
        /// </summary>
        public void NumberFirstNpcs(List<Npc> newNpcs)
        {
            List<Npc> firstNpcs = null;
            foreach (var npc in newNpcs)
            {
                if (!numberedScenes.Contains(npc.GameObject.scene))
                    (firstNpcs ??= new List<Npc>()).Add(npc);
            }
            if (firstNpcs == null)
                return;
            numberedScenes.RemoveWhere(scene => !scene.IsValid());
            foreach (object parent in firstNames.Keys.Where(IsGone).ToArray())
                firstNames.Remove(parent);
            foreach (var npc in firstNpcs)
            {
                numberedScenes.Add(npc.GameObject.scene);
                for (Transform at = npc.Transform; at != null; at = at.parent)
                {
                    if (ParentOf(at) is var parent && !firstNames.ContainsKey(parent))
                        firstNames[parent] = new SiblingNames(ChildrenOf(parent), null);
                }
            }
        }

        /// <summary>
        /// The game may have changed the hierarchy, so the next search that fails in the cache reads it
        /// again.
        /// </summary>
        public void MarkCacheStale() => cacheVersion++;

        public void ClearCache()
        {
            cachedChildren.Clear();
            owners = null;
        }

        /// <summary>Null for a prefab, which is in no scene.</summary>
        public string IdOf(GameObject target)
        {
            if (!target.scene.IsValid())
                return null;
            string path = "";
            for (Transform at = target.transform; at != null; at = at.parent)
            {
                string id = at.GetComponents<NpcEntity>().Select(each => each.SaveId).FirstOrDefault(IsSet);
                if (id != null)
                {
                    RequireUniqueId(id, at.gameObject);
                    return path == "" ? id : $"#{SiblingNames.Segment(id)}{path}";
                }
                Transform child = at;
                path = $"/{SearchChildren(ParentOf(at), children => children.SegmentOf(child))}{path}";
            }
            return Scenes().First(each => each.scene == target.scene).segment + path;
        }

        public GameObject Find(string id)
        {
            if (OwnerOf(id) is GameObject owner)
                return owner;
            string[] segments = id.Split('/');
            object at = segments[0].StartsWith("#", StringComparison.Ordinal)
                ? OwnerOf(Uri.UnescapeDataString(segments[0].Substring(1)))?.transform
                : Scenes()
                    .Where(each => each.segment == segments[0])
                    .Select(each => (object)each.scene)
                    .FirstOrDefault();
            foreach (string segment in segments.Skip(1))
            {
                if (at is object parent)
                    at = SearchChildren(parent, children => ChildOf(parent, children.Find(segment)));
            }
            return (at as Transform)?.gameObject;
        }

        static bool IsSet(string id) => !string.IsNullOrEmpty(id);

        static bool IsGone(object parent) =>
            parent is Scene scene ? !scene.IsValid() : (Transform)parent == null;

        static object ParentOf(Transform child) =>
            child.parent != null ? child.parent : (object)child.gameObject.scene;

        static Transform ChildOf(object parent, Transform child) =>
            child != null && ParentOf(child).Equals(parent) ? child : null;

        static IEnumerable<Transform> ChildrenOf(object parent) =>
            parent is Scene scene
                ? scene.GetRootGameObjects().Select(root => root.transform)
                : ((Transform)parent).Cast<Transform>();

        T SearchChildren<T>(object parent, Func<SiblingNames, T> search)
            where T : class
        {
            if (cachedChildren.TryGetValue(parent, out var known) && search(known.children) is var found)
            {
                if (found != null || known.cacheVersion == cacheVersion)
                    return found;
            }
            firstNames.TryGetValue(parent, out var first);
            var children = new SiblingNames(ChildrenOf(parent), first);
            cachedChildren[parent] = (children, cacheVersion);
            return search(children);
        }

        void RequireUniqueId(string id, GameObject target)
        {
            if (OwnerOf(id) == target)
                return;
            owners = null;
            OwnerOf(id);
        }

        GameObject OwnerOf(string id)
        {
            GameObject[] found = Owners(id);
            if (owners == null || (found.Length != 1 && ownersVersion != cacheVersion))
            {
                ownersVersion = cacheVersion;
                owners = Scenes()
                    .SelectMany(each => each.scene.GetRootGameObjects())
                    .SelectMany(root => root.GetComponentsInChildren<NpcEntity>(true))
                    .Where(entity => IsSet(entity.SaveId))
                    .ToLookup(entity => entity.SaveId);
                found = Owners(id);
            }
            if (found.Length > 1)
            {
                throw new InvalidOperationException(
                    $"\"{found[0].name}\" and \"{found[1].name}\" have the same save id, \"{id}\". Give each its own."
                );
            }
            return found.FirstOrDefault();
        }

        GameObject[] Owners(string id) =>
            (owners?[id] ?? Array.Empty<NpcEntity>())
                .Where(entity => entity != null && entity.SaveId == id)
                .Select(entity => entity.gameObject)
                .Distinct()
                .ToArray();

        IEnumerable<(string segment, Scene scene)> Scenes() =>
            Enumerable
                .Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Append(dontDestroyOnLoad)
                .Where(scene => scene.IsValid())
                .GroupBy(scene => scene.name)
                .SelectMany(same =>
                    same.Select((scene, number) => (SiblingNames.Segment(same.Key, number), scene))
                );
    }
}
