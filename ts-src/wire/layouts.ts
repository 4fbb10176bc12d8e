// The one source of the wire's records. `npm run generate` writes both languages' readers and writers from it.

/**
 * How a field is written. `int`, `bool`, `handle`, `name` and the enums are an int32; `float` is a float32,
 * `vector` three and `rotation` four; `text` and `value` are as `ValueKind` describes; `bytes` is a length,
 * then four bytes to a word.
 */
export type FieldKind =
  | "int"
  | "float"
  | "bool"
  | "handle"
  | "vector"
  | "rotation"
  | "name"
  | "text"
  | "bytes"
  | "value"
  | "Phase"
  | "Parts"
  | "Detail"
  | "PathStatus"
  | "LinkKind"
  | "Driver"
  | "AnimatorWrite"
  | "LogLevel";

/** A record's fields, in order. */
export type Layout = Readonly<Record<string, FieldKind>>;

/**
 * The records of one direction, by name. A code is from 1 to 255, and a new record takes any that is free.
 * The order of the records means nothing.
 */
export type RecordTable = Readonly<Record<string, readonly [code: number, fields: Layout]>>;

const pose = { position: "vector", rotation: "rotation", velocity: "vector" } as const;
const noise = {
  position: "vector",
  range: "float",
  loudness: "float",
  source: "handle",
  kind: "name",
} as const;
const cast = {
  origin: "vector",
  direction: "vector",
  range: "float",
  radius: "float",
  layers: "int",
} as const;

// Terms that the records below use:
// - An object's *sight points* are the center of a collider's bounds, then the points above and below that center at 40%
//   of the bounds' height. A host tests them in that order, and stops at the first that is in view.
// - A *character* is an NPC, or an object that is tagged Player, has a team, or has a CharacterController or a
//   NavMeshAgent.
//
// A host knows each NPC's space from its type's manifest. For an NPC in 2D:
// - Its sensors and queries use 2D physics, and a sphere is a circle. No z counts in a distance, and no command changes its z.
// - A rotation is a *facing*: its +Z is the way that the object faces, and its +Y is up, which in top-down is the world's -Z.
//   The z that a local offset or direction comes to in the world is dropped.
// - A ray that starts inside a collider does not hit that one. A circle that starts in touch with a wall is cast as a ray
//   instead, since a whole tilemap may be one collider.
// - Sight starts from the center of the NPC's body plus `origin`. `cosine` is of the angle in the XY plane, and `sine` does not apply.
// - A sight point is above or below the center along Y in side view. In top-down it is to the left or right, as the NPC sees it.
//
// In side view, *scenery* is the solid colliders that are no character's, on the layers that the NPC's layer collides
// with. A one-way platform counts only for a cast that goes down, starts clear of it, and meets a normal with y over 0.5.

/**
 * Host to script: the records of a frame, and of the answer to a query.
 * The script reads a whole frame before it runs anything, so a handle may come before the `Entity` that
 * describes it. It then despawns, and then starts or ticks each NPC in the order of the `Tick` records.
 */
