// PlainGuard.cs, ported line by line to the usual PuerTS style. Unlike usual-guard.ts it leaves its maths to
// Unity, so each operator is a call into C#.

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
const { forward: FORWARD } = Vector3;
const LAYERS = Physics.DefaultRaycastLayers;
const NO_TRIGGERS = CS.UnityEngine.QueryTriggerInteraction.Ignore;
const hit = puer.$ref();

function flatOffset(from: Managed, to: Managed): Managed {
  const offset = Vector3.op_Subtraction(to.position, from);
  offset.y = 0;
  return offset;
}

class Guard {
  private chasing = false;
  private waypoint = 0;

  constructor(
    private readonly body: Managed,
    private readonly player: Managed,
    private readonly path: readonly Managed[],
  ) {}

  tick(dt: number): boolean {
    const { body, player } = this;
    const { position, rotation } = body;
    this.chasing = this.chasing
      ? Vector3.Distance(position, player.position) < LOSE_DISTANCE
      : this.seesPlayer(position, Quaternion.op_Multiply(rotation, FORWARD));

    const direction = (this.chasing ? flatOffset(position, player) : this.toWaypoint(position)).normalized;
    const velocity = Vector3.op_Multiply(direction, SPEED);
    velocity.y = body.linearVelocity.y;
    body.linearVelocity = velocity;
    if (direction.sqrMagnitude > 0) {
      const turned = Quaternion.Slerp(rotation, Quaternion.LookRotation(direction), TURN_RATE * dt);
      body.MoveRotation(Quaternion.Euler(0, turned.eulerAngles.y, 0));
    }
    return this.chasing;
  }

  private seesPlayer(origin: Managed, forward: Managed): boolean {
    return (
      Physics.Raycast(origin, forward, hit, SIGHT_RANGE, LAYERS, NO_TRIGGERS) &&
      puer.$unref(hit).transform.CompareTag("Player")
    );
  }

  private toWaypoint(position: Managed): Managed {
    const offset = flatOffset(position, this.path[this.waypoint]);
    if (offset.magnitude >= ARRIVE_DISTANCE) return offset;
    this.waypoint = (this.waypoint + 1) % this.path.length;
    return flatOffset(position, this.path[this.waypoint]);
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
