namespace UnityEngine
{
    public sealed partial class Camera : Behaviour
    {
        public static Camera main => GameObject.FindWithTag("MainCamera")?.GetComponent<Camera>();

        public bool orthographic { get; set; }
        public float orthographicSize { get; set; } = 5;
    }

    public class Material : Object
    {
        internal static readonly Material Default = new Material();

        public Material(Material source) => color = source.color;

        Material() { }

        public Color color { get; set; }
    }

    public class Renderer : Component
    {
        [field: SerializeField]
        public Material sharedMaterial { get; set; } = Material.Default;
    }

    public sealed class Texture2D : Object
    {
        public static Texture2D whiteTexture { get; } = new Texture2D();
        public int width => 4;
        public int height => 4;
    }

    public sealed class Sprite : Object
    {
        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit) =>
            new Sprite();
    }

    public sealed class SpriteRenderer : Renderer
    {
        [SerializeField]
        bool mirrored;

        public Sprite sprite { get; set; }
        public Color color { get; set; }
        public bool flipX
        {
            get => Native(mirrored);
            set => mirrored = Native(value);
        }
    }
}
