using System.Collections;
using System.Linq;
using PuerFsm;
using UnityEngine;

/// <summary>
/// A dungeon guard spots the player, chases it round the walls, and searches when it has gone. Its states are in
/// top-down.ts. Add this to an empty object, and press Play.
/// </summary>
public class TopDownSample : SampleLevel2D
{
    const float Radius = 0.3f;

    protected override string[] Map { get; } =
        {
            "###################",
            "#.......#.........#",
            "#.1...2.#..c....d.#",
            "#.......#....##...#",
            "#.......#....##...#",
            "#.4...3.#.......S.#",
            "#.......###.#######",
            "####.####.........#",
            "#...a......b..##..#",
            "#.P...........##..#",
            "###################",
        };

    protected override NpcBehaviour AddNpc()
    {
        AddPlayer(At('P'), Radius);
        GameObject guard = AddCharacter("Guard", At('1'), Radius, new Color(0.2f, 0.5f, 1));
        // Seen from above, a body has no gravity, and no floor to slow it after a push.
        var body = guard.AddComponent<Rigidbody2D>();
        (body.gravityScale, body.interpolation) = (0, RigidbodyInterpolation2D.Interpolate);
#if UNITY_6000_0_OR_NEWER
        body.linearDamping = 5;
#else
        body.drag = 5;
#endif
        // The body is free to rotate, so the guard turns about Z. With its rotation frozen, it would flip instead.
        var npc = guard.AddComponent<NpcBehaviour>();
        npc.NpcType = "DungeonGuard";
        npc.SetParam("Patrol.path", NpcValue.List("2341".Select(mark => (NpcValue)(Vector3)At(mark))));
        return npc;
    }

    protected override IEnumerator PlayStory()
    {
        yield return new WaitForSeconds(4);
        yield return Player.Walk(speed: 2, noiseRange: 0, At('a'));
        while (!Npc.IsIn("Chase"))
            yield return null;
        // The guard follows the footsteps while the walls hide the player, who leaves by the stairs.
        yield return Player.Walk(speed: 4, noiseRange: 14, At('b'), At('c'), At('d'), At('S'));
        Player.gameObject.SetActive(false);
    }
}