export const inputs = {
  /** Alone in the first frame. */
  Hello: [1, { wire: "int", seed: "int" }],
  /**
   * First in a frame that repeats all standing state: an `Entity` and the `Value`s for every handle. Both
   * sides drop their watches and names, the host drops its sensors, and the reply repeats those still wanted.
   */
  Resync: [2, {}],
  /** First in every frame that ticks NPCs or has a `Noise`: the length of one tick of the phase. */
  Step: [3, { phase: "Phase", dt: "float" }],
  /** Sent with a handle's first use, and again when a later use finds that its tag has changed. */
  Entity: [4, { entity: "handle", name: "text", tag: "name" }],
  /** The object is destroyed, or has become another entity. Its handle is never used again. */
  Gone: [5, { entity: "handle" }],
  /** In every frame for each watched entity. Rotation and velocity count only at `Detail.Motion`. */
  Observed: [6, { entity: "handle", detail: "Detail", active: "bool", ...pose }],
  /** One of an entity's inputs, its `TEAM_INPUT` or its `REMOTE_INPUT`: all of them with its `Entity`, then each as it changes. */
  Value: [7, { entity: "handle", name: "name", value: "value" }],
  /** Before the NPC's first `Tick` or `Restore`. `params` is a record; a group's are "Group.name". */
  Spawn: [8, { npc: "handle", type: "name", parts: "Parts", params: "value" }],
  Param: [9, { npc: "handle", name: "name", value: "value" }],
  /** Handles the NPC's events and runs its exit hooks. Its handle is then gone, without a `Gone`. */
  Despawn: [10, { npc: "handle" }],
  /**
   * Another host runs the NPC from now on. The script drops it and its claims without running any hook, and replies with
   * `Exited` for its states. The entity stays, and a later frame may `Spawn` it again.
   */
  LoseAuthority: [41, { npc: "handle" }],
  /** Sent in the frame of the NPC's next `Tick`, or of its `Despawn`. */
  Event: [11, { npc: "handle", name: "name", payload: "value" }],
  /** Where an NPC is, in a frame that runs its hooks without ticking it. */
  Pose: [12, { npc: "handle", ...pose }],
  /** Also says that each sensor started in an earlier frame has been sampled: no result means nothing. */
  Tick: [13, { npc: "handle", dt: "float", ...pose }],
  /**
   * After each `Tick` while a `GoTo` stands. `end` is where the path really ends, and `remaining` the
   * distance to there along it, which may be infinite. Neither counts while it is pending. It is pending for as long
   * as the agent is on an off-mesh link, or a `Cross` stands.
   */
  Path: [14, { npc: "handle", goal: "int", status: "PathStatus", remaining: "float", end: "vector" }],
  /** Anywhere after the `Tick`, what a `Ray` hit. With sensor 0, the answer to a `Cast`. */
  Hit: [
    15,
    { npc: "handle", sensor: "int", entity: "handle", distance: "float", point: "vector", normal: "vector" },
  ],
  /** After the `Tick`, each object that a `Scan` found, in any order. With sensor 0, an answer. */
  Found: [16, { npc: "handle", sensor: "int", entity: "handle", position: "vector" }],
  /** A noise that the game made. `source` may be 0. */
  Noise: [17, noise],
  Answer: [18, { value: "value" }],
  /** Answers a query that went wrong. The script throws the message. */
  Failed: [19, { message: "text" }],
  /**
   * Asks for the save of one NPC, or with 0 of all, in a frame without `Step` that carries their queued events.
   * A portable save names entities by `Identify`, and wants a `Pose` for each NPC. Any other names them by
   * handle, and serves only to reload. The reply is `Saved` or `Refused`.
   */
  Save: [20, { npc: "handle", portable: "bool" }],
  /**
   * In a frame without `Step`; the reply is `Restored` or `Refused`. `npc` takes a save of one NPC, and 0 finds
   * each by its id. With `place`, bodies go back to where they were saved.
   * To load, first `Spawn` the NPCs that have yet to start, and send a `Pose` for each NPC.
   * To reload, send a new bundle `Hello`, and then a `Resync` frame that `Spawn`s every NPC that the old one
   * knew, halted ones too, with no `Pose`. If that is refused, go on with the old bundle, and `Resync` it.
   */
  Restore: [21, { npc: "handle", place: "bool", save: "text" }],
  /** Asks for the flight recording, in a frame without `Step`. A bundle without the recorder does not reply. */
  Record: [22, {}],
  /** A message from the studio, in any frame. Hosts pass these on unread, and a release bundle ignores them. */
  Studio: [23, { message: "text" }],
  /** Before a portable `Save`, for each NPC whose ticks are being skipped: the seconds since its last `Tick`. */
  Behind: [24, { npc: "handle", seconds: "float" }],
  /** Asks for `Lap`s in this frame. It changes nothing in the reply. */
  Profile: [25, {}],
  /**
   * After each `Tick` while an agent waits at an off-mesh link and no `Cross` stands. Reaching a link ends a `Rest`.
   * `start` and `end` are places for the NPC's pivot, in its direction of travel. `owner` is the link's object, or 0.
   * The host keeps the agent from crossing by itself. But if the game has turned that off, the game crosses links, and
   * this is never sent. A `GoTo` or `StopPath` that comes while an agent is on a link waits until it is off.
   */
  Link: [
    26,
    { npc: "handle", start: "vector", end: "vector", kind: "LinkKind", area: "int", owner: "handle" },
  ],
  /**
   * Once, after the first `Tick` that follows the answer to a `FindPath`. `corners` is a list of vectors from the start to
   * the end. It is empty if `status` is invalid, as it is when the pathfinder has thrown.
   */
  Corners: [40, { npc: "handle", request: "int", status: "PathStatus", corners: "value" }],
  /** Sets a field of a blackboard, before the frame runs any NPC's code. `key` is as for `npc.shared`. */
  SetShared: [28, { board: "name", key: "text", field: "name", value: "value" }],
  /**
   * Asks for a field of a blackboard; the reply is `Shared` or `Refused`. It comes first in its frame, which otherwise
   * holds only `SetShared`, `Entity` and `Value`. That frame is not counted, so what was observed before it still stands.
   */
  GetShared: [29, { board: "name", key: "text", field: "name" }],
  /** In an answer: one slot of a place, in world space. `index` counts the place's slots from 0. */
  Slot: [27, { place: "handle", index: "int", position: "vector", forward: "vector" }],
  /**
   * The game's answer to a `StartAction`: a `result`, or a `failure` that is not empty. Like an `Event`, it ends a
   * `Rest`, and it is sent in the frame of the NPC's next `Tick`, `Save` or `Despawn`.
   */
  ActionEnded: [32, { npc: "handle", call: "int", name: "name", failure: "text", result: "value" }],
  /**
   * Ends a `Wait`, and comes before all else of the NPC's, in the frame that has its next `Tick`, its `Despawn`, or a `Save`
   * or `Restore` that concerns it. `seconds` is a number: the exact sum of the ticks that it has waited through.
   */
  Waited: [50, { npc: "handle", seconds: "value" }],
  /**
   * Follows a `Waited` of over 0 seconds that had a `WaitOnPath`: the NPC and its path in the last of those ticks. If a
   * check has passed, the last fields are from the latest that did. `sinceCheck` is a number: the seconds since then.
   */
  Walked: [
    51,
    {
      npc: "handle",
      position: "vector",
      remaining: "float",
      end: "vector",
      hasPassed: "bool",
      checkedPosition: "vector",
      checkedRemaining: "float",
      sinceCheck: "value",
    },
  ],
  /**
   * Follows `Step` while the host has a time budget. With `hasMore`, not all NPCs that are due are in the frame, and
   * the script asks for `NextTicks`. One that is left out gets the ticks that it has missed in its next `dt`, after a
   * `Behind`. The script spreads a `Noise` only to the NPCs whose `Rest` it has not ended with `Wake`, and that have had no
   * `Tick` since. The host keeps it for all others in range, and wakes those that wait.
   */
  Budget: [52, { hasMore: "bool" }],
  /** With a budget, follows the `Tick` of an NPC for each `Noise` that the host has kept for it. */
  MissedNoise: [53, { npc: "handle", ...noise }],
  /** The answer to a `Sweep`. `velocity` is that of the collider's Rigidbody2D, or zero. */
  Surface: [63, { distance: "float", normal: "vector", velocity: "vector", oneWay: "bool" }],
  /**
   * The answer to `Measure`: the bounds of the body's solid colliders, whose center is `offset` from the pivot. A body
   * without any is 0.6 m wide and 0.9 m high, and stands on its pivot. `gravity` is in m/s² downward, with the body's scale.
   * `collidesWith` is the mask of the layers on which characters stop it: those that a dynamic body collides with, or else 0.
   */
  BodyBox: [
    64,
    { offset: "vector", halfWidth: "float", halfHeight: "float", gravity: "float", collidesWith: "int" },
  ],
} as const satisfies RecordTable;

