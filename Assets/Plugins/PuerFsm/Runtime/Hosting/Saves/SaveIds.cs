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
        readonly Dictionary<object, Siblings> asFirstSeen = new Dictionary<object, Siblings>();
        readonly HashSet<Scene> met = new HashSet<Scene>();

        // Kept for a frame, so that saving NPCs one by one does not list their siblings each time.
        readonly Dictionary<object, (Siblings children, int round)> listed =
            new Dictionary<object, (Siblings, int)>();
        ILookup<string, NpcEntity> owners;
        int ownersRound;
        int round;

        public SaveIds(Scene dontDestroyOnLoad) => this.dontDestroyOnLoad = dontDestroyOnLoad;

        /// <summary>Numbers a scene's first NPCs now, so that one's death does not renumber its namesakes.</summary>
        public void Meet(List<Npc> newcomers)
        {
            List<Npc> firsts = null;
            foreach (var npc in newcomers)
            {
                if (!met.Contains(npc.GameObject.scene))
                    (firsts ??= new List<Npc>()).Add(npc);
            }
            if (firsts == null)
                return;
            met.RemoveWhere(scene => !scene.IsValid());
            foreach (object parent in asFirstSeen.Keys.Where(IsGone).ToArray())
                asFirstSeen.Remove(parent);
            foreach (var npc in firsts)
            {
                met.Add(npc.GameObject.scene);
                for (Transform at = npc.Transform; at != null; at = at.parent)
                {
                    if (ParentOf(at) is var parent && !asFirstSeen.ContainsKey(parent))
                        asFirstSeen[parent] = new Siblings(ChildrenOf(parent), null);
                }
            }
        }

        /// <summary>The game may have changed the hierarchy, so look again before giving up on anything.</summary>
        public void Doubt() => round++;

        public void Forget()
        {
            listed.Clear();
            owners = null;
        }

        /// <summary>Null for a prefab, which is in no scene.</summary>
        public string Of(GameObject target)
        {
            if (!target.scene.IsValid())
                return null;
            string path = "";
            for (Transform at = target.transform; at != null; at = at.parent)
            {
                string id = at.GetComponents<NpcEntity>().Select(each => each.SaveId).FirstOrDefault(Has);
                if (id != null)
                {
                    RequireSoleOwner(id, at.gameObject);
                    return path == "" ? id : $"#{Siblings.Step(id)}{path}";
                }
                Transform child = at;
                path = $"/{LookAmong(ParentOf(at), children => children.StepTo(child))}{path}";
            }
            return Scenes().First(each => each.scene == target.scene).step + path;
        }

        public GameObject Find(string id)
        {
            if (OwnerOf(id) is GameObject owner)
                return owner;
            string[] steps = id.Split('/');
            object at = steps[0].StartsWith("#", StringComparison.Ordinal)
                ? OwnerOf(Uri.UnescapeDataString(steps[0].Substring(1)))?.transform
                : Scenes()
                    .Where(each => each.step == steps[0])
                    .Select(each => (object)each.scene)
                    .FirstOrDefault();
            foreach (string step in steps.Skip(1))
            {
                if (at is object parent)
                    at = LookAmong(parent, children => ChildOf(parent, children.Find(step)));
            }
            return (at as Transform)?.gameObject;
        }

        static bool Has(string id) => !string.IsNullOrEmpty(id);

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

        T LookAmong<T>(object parent, Func<Siblings, T> look)
            where T : class
        {
            if (listed.TryGetValue(parent, out var known) && look(known.children) is var found)
            {
                if (found != null || known.round == round)
                    return found;
            }
            asFirstSeen.TryGetValue(parent, out var first);
            var children = new Siblings(ChildrenOf(parent), first);
            listed[parent] = (children, round);
            return look(children);
        }

        void RequireSoleOwner(string id, GameObject target)
        {
            if (OwnerOf(id) == target)
                return;
            owners = null;
            OwnerOf(id);
        }

        GameObject OwnerOf(string id)
        {
            GameObject[] found = Owners(id);
            if (owners == null || (found.Length != 1 && ownersRound != round))
            {
                ownersRound = round;
                owners = Scenes()
                    .SelectMany(each => each.scene.GetRootGameObjects())
                    .SelectMany(root => root.GetComponentsInChildren<NpcEntity>(true))
                    .Where(entity => Has(entity.SaveId))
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

        IEnumerable<(string step, Scene scene)> Scenes() =>
            Enumerable
                .Range(0, SceneManager.sceneCount)
                .Select(SceneManager.GetSceneAt)
                .Append(dontDestroyOnLoad)
                .Where(scene => scene.IsValid())
                .GroupBy(scene => scene.name)
                .SelectMany(same => same.Select((scene, number) => (Siblings.Step(same.Key, number), scene)));
    }
}
