import { Random, Vector3 } from "puerfsm";
import { createWorld } from "puerfsm/testing";

// A random level with orcs and players who do not stand still, and the faults that a player would report in it.

const HALF = 14;
const WALL_THICKNESS = 0.4;

/** Metres from a point to a wall's centre line, on the ground plane. */
function distanceToWall({ from, to }, point) {
  const along = to.minus(from);
  const share = Math.min(Math.max(point.flat.subtract(from).dot(along) / along.sqrMagnitude, 0), 1);
  return Vector3.lerp(from, to, share).flatDistanceTo(point);
}

function crosses({ from, to }, a, b) {
  const turn = (p, q, r) => Math.sign((q.x - p.x) * (r.z - p.z) - (q.z - p.z) * (r.x - p.x));
  return turn(from, to, a) !== turn(from, to, b) && turn(a, b, from) !== turn(a, b, to);
}

function buildLevel(world, random) {
  const point = () => new Vector3(random.range(-HALF + 1, HALF - 1), 0, random.range(-HALF + 1, HALF - 1));
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x, z]) => new Vector3(x * HALF, 0, z * HALF));
  const walls = corners.map((from, i) => ({ from, to: corners[(i + 1) % 4] }));
  for (let i = random.int(4, 11); i > 0; i--) {
    const from = point();
    walls.push({ from, to: random.insideUnitCircle().normalize().scale(random.range(2, 9)).add(from) });
  }
  world.addFloor({ size: [2 * HALF + 20, 2 * HALF + 20] });
  for (const wall of walls) world.addWall({ ...wall, thickness: WALL_THICKNESS });
  const taken = [];
  for (let i = random.int(2, 8); i > 0; i--) {
    const position = point();
    world.addBox({ position, size: [1.2, random.pick([0.9, 1.3, 2.5]), 1.2], yaw: random.range(0, 90) });
    taken.push([position, 1.8]);
  }
  const freePoint = (near) => {
    for (let tries = 0; ; tries++) {
      const position = near && tries < 40 ? random.insideUnitCircle().scale(4).add(near) : point();
      const inside = Math.abs(position.x) < HALF - 1 && Math.abs(position.z) < HALF - 1;
      if (!inside || walls.some((wall) => distanceToWall(wall, position) < 1.1)) continue;
      if (taken.some(([other, gap]) => other.distanceTo(position) < gap)) continue;
      taken.push([position, 1.2]);
      return position;
    }
  };
  return { walls, freePoint };
}

/** Runs, strolls, stands, circles, and now and then leaves the game for a while. */
function addPlayer(world, random, position, seconds) {
  const player = world.addActor({ tag: "Player", body: "character", position });
  for (let time = 0; time < seconds; time += random.range(0.5, 3)) {
    const speed = random.pick([0, 0, 1.5, 3, 4.5, 6.5]);
    const velocity = random.insideUnitCircle().normalize().scale(speed);
    const vanishes = random.chance(0.05);
    world.at(time, () => {
      if (vanishes) player.disable();
      else {
        player.enable();
        player.velocity = velocity;
      }
    });
  }
}

function watchBlows(orc, walls, report) {
  orc.on("Attack", ({ target }) => {
    const { position, forward } = orc.script;
    if (walls.some((wall) => crosses(wall, position, target.position))) report("strikes through a wall");
    const offset = target.position.subtract(position).flatten();
    if (offset.magnitude > 0.3 && forward.angleTo(offset) > 75) report("strikes behind its back");
    if (offset.magnitude > 3.2) report("strikes from too far");
  });
}

function watchStates(orc, world, report) {
  const times = [];
  orc.onEnter(() => {
    // A player who leaves the game for a moment is a good reason to change state.
    if (orc.script.target?.active === false) times.length = 0;
    times.push(world.time);
    if (times.length >= 6 && world.time - times.at(-6) < 1.5)
      report(`flips: ${orc.entered.slice(-6).join(", ")}`);
  });
}

function watchMovement(orc, world, walls, report) {
  const anchor = orc.position;
  const last = orc.position;
  let [since, tryingFor] = [0, 0];
  orc.onStep = (dt) => {
    if (orc.states.length === 0) return;
    const { position } = orc;
    if (walls.some((wall) => crosses(wall, last, position))) report("walks through a wall");
    last.copy(position);
    const { status } = orc.script.nav;
    if (position.distanceTo(anchor) > 0.75 || orc.is("Attack")) [since, tryingFor] = [world.time, 0];
    if (since === world.time) anchor.copy(position);
    tryingFor = status === "moving" || status === "pending" ? tryingFor + dt : 0;
    // In a queue, an NPC waits up to three times as long.
    if (tryingFor > 6 && tryingFor > (orc.script.neighbors(5).length > 1 ? 14 : 6))
      report(`has tried to move for ${tryingFor.toFixed(0)} s, and gets nowhere`);
    // Only a chaser may wait, for a target that it cannot reach.
    if (orc.is("Chase")) since = world.time;
    if (world.time - since > 20) report("has stood in one place for 20 s");
  };
}

/** Plays one skirmish, and returns its faults and how many blows landed. */
export async function skirmish(type, seed, body, seconds = 30, onStep = undefined) {
  const random = new Random(seed);
  const world = await createWorld({ seed, navmesh: body === "agent" || random.chance(0.6) });
  const { walls, freePoint } = buildLevel(world, random);
  for (let i = random.int(2, 4); i > 0; i--) addPlayer(world, random, freePoint(), seconds);
  const camp = freePoint();
  const faults = new Map();
  const orcs = Array.from({ length: random.int(4, 11) }, () => {
    const orc = world.spawn(type, { body, position: freePoint(camp), yaw: random.range(0, 360) });
    const report = (fault) => {
      const key = orc.name + fault.slice(0, 5);
      if (!faults.has(key))
        faults.set(key, `At ${world.time} s, ${orc.name} at ${orc.position} in ${orc.states} ${fault}`);
    };
    watchBlows(orc, walls, report);
    watchStates(orc, world, report);
    watchMovement(orc, world, walls, report);
    return orc;
  });
  while (world.time < seconds) {
    world.step();
    onStep?.(world, orcs);
  }
  const blows = orcs.reduce((sum, orc) => sum + orc.emitted("Attack").length, 0);
  const gaveUp = world.timeline.filter(({ kind }) => kind === "stuck").length;
  world.dispose();
  return { faults: [...faults.values()], blows, gaveUp };
}