/**
 * Script to host: the records of the reply to a frame.
 * Hosts apply these in order, and then deliver `Entered`, `Exited` and `Emit` to the game, in order.
 */
export const commands = {
  /** The reply to `Hello`. `types` is a list of `NpcManifest`. */
  Welcome: [1, { wire: "int", types: "value" }],
  /** `npc` may be 0. */
  Log: [2, { npc: "handle", level: "LogLevel", message: "text" }],
  /** The NPC has failed. The host stops its body, path and sensors, and sends it nothing but `Despawn`. */
  Halt: [3, { npc: "handle" }],
  Entered: [4, { npc: "handle", state: "name" }],
  Exited: [5, { npc: "handle", state: "name" }],
  Emit: [6, { npc: "handle", name: "name", payload: "value" }],
  /** Asks for an `Observed` in every later frame, until `Detail.None`. */
  Watch: [7, { entity: "handle", detail: "Detail" }],
  /** For this tick alone. Unless `flying`, it is along the ground, and vertical motion is left to gravity. */
  Move: [8, { npc: "handle", velocity: "vector", flying: "bool" }],
  /** An agent does not turn itself from now until a tick has no `Turn`. */
  Turn: [9, { npc: "handle", rotation: "rotation" }],
  /** A change of velocity, whatever the mass. A body without dynamics is pushed, and slows by 20 m/s². */
  Impulse: [10, { npc: "handle", velocity: "vector" }],
  Teleport: [11, { npc: "handle", position: "vector" }],
  /**
   * Follows the `Teleport` of a load, and gives the body the velocity that it was saved with: a dynamic body's or an
   * agent's own, a character's fall, and for every body what its next `Tick` reports.
   */
  Velocity: [30, { npc: "handle", velocity: "vector" }],
  /**
   * Takes an agent off the navmesh and puts its pivot here, whether or not it is on a link. This stands until
   * `EndCross` or `Teleport`, also over a `Resync`. Meanwhile the agent does not move itself, `Move` and `Impulse` do
   * nothing, and root motion or the game may move the Transform freely. If the NPC halts or despawns, the host lets it
   * finish the link, or else puts it on the navmesh.
   */
  Cross: [31, { npc: "handle", position: "vector" }],
  /** Puts the agent back on the navmesh here, beyond any link that it is on. A standing `GoTo` goes on. */
  EndCross: [32, { npc: "handle", position: "vector" }],
  /** Stands until the next one. No `Move`, `Turn` or `GoTo` comes while the script is not the driver. */
  Control: [12, { npc: "handle", driver: "Driver" }],
  /** Sets the agent's properties. A negative number puts back what the agent had at spawn. */
  Agent: [
    13,
    {
      npc: "handle",
      speed: "float",
      acceleration: "float",
      angularSpeed: "float",
      stoppingDistance: "float",
    },
  ],
  /**
   * Stands until the next one or `StopPath`; an agent off the mesh takes it up once it is on.
   * The same goal and position again, as after a `Resync`, leave the path as it is.
   */
  GoTo: [14, { npc: "handle", goal: "int", position: "vector" }],
  StopPath: [15, { npc: "handle" }],
  /**
   * Asks the NPC's pathfinder for a path, which comes as `Corners`. The next one, or `StopPath`, cancels it. But the same
   * one again, as after a `Resync`, changes nothing.
   */
  FindPath: [46, { npc: "handle", request: "int", from: "vector", to: "vector" }],
  /**
   * Starts or changes a ray sensor, or a sphere cast if it has a radius. Origin and direction turn with the
   * NPC, but do not scale. Like every sensor and query, it ignores triggers and the NPC's own colliders.
   */
  Ray: [16, { npc: "handle", sensor: "int", ...cast }],
  /**
   * Starts or changes a sensor that finds objects. An object is a collider's Rigidbody if it has one, else the collider
   * itself. A candidate has a collider on `layers` within `range` of `origin`, and one of `tags`, a list of text, unless
   * that is empty. With `teamsOnly`, it must also be an NPC or have a team.
   *
   * With a `rayBudget` of 0, every candidate is found. Otherwise the sensor is sight, and a candidate must be in view:
   * - The center of its collider's bounds lies where the cosine of its angle from forward, about the NPC's up axis, is
   *   at least `cosine`.
   * - At one of its first `points` sight points, the sine of the angle above or below the NPC's level is at most
   *   `sine`, and no collider on `blockers` is in the way, apart from those of the candidate and of its children.
   *
   * Sight first tests every object that a `Track` names. It then works through the other candidates, nearest first,
   * until it has cast `rayBudget` rays for each step in the `Tick`'s `dt`, counting five steps at most. A candidate
   * costs at least one, unless it is outside `cosine`. It goes on from there in the next tick, and lists the candidates
   * afresh at the start of the first tick that has none left. What is not tested in a tick is not found in it.
   */
  Scan: [
    17,
    {
      npc: "handle",
      sensor: "int",
      origin: "vector",
      range: "float",
      cosine: "float",
      layers: "int",
      blockers: "int",
      tags: "value",
      teamsOnly: "bool",
      sine: "float",
      points: "int",
      rayBudget: "int",
      loseRange: "float",
      closeRange: "float",
    },
  ],
  /**
   * Has a sight sensor test this object in every tick, if it is still a candidate. With `inSight`, the range for it is
   * `loseRange`. With `detected`, `sine` does not apply to it, and while the center of its bounds is within
   * `closeRange`, `cosine` does not apply either, and characters do not hide it. With neither, the tracking ends. It also ends when the object is gone, at `StopSensor` and at
   * a `Resync`, but not when the `Scan` changes.
   */
  Track: [29, { npc: "handle", sensor: "int", entity: "handle", inSight: "bool", detected: "bool" }],
  /**
   * Starts a sensor that sends the events TriggerEnter, TriggerExit and CollisionExit with `{ other }`, and
   * CollisionEnter with `{ other, point, normal, speed }`.
   */
  Contacts: [18, { npc: "handle", sensor: "int" }],
  StopSensor: [19, { npc: "handle", sensor: "int" }],
  /** Writes an Animator parameter. Animation events come back as the event Animation, with `{ name }`. */
  Animate: [20, { npc: "handle", write: "AnimatorWrite", name: "name", value: "float" }],
  CrossFade: [21, { npc: "handle", state: "name", seconds: "float", layer: "int" }],
  Saved: [22, { save: "text" }],
  /**
   * `npcs` lists entities, which tick again if they were halted; the commands that follow bring their standing
   * state and active states into line. `missing` lists the ids of saved NPCs that the scene does not have.
   */
  Restored: [23, { npcs: "value", missing: "value" }],
  /** A `Save`, `Restore` or `GetShared` has done nothing, for this reason. */
  Refused: [24, { message: "text" }],
  /** A whole recording file: the reply to `Record`, or unasked after a script error. */
  Recording: [25, { asked: "bool", file: "bytes" }],
  /** A message for the studio. */
  Studio: [26, { message: "text" }],
  /**
   * The host sends the NPC no `Tick` until `seconds` of its phase's time have passed, to the nearest tick, or
   * with a negative number ever; or until a `Wake`, an `Event`, a `Param` or a `Value` of its own. That tick's
   * `dt` is all the time since the last, or since a load. Contacts and animation events go on, and an agent
   * walks on. It comes before this tick's `Move` and `Turn`. With `coast`, that `Move` is repeated in each tick
   * that is skipped, and that `Turn` is spread evenly over them. While all NPCs of a phase rest, it needs a
   * frame only for a `Noise`.
   */
  Rest: [27, { npc: "handle", seconds: "float", coast: "bool" }],
  /** Ends a `Rest` or a `Wait`, if there is one, at the next tick of the NPC's phase. */
  Wake: [28, { npc: "handle" }],
  /** Puts the game clock back, in a load of all NPCs. `seconds` is a number, as the query `Clock` gave it. */
  SetClock: [33, { seconds: "value" }],
  /**
   * Has the game begin an action, in order with the `Emit`s, unless the same reply cancels it. Without a handler, the
   * host logs an error and answers with the failure "NoHandler". `call` numbers the NPC's calls, and replaces any
   * call of that number. A call stands over a `Resync`. The host cancels it when the NPC halts or is disabled.
   */
  StartAction: [38, { npc: "handle", call: "int", name: "name", argument: "value" }],
  /** Tells the game to stop, unless it has answered. No answer is sent from now on, not even one that was waiting. */
  CancelAction: [39, { npc: "handle", call: "int", name: "name" }],
  /** The reply to `GetShared`. */
  Shared: [34, { value: "value" }],
  /**
   * Follows the NPC's other commands. In each later tick of its phase, the host moves its body and samples its path and
   * sensors as usual, but sends no `Tick` until the first in which one of these is so:
   * - `seconds`, unless negative, will have passed by the end of that tick.
   * - It would end a `Rest`, as a `Wake`, an `Event` or a `Link` does.
   * - A `Ray` hits, or a `Scan` finds other objects than in the tick before.
   * - A `WaitOn` record that follows this one no longer holds.
   *
   * While any NPC of a phase waits, each of that phase's ticks has a frame.
   */
  Wait: [50, { npc: "handle", seconds: "float" }],
  /** Holds while the NPC has this very pose. */
  WaitOnPose: [56, { npc: "handle", position: "vector", rotation: "rotation" }],
  /**
   * Holds while the `Path` has the status and the end that it had, and its `remaining` is from `min` to `max`. A negative
   * `max` is no limit. If `checkEvery` is a number, the host adds each tick to `sinceCheck`. Whenever that reaches
   * `checkEvery`, `remaining` must have fallen by `gain`; or if it is not known, the NPC must be `gain` from `position`.
   * The next check then counts from this one. A negative `remaining` is not known, and nor is an infinite one.
   */
  WaitOnPath: [
    51,
    {
      npc: "handle",
      min: "float",
      max: "float",
      gain: "float",
      position: "vector",
      remaining: "float",
      checkEvery: "value",
      sinceCheck: "value",
    },
  ],
  /**
   * Holds while the NPC is from `min` to `max` metres from `entity`, which must exist, or with 0 from `point`. A negative
   * `max` is no limit. With `flat`, height does not count.
   */
  WaitOnDistance: [
    52,
    { npc: "handle", entity: "handle", point: "vector", flat: "bool", min: "float", max: "float" },
  ],
  /** Holds while `entity` is not gone, and an `Observed` would give this `active`, and with `isStill` this `position`. */
  WaitOnEntity: [
    53,
    { npc: "handle", entity: "handle", active: "bool", isStill: "bool", position: "vector" },
  ],
  /** Holds while the game clock's seconds are from `from` to `to`, which are numbers. */
  WaitOnClock: [54, { npc: "handle", from: "value", to: "value" }],
  /**
   * For tools. From now on, a frame has a `Pose` for each waiting NPC that has moved by more than `metres` since the last
   * that it had. A negative number ends that.
   */
  ReportPoses: [55, { metres: "float" }],
  /**
   * In side view, sets the body's vertical velocity. Physics moves a dynamic body. The host lets any other fall, unless
   * it flies, in each step in which the game is not the driver. For that it sweeps the `BodyBox` through scenery, 0.02 m
   * narrower on each side and without its lowest part. That `lift` is 0.05 m in the air or on its way up. On ground it is 0.1 m plus 1.2
   * times the step along x, and half the body's height at most.
   * 1. It goes along x, by its `Move` or else with the ground that it stands on, and stops 0.01 m short of a wall.
   * 2. Gravity changes its vertical velocity. If it then rises, a ceiling stops it 0.01 m short.
   * 3. Otherwise it lands on the first scenery under the swept box, down to where its feet would fall to. On ground it looks
   *    at least `lift` below its feet, and so follows a slope. If that would raise it by over 0.001 m, and a sweep up by
   *    0.01 m more than that meets a ceiling, it stays where it was before the step.
   *
   * A sweep that starts inside scenery does not stop a walk or a rise, and holds a fall where it is.
   */
  Launch: [66, { npc: "handle", speed: "float" }],
} as const satisfies RecordTable;

