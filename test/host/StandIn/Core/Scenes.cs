using System.Collections.Generic;
using UnityEngine.Events;
using UnityStandIn;

namespace UnityEngine.SceneManagement
{
    public readonly struct Scene : System.IEquatable<Scene>
    {
        internal static readonly Scene Persistent = new Scene("DontDestroyOnLoad", -1);
        static int opened;
        readonly int serial;

        internal readonly PhysicsScene physics;
        internal readonly PhysicsScene2D physics2D;

        Scene(string name, int serial, LocalPhysicsMode own = default)
        {
            (this.name, this.serial) = (name, serial);
            physics = new PhysicsScene(own.HasFlag(LocalPhysicsMode.Physics3D) ? serial : 0);
            physics2D = new PhysicsScene2D(own.HasFlag(LocalPhysicsMode.Physics2D) ? serial : 0);
        }

        public string name { get; }

        /// <summary>Empty for a scene that has no name, and so has never been saved.</summary>
        public string path => string.IsNullOrEmpty(name) ? "" : $"Assets/{name}.unity";

        public bool isLoaded => IsValid();

        public static bool operator ==(Scene lhs, Scene rhs) => lhs.Equals(rhs);

        public static bool operator !=(Scene lhs, Scene rhs) => !lhs.Equals(rhs);

        public bool IsValid() =>
            EngineCalls.Counted(
                this == Persistent || this == Lifetime.Scene || SceneManager.Added.Contains(this)
            );

        public GameObject[] GetRootGameObjects()
        {
            Scene scene = IsValid() ? this : throw new System.ArgumentException("The scene is not valid.");
            return Lifetime
                .Objects.FindAll(go => !go.destroyed && go.pose.above is null && go.Home == scene)
                .ToArray();
        }

        public bool Equals(Scene other) => serial == other.serial;

        public override bool Equals(object other) => other is Scene scene && Equals(scene);

        public override int GetHashCode() => serial;

        internal static Scene Open(string name, LocalPhysicsMode own = default) =>
            new Scene(name, ++opened, own);
    }

    [System.Flags]
    public enum LocalPhysicsMode
    {
        None = 0,
        Physics2D = 1,
        Physics3D = 2,
    }

    public struct CreateSceneParameters
    {
        public CreateSceneParameters(LocalPhysicsMode physicsMode) => localPhysicsMode = physicsMode;

        public LocalPhysicsMode localPhysicsMode { get; set; }
    }

    public enum LoadSceneMode
    {
        Single,
        Additive,
    }

    public static partial class SceneManager
    {
        /// <summary>The scenes that are loaded beside the active one.</summary>
        internal static readonly List<Scene> Added = new List<Scene>();

        public static event UnityAction<Scene, LoadSceneMode> sceneLoaded;
        public static event UnityAction<Scene> sceneUnloaded;

        public static Scene GetActiveScene() => EngineCalls.Counted(Lifetime.Scene);

        public static int sceneCount => EngineCalls.Counted(1 + Added.Count);

        public static Scene GetSceneAt(int index) =>
            index == 0 ? GetActiveScene() : EngineCalls.Counted(Added[index - 1]);

        /// <summary>Raises no sceneLoaded.</summary>
        public static Scene CreateScene(string sceneName, CreateSceneParameters parameters = default)
        {
            Added.Add(Scene.Open(sceneName, parameters.localPhysicsMode));
            return EngineCalls.Counted(Added[Added.Count - 1]);
        }

        /// <summary>The object's scripts are not told.</summary>
        public static void MoveGameObjectToScene(GameObject go, Scene scene)
        {
            if (go.transform.above is object)
                throw new System.ArgumentException("Only a root object can be moved to a scene.");
            (go.movedTo, go.persistent) = (scene, false);
            Collider.Reattach(go);
            Collider2D.Reattach(go);
        }

        internal static void Replace(string name)
        {
            Lifetime.Unload(alsoPersistent: false);
            sceneUnloaded?.Invoke(Lifetime.Scene);
            Lifetime.Scene = Scene.Open(name);
            sceneLoaded?.Invoke(Lifetime.Scene, LoadSceneMode.Single);
        }
    }
}
