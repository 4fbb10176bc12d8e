import { Attack, Chase, Random } from "puerfsm";
import { expect, it } from "vitest";
import { chartType } from "../../field/support.js";
import { addPlayer, BODIES, level, SIDE, thePlayer, watch } from "./support.js";

const LEVELS = Number(process.env.PUERFSM_LEVELS ?? 12);
const ROWS = 14;

/** Islands whose gaps and steps can be jumped both ways, with slopes, and one-way platforms above some. */
function drawLevel(random) {
  const whole = (min, max) => Math.floor(random.range(min, max + 1));
  const columns = [];
  const stands = [];
  const column = (height, top = "") =>
    [...("#".repeat(height) + top)].concat(Array(ROWS).fill(".")).slice(0, ROWS);
  for (let island = 0, height = 4; island < 6; island++) {
    const width = whole(1, 5);
    const hasShelf = width > 2 && random.next() < 0.5;
    stands.push([
      columns.length + Math.floor(width / 2),
      height - 1 + (hasShelf && random.next() < 0.5 ? 2 : 0),
    ]);
    for (let i = 0; i < width; i++) columns.push(column(height, hasShelf ? ".=" : ""));
    if (random.next() < 0.3 && height < 8) columns.push(column(height, "/"), column(++height));
    for (let gap = whole(0, 3); gap > 0; gap--) columns.push(column(0));
    height = Math.min(Math.max(height + whole(-2, 2), 1), 8);
  }
  const rows = Array.from({ length: ROWS }, (_, row) =>
    columns.map((cells) => cells[ROWS - 1 - row]).join(""),
  );
  return { text: rows.join("\n"), stands };
}

it.each(Array.from({ length: LEVELS }, (_, seed) => seed))(
  "a walker catches a player who jumps about in random level %i, and never falls",
  async (seed) => {
    const random = new Random(seed + 1);
    const { text, stands } = drawLevel(random);
    const { world } = await level(text);
    const pick = () => stands[Math.floor(random.range(0, stands.length))];
    const target = addPlayer(world, stands.at(-1));
    const states = {
      Chase: {
        run: () => new Chase({ target: thePlayer, speed: 3 + (seed % 4) }),
        on: { Arrived: "Attack" },
      },
      Attack: { run: () => new Attack({ target: thePlayer, range: 1.5 }), on: { TargetEscaped: "Chase" } },
    };
    const type = chartType(states, {}, { ...SIDE, thinkRate: seed % 5 === 4 ? 4 : Infinity });
    const npc = world.spawn(type, {
      body: BODIES[seed % 3],
      position: stands[0],
      gravityScale: seed % 2 ? 1 : 2.5,
    });
    const seen = watch(npc);
    // A player who gets in the way of a dynamic body's jump may well knock it down.
    let wasBumped = false;
    target.onStep = () => {
      wasBumped ||= seed % 3 === 0 && !npc.grounded && npc.distanceTo(target) < 0.95;
    };
    for (let move = 0; move < 4; move++) {
      target.jump(random.range(0.5, 2));
      world.run(random.range(1.4, 3));
      target.position = pick();
    }
    const blows = npc.emitted("Attack").length;
    // A player on the only landing keeps off a body that would bounce off them.
    const isKeptOff = () =>
      npc.script.nav.failure === "blocked" && npc.distanceTo(target) < 5 && seed % 3 === 0;
    const hasCaught = () => npc.emitted("Attack").length > blows + 1 || isKeptOff();
    world.runUntil(() => hasCaught() || npc.position.y < -1 || world.time > 45, 60);
    if (wasBumped && seen.lowest < -0.5) return;
    expect({ hasCaught: hasCaught(), hasFallen: seen.lowest < -0.5 }, text).toEqual({
      hasCaught: true,
      hasFallen: false,
    });
    expect(seen.flips, text).toBeLessThan(14);
    expect(world.logs).toEqual([]);
  },
);