/**
 * Script to host, in the middle of a frame.
 * Any query may be answered with `Failed`, and with an `Entity` and `Value`s for each new handle.
 * A replay answers a query that its recording's wire lacked with nothing, so let nothing mean "carry on as before".
 */
export const queries = {
  /** Answered with `Observed` or `Gone`. */
  Observe: [1, { entity: "handle", detail: "Detail" }],
  /** In world space. Answered with one `Hit` or none. */
  Cast: [2, { npc: "handle", ...cast }],
  /** Answered with a `Found` for each object that has a collider in the sphere. */
  Overlap: [3, { npc: "handle", center: "vector", radius: "float", layers: "int" }],
  /** Answered with a `Found` for the nearest other active object with the tag, if there is one. */
  Nearest: [4, { npc: "handle", tag: "name", position: "vector" }],
  /** Answered with the nearest point within range of the navmesh, or of the NPC's pathfinder, or with nothing. */
  NavPoint: [5, { npc: "handle", position: "vector", range: "float" }],
  /**
   * Answered with the length of a complete path, or nothing. Each end may be 2 m off the navmesh. Answered with false if
   * the NPC has a pathfinder that cannot answer at once.
   */
  PathLength: [6, { npc: "handle", from: "vector", to: "vector" }],
  /** Answered with true or false. */
  Grounded: [7, { npc: "handle" }],
  /** Answered with the state's normalised time while it plays or fades in, or nothing. */
  AnimatorState: [8, { npc: "handle", state: "name", layer: "int" }],
  /** Answered with the layer's number, or nothing. */
  Layer: [9, { name: "name" }],
  /** Answered with whether the tag is defined. */
  Tag: [10, { name: "name" }],
  /** Answered with what the game's function returns. */
  Game: [11, { npc: "handle", name: "name", argument: "value" }],
  /** Answered with text that names the object also after its scene is loaded again, or nothing if it is gone. */
  Identify: [12, { entity: "handle" }],
  /** Answered with the entity that has this id, or nothing. */
  Resolve: [13, { id: "text" }],
  /** After a `Profile`: before each NPC's tick, and then twice with 0. It has no answer, and is not recorded. */
  Lap: [14, { npc: "handle" }],
  /**
   * Answered with true if colliders on `layers` hide every sight point of `target` from the center of the NPC's body,
   * else with nothing. Characters hide nothing, and nor do the target's own colliders and its children's. The center
   * of a body is that of its collider's bounds. Without a collider, it and the only sight point are 1 m above the pivot.
   */
  Hidden: [15, { npc: "handle", target: "handle", layers: "int" }],
  /**
   * Imagines the NPC's pivot moving straight to `point`, and casts the center of its body along. With `wide`, it casts
   * a sphere of 80% of the body's radius. Answered with the metres to the first collider on `layers`, or nothing.
   * Characters are no obstacles, and nor is `ignored`, which may be 0, or its children.
   */
  Obstacle: [16, { npc: "handle", point: "vector", ignored: "handle", wide: "bool", layers: "int" }],
  /** Answered with the metres from `point` down to a collider on `layers` that is no character, or beyond `range` nothing. */
  Ground: [17, { npc: "handle", point: "vector", range: "float", layers: "int" }],
  /**
   * The way over the navmesh from the NPC to a point, for a body that has no agent: it leaves out the area Jump. Each
   * end may be 2 m off the navmesh. Answered with the first corner that is over 0.3 m from the NPC on the ground plane,
   * or with true if that is the path's end or there is none, or with false if there is no complete path. Answered with
   * nothing if the NPC itself is not on a navmesh.
   */
  NextCorner: [18, { npc: "handle", to: "vector" }],
  /**
   * Answered with the least distance between `point` and the NPC's complete path to `to`, or nothing if there is none. If
   * the NPC has a pathfinder that cannot answer at once, the path is the straight line.
   */
  PathClearance: [19, { npc: "handle", to: "vector", point: "vector" }],
  /**
   * Answered with the radius of an object's body on the ground plane: its NavMeshAgent's, or else half the narrower side
   * of its collider's bounds, or else nothing.
   */
  Radius: [20, { entity: "handle" }],
  /**
   * Answered with a `Slot`, in any order, for each slot within `radius` of `center` whose place is enabled and of this
   * kind. If no such place has ever been enabled, then the first time that the kind is asked for, the answer is instead
   * an `Answer` with the list of the kinds that have been.
   */
  Places: [21, { npc: "handle", kind: "name", center: "vector", radius: "float" }],
  /** Answered with that `Slot`, or with nothing if the place is not enabled, is of another kind, or has no such slot. */
  PlaceSlot: [22, { npc: "handle", place: "handle", kind: "name", index: "int" }],
  /**
   * For an NPC with a pathfinder: answered with whether the straight line is walkable. It is tested every 0.25 m after its
   * start, or at 128 points if it is longer. A test passes if the nearest walkable point within 2 m, looked for at the height
   * of the last one, is within 0.1 m on the ground plane.
   */
  StraightWay: [37, { npc: "handle", from: "vector", to: "vector" }],
  /** Answered with the game clock's seconds since the midnight that began day 0. */
  Clock: [23, {}],
  /**
   * Answered with the metres from `from` to the first collider on `layers` on the line to `to`, or nothing. Characters are
   * no walls, and nor is `ignored`, which may be 0, or its children. Only an NPC in 2D gives a `radius`, which casts a circle.
   */
  WallBetween: [
    24,
    { npc: "handle", from: "vector", to: "vector", ignored: "handle", layers: "int", radius: "float" },
  ],
  /**
   * Answered with a `Pose`, and any `Path`, as of its phase's latest tick, for each NPC whose `Wait` has had no `Waited`
   * and that is within `radius` of `center`. A few more do no harm. A negative `radius` is no limit. Each NPC's
   * distance is measured in its own space.
   */
  WaitingNear: [50, { center: "vector", radius: "float" }],
  /**
   * Wakes a waiting NPC in the middle of a frame, in which `ticked` NPCs have begun their ticks. If its turn in this frame
   * has yet to come, the answer is all that the frame would have had for it, and then an `Answer` with the number of NPCs
   * that tick before it. Otherwise the answer is empty, and this is a `Wake`.
   */
  WakeNow: [51, { npc: "handle", ticked: "int" }],
  /** Answered with all that the frame would have had for some more of the NPCs that are due, or with nothing to end it. */
  NextTicks: [52, {}],
  /** After a `Profile`: why the NPC whose `Lap` has just ended is not waiting. It has no answer, and is not recorded. */
  AwakeBecause: [53, { reason: "text" }],
  /**
   * In side view, casts an upright box by `way`, or a ray if it has no size. Answered with the first `Surface` of scenery
   * on `layers`, or nothing. Unlike other casts, one that starts inside scenery meets it at distance 0.
   */
  Sweep: [
    63,
    {
      npc: "handle",
      center: "vector",
      halfWidth: "float",
      halfHeight: "float",
      way: "vector",
      layers: "int",
    },
  ],
  /** In 2D, answered with the NPC's `BodyBox`. */
  Measure: [64, { npc: "handle" }],
} as const satisfies RecordTable;
