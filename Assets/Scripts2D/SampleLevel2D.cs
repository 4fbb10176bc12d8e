using System;
using System.Collections;
using PuerFsm;
using UnityEngine;

/// <summary>Builds a level of squares from a text map, so that a sample needs no scene and no art.</summary>
public abstract class SampleLevel2D : MonoBehaviour
{
    static readonly Color WallColour = new Color(0.45f, 0.45f, 0.5f);

    Sprite square;

    /// <summary>The NPC, once the level is built.</summary>
    public NpcBehaviour Npc { get; private set; }

    /// <summary>It follows the story by itself, so that it needs no input system. After that you can drag it about.</summary>
    public SamplePlayer2D Player { get; private set; }

    /// <summary>Each cell is 1 m wide. # is solid, = is a one-way platform, and a letter or a digit marks a point.</summary>
    protected abstract string[] Map { get; }

    /// <summary>Adds the NPC's Rigidbody2D and settings.</summary>
    protected abstract NpcBehaviour AddNpc();

    protected abstract IEnumerator PlayStory();

    /// <summary>The middle of the cell that has this mark.</summary>
    public Vector2 At(char mark)
    {
        int row = Array.FindIndex(Map, each => each.IndexOf(mark) >= 0);
        return new Vector2(Map[row].IndexOf(mark), Map.Length - 1 - row);
    }

    /// <summary>A round body with a nose, so that its facing shows. Like most sprites, it faces right.</summary>
    protected GameObject AddCharacter(string name, Vector2 position, float radius, Color colour)
    {
        var character = new GameObject(name);
        character.transform.SetParent(transform);
        character.transform.position = position;
        character.AddComponent<CircleCollider2D>().radius = radius;
        AddSquare("Body", character.transform, position, Vector2.one * (2 * radius), colour);
        AddSquare(
            "Nose",
            character.transform,
            position + Vector2.right * radius,
            Vector2.one * (radius / 2),
            colour
        );
        return character;
    }

    protected void AddPlayer(Vector2 position, float radius)
    {
        GameObject player = AddCharacter("Player", position, radius, new Color(0.2f, 0.9f, 0.3f));
        player.tag = "Player";
        Player = player.AddComponent<SamplePlayer2D>();
    }

    void Start()
    {
        Texture2D white = Texture2D.whiteTexture;
        square = Sprite.Create(
            white,
            new Rect(0, 0, white.width, white.height),
            Vector2.one / 2,
            white.width
        );
        for (int row = 0; row < Map.Length; row++)
            AddSolids(Map[row], Map.Length - 1 - row);
        Npc = AddNpc();
        Npc.StateEntered += state => Debug.Log($"{Npc.name}: {state}", Npc);
        Npc.On("Attack", blow => Player.health -= blow["damage"].AsFloat());
        if (Camera.main != null)
            Frame(Camera.main);
        StartCoroutine(PlayStory());
    }

    void OnDestroy() => Destroy(square);

    // One collider for each run of cells, so that a walker has no seams to catch on.
    void AddSolids(string row, int y)
    {
        for (int from = 0, to; from < row.Length; from = to)
        {
            for (to = from; to < row.Length && row[to] == row[from]; )
                to++;
            if (row[from] != '#' && row[from] != '=')
                continue;
            bool isOneWay = row[from] == '=';
            var size = new Vector2(to - from, isOneWay ? 0.25f : 1);
            var centre = new Vector2((from + to - 1) / 2f, y + (1 - size.y) / 2);
            GameObject solid = AddSquare(isOneWay ? "Platform" : "Wall", transform, centre, size, WallColour);
            var box = solid.AddComponent<BoxCollider2D>();
            (box.size, box.usedByEffector) = (Vector2.one, isOneWay);
            if (isOneWay)
                solid.AddComponent<PlatformEffector2D>();
        }
    }

    GameObject AddSquare(string name, Transform parent, Vector2 centre, Vector2 size, Color colour)
    {
        var added = new GameObject(name);
        added.transform.SetParent(parent);
        (added.transform.position, added.transform.localScale) = (centre, new Vector3(size.x, size.y, 1));
        var sprite = added.AddComponent<SpriteRenderer>();
        (sprite.sprite, sprite.color) = (square, colour);
        return added;
    }

    // The whole map fits on a screen of 4:3 or wider.
    void Frame(Camera view)
    {
        (view.orthographic, view.orthographicSize) = (
            true,
            1 + Mathf.Max(Map.Length, 0.75f * Map[0].Length) / 2
        );
        view.transform.SetPositionAndRotation(
            new Vector3(Map[0].Length - 1, Map.Length - 1, -20) / 2,
            Quaternion.identity
        );
    }
}
