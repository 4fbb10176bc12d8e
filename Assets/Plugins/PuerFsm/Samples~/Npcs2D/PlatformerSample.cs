using System.Collections;
using PuerFsm;
using UnityEngine;

/// <summary>
/// A goblin patrols its ledge, and jumps after the player until a gap is too wide. Its states are in platformer.ts.
/// Add this to an empty object, and press Play.
/// </summary>
public class PlatformerSample : SampleLevel2D
{
    const float Radius = 0.4f;

    protected override string[] Map { get; } =
        {
            ".....................4.......5..",
            "...................####.....####",
            "...............3................",
            "..............====..............",
            "..W........2....................",
            "######..############............",
            "######..############............",
        };

    protected override NpcBehaviour AddNpc()
    {
        AddPlayer(StandingAt('4'), Radius);
        GameObject goblin = AddCharacter("Goblin", StandingAt('W'), Radius, new Color(1, 0.25f, 0.2f));
        var body = goblin.AddComponent<Rigidbody2D>();
        (body.freezeRotation, body.interpolation) = (true, RigidbodyInterpolation2D.Interpolate);
        var npc = goblin.AddComponent<NpcBehaviour>();
        npc.NpcType = "Platformer";
        return npc;
    }

    protected override IEnumerator PlayStory()
    {
        yield return new WaitForSeconds(4);
        yield return Leap("32");
        // The player stands for one bite, and then runs.
        for (float health = Player.health; Player.health == health; )
            yield return null;
        yield return Leap("345");
        yield return new WaitForSeconds(5);
        Player.gameObject.SetActive(false);
    }

    IEnumerator Leap(string marks)
    {
        foreach (char mark in marks)
        {
            yield return Player.JumpTo(StandingAt(mark));
            yield return new WaitForSeconds(0.3f);
        }
    }

    Vector2 StandingAt(char mark) => At(mark) + Vector2.down * (0.5f - Radius);
}
