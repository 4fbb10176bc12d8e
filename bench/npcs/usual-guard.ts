// The classic guard in the usual PuerTS style. Every call into C# is slow, so it caches classes and objects,
// reads each struct once, and does its sums in script.

// biome-ignore lint/suspicious/noExplicitAny: PuerTS's declarations are generated inside Unity.
type Managed = any;
declare const CS: Managed;
declare const puer: Managed;

const SPEED = 10;
const TURN_RATE = 5;
const SIGHT_RANGE = 15;
const LOSE_DISTANCE = 30;
const ARRIVE_DISTANCE = 1;

const { Physics, Quaternion, Vector3 } = CS.UnityEngine;
const LAYERS = Physics.DefaultRaycastLayers;
const NO_TRIGGERS = CS.UnityEngine.QueryTriggerInteraction.Ignore;
const hit = puer.$ref();

class Guard {
  private chasing = false;
  private waypoint = 0;

  constructor(
    private readonly body: Managed,
    private readonly player: Managed,
    private readonly path: readonly Managed[],
  ) {}

  tick(dt: number): boolean {
    const { body } = this;
    const { position, rotation } = body;
    const { x, z } = position;
    const { y, w } = rotation;
    if (!this.chasing) this.chasing = this.seesPlayer(position, new Vector3(2 * y * w, 0, 1 - 2 * y * y));
    else this.chasing = Vector3.Distance(position, this.player.position) < LOSE_DISTANCE;

    let goal = (this.chasing ? this.player : this.path[this.waypoint]).position;
    let [dx, dz] = [goal.x - x, goal.z - z];
    if (!this.chasing && Math.sqrt(dx * dx + dz * dz) < ARRIVE_DISTANCE) {
      this.waypoint = (this.waypoint + 1) % this.path.length;
      goal = this.path[this.waypoint].position;
      [dx, dz] = [goal.x - x, goal.z - z];
    }
    const length = Math.sqrt(dx * dx + dz * dz);
    const scale = length > 1e-5 ? SPEED / length : 0;
    body.linearVelocity = new Vector3(dx * scale, body.linearVelocity.y, dz * scale);
    if (scale > 0) {
      const yaw = 2 * Math.atan2(y, w);
      const turn = Math.atan2(dx, dz) - yaw;
      const half = (yaw + Math.atan2(Math.sin(turn), Math.cos(turn)) * TURN_RATE * dt) / 2;
      body.MoveRotation(new Quaternion(0, Math.sin(half), 0, Math.cos(half)));
    }
    return this.chasing;
  }

  private seesPlayer(origin: Managed, forward: Managed): boolean {
    return (
      Physics.Raycast(origin, forward, hit, SIGHT_RANGE, LAYERS, NO_TRIGGERS) &&
      puer.$unref(hit).transform.CompareTag("Player")
    );
  }
}

const guards: Guard[] = [];

export function create(body: Managed, player: Managed, path: Managed): number {
  const waypoints = Array.from({ length: path.Length }, (_, i) => path.get_Item(i));
  return guards.push(new Guard(body, player, waypoints)) - 1;
}

export function tick(id: number, dt: number): boolean {
  return guards[id].tick(dt);
}
