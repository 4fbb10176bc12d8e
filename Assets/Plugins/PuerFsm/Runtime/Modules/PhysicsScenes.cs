using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace PuerFsm.Modules
{
    /// <summary>
    /// Finds the physics scene that an object is in. Most games have only the default one, and then that costs no
    /// engine call for each object.
    /// </summary>
    sealed class PhysicsScenes<T>
        where T : struct, IEquatable<T>
    {
        readonly List<Scene> loaded = new List<Scene>();

        /// <summary>The loaded scenes that have physics of their own.</summary>
        readonly List<(Scene scene, T physics)> separate = new List<(Scene, T)>();
        readonly Func<T> readShared;
        readonly Func<Scene, T> physicsOf;
        T shared;
        bool isChecked;

        public PhysicsScenes(Func<T> readShared, Func<Scene, T> physicsOf) =>
            (this.readShared, this.physicsOf) = (readShared, physicsOf);

        /// <summary>Call it whenever the game may have loaded or unloaded a scene.</summary>
        public void ClearCache() => isChecked = false;

        /// <param name="lastScene">Used if the object is destroyed.</param>
        public T Of(GameObject target, in Scene lastScene = default)
        {
            if (!isChecked && HaveScenesChanged())
                List();
            isChecked = true;
            if (separate.Count == 0)
                return shared;
            Scene home = target != null ? target.scene : lastScene;
            foreach (var (scene, physics) in separate)
            {
                if (scene == home)
                    return physics;
            }
            return shared;
        }

        bool HaveScenesChanged()
        {
            int count = SceneManager.sceneCount;
            bool isSame = count > 0 && count == loaded.Count;
            for (int i = 0; isSame && i < count; i++)
                isSame = SceneManager.GetSceneAt(i) == loaded[i];
            return !isSame;
        }

        void List()
        {
            shared = readShared();
            loaded.Clear();
            separate.Clear();
            for (int i = 0, count = SceneManager.sceneCount; i < count; i++)
            {
                Scene scene = SceneManager.GetSceneAt(i);
                if (!scene.isLoaded)
                    continue;
                loaded.Add(scene);
                if (physicsOf(scene) is var physics && !physics.Equals(shared))
                    separate.Add((scene, physics));
            }
        }
    }
}
