// Generated from layouts.ts, where each record is described. Run `npm run generate` after a change there.
import type { QuaternionLike } from "../math/quaternion.js";
import type { Vector3Like } from "../math/vector3.js";
import type * as codes from "./codes.js";
import { LENGTH_SHIFT } from "./codes.js";
import type { WireReader } from "./reader.js";
import { checkFloat, type WireWriter } from "./writer.js";

export enum Input {
  Hello = 1,
  Resync = 2,
  Step = 3,
  Entity = 4,
  Gone = 5,
  Observed = 6,
  Value = 7,
  Spawn = 8,
  Param = 9,
  Despawn = 10,
  LoseAuthority = 41,
  Event = 11,
  Pose = 12,
  Tick = 13,
  Path = 14,
  Hit = 15,
  Found = 16,
  Noise = 17,
  Answer = 18,
  Failed = 19,
  Save = 20,
  Restore = 21,
  Record = 22,
  Studio = 23,
  Behind = 24,
  Profile = 25,
  Link = 26,
  Corners = 40,
  SetShared = 28,
  GetShared = 29,
  Slot = 27,
  ActionEnded = 32,
  Waited = 50,
  Walked = 51,
  Budget = 52,
  MissedNoise = 53,
  Surface = 63,
  BodyBox = 64,
}

export enum Command {
  Welcome = 1,
  Log = 2,
  Halt = 3,
  Entered = 4,
  Exited = 5,
  Emit = 6,
  Watch = 7,
  Move = 8,
  Turn = 9,
  Impulse = 10,
  Teleport = 11,
  Velocity = 30,
  Cross = 31,
  EndCross = 32,
  Control = 12,
  Agent = 13,
  GoTo = 14,
  StopPath = 15,
  FindPath = 46,
  Ray = 16,
  Scan = 17,
  Track = 29,
  Contacts = 18,
  StopSensor = 19,
  Animate = 20,
  CrossFade = 21,
  Saved = 22,
  Restored = 23,
  Refused = 24,
  Recording = 25,
  Studio = 26,
  Rest = 27,
  Wake = 28,
  SetClock = 33,
  StartAction = 38,
  CancelAction = 39,
  Shared = 34,
  Wait = 50,
  WaitOnPose = 56,
  WaitOnPath = 51,
  WaitOnDistance = 52,
  WaitOnEntity = 53,
  WaitOnClock = 54,
  ReportPoses = 55,
  Launch = 66,
}

export enum Query {
  Observe = 1,
  Cast = 2,
  Overlap = 3,
  Nearest = 4,
  NavPoint = 5,
  PathLength = 6,
  Grounded = 7,
  AnimatorState = 8,
  Layer = 9,
  Tag = 10,
  Game = 11,
  Identify = 12,
  Resolve = 13,
  Lap = 14,
  Hidden = 15,
  Obstacle = 16,
  Ground = 17,
  NextCorner = 18,
  PathClearance = 19,
  Radius = 20,
  Places = 21,
  PlaceSlot = 22,
  StraightWay = 37,
  Clock = 23,
  WallBetween = 24,
  WaitingNear = 50,
  WakeNow = 51,
  NextTicks = 52,
  AwakeBecause = 53,
  Sweep = 63,
  Measure = 64,
}

// For records that cross on every tick: the word at which each field starts, and the number of words.

export enum HelloField {
  wire = 0,
  seed = 1,
  SIZE = 2,
}

export enum StepField {
  phase = 0,
  dt = 1,
  SIZE = 2,
}

export enum ObservedField {
  entity = 0,
  detail = 1,
  active = 2,
  position = 3,
  rotation = 6,
  velocity = 10,
  SIZE = 13,
}

export enum PoseField {
  npc = 0,
  position = 1,
  rotation = 4,
  velocity = 8,
  SIZE = 11,
}

export enum TickField {
  npc = 0,
  dt = 1,
  position = 2,
  rotation = 5,
  velocity = 9,
  SIZE = 12,
}

export enum PathField {
  npc = 0,
  goal = 1,
  status = 2,
  remaining = 3,
  end = 4,
  SIZE = 7,
}

export enum HitField {
  npc = 0,
  sensor = 1,
  entity = 2,
  distance = 3,
  point = 4,
  normal = 7,
  SIZE = 10,
}

export enum FoundField {
  npc = 0,
  sensor = 1,
  entity = 2,
  position = 3,
  SIZE = 6,
}

export enum SaveField {
  npc = 0,
  portable = 1,
  SIZE = 2,
}

export enum BehindField {
  npc = 0,
  seconds = 1,
  SIZE = 2,
}

export enum LinkField {
  npc = 0,
  start = 1,
  end = 4,
  kind = 7,
  area = 8,
  owner = 9,
  SIZE = 10,
}

export enum SlotField {
  place = 0,
  index = 1,
  position = 2,
  forward = 5,
  SIZE = 8,
}

export enum SurfaceField {
  distance = 0,
  normal = 1,
  velocity = 4,
  oneWay = 7,
  SIZE = 8,
}

export enum BodyBoxField {
  offset = 0,
  halfWidth = 3,
  halfHeight = 4,
  gravity = 5,
  collidesWith = 6,
  SIZE = 7,
}

export enum WatchField {
  entity = 0,
  detail = 1,
  SIZE = 2,
}

export enum MoveField {
  npc = 0,
  velocity = 1,
  flying = 4,
  SIZE = 5,
}

export enum TurnField {
  npc = 0,
  rotation = 1,
  SIZE = 5,
}

export enum ImpulseField {
  npc = 0,
  velocity = 1,
  SIZE = 4,
}

export enum TeleportField {
  npc = 0,
  position = 1,
  SIZE = 4,
}

export enum VelocityField {
  npc = 0,
  velocity = 1,
  SIZE = 4,
}

export enum CrossField {
  npc = 0,
  position = 1,
  SIZE = 4,
}

export enum EndCrossField {
  npc = 0,
  position = 1,
  SIZE = 4,
}

export enum ControlField {
  npc = 0,
  driver = 1,
  SIZE = 2,
}

export enum AgentField {
  npc = 0,
  speed = 1,
  acceleration = 2,
  angularSpeed = 3,
  stoppingDistance = 4,
  SIZE = 5,
}

export enum GoToField {
  npc = 0,
  goal = 1,
  position = 2,
  SIZE = 5,
}

export enum FindPathField {
  npc = 0,
  request = 1,
  from = 2,
  to = 5,
  SIZE = 8,
}

export enum RayField {
  npc = 0,
  sensor = 1,
  origin = 2,
  direction = 5,
  range = 8,
  radius = 9,
  layers = 10,
  SIZE = 11,
}

export enum TrackField {
  npc = 0,
  sensor = 1,
  entity = 2,
  inSight = 3,
  detected = 4,
  SIZE = 5,
}

export enum ContactsField {
  npc = 0,
  sensor = 1,
  SIZE = 2,
}

export enum StopSensorField {
  npc = 0,
  sensor = 1,
  SIZE = 2,
}

export enum RestField {
  npc = 0,
  seconds = 1,
  coast = 2,
  SIZE = 3,
}

export enum WaitField {
  npc = 0,
  seconds = 1,
  SIZE = 2,
}

export enum WaitOnPoseField {
  npc = 0,
  position = 1,
  rotation = 4,
  SIZE = 8,
}

export enum WaitOnDistanceField {
  npc = 0,
  entity = 1,
  point = 2,
  flat = 5,
  min = 6,
  max = 7,
  SIZE = 8,
}

export enum WaitOnEntityField {
  npc = 0,
  entity = 1,
  active = 2,
  isStill = 3,
  position = 4,
  SIZE = 7,
}

export enum LaunchField {
  npc = 0,
  speed = 1,
  SIZE = 2,
}

export function readHello(reader: WireReader) {
  return {
    wire: reader.int(),
    seed: reader.int(),
  };
}

export function readStep(reader: WireReader) {
  return {
    phase: reader.int() as codes.Phase,
    dt: reader.float(),
  };
}

export function readEntity(reader: WireReader) {
  return {
    entity: reader.int(),
    name: reader.text(),
    tag: reader.name(),
  };
}

export function readGone(reader: WireReader) {
  return {
    entity: reader.int(),
  };
}

export function readObserved(reader: WireReader) {
  return {
    entity: reader.int(),
    detail: reader.int() as codes.Detail,
    active: reader.int() !== 0,
    position: reader.vector(),
    rotation: reader.rotation(),
    velocity: reader.vector(),
  };
}

export function readValue(reader: WireReader) {
  return {
    entity: reader.int(),
    name: reader.name(),
    value: reader.value(),
  };
}

export function readSpawn(reader: WireReader) {
  return {
    npc: reader.int(),
    type: reader.name(),
    parts: reader.int() as codes.Parts,
    params: reader.value(),
  };
}

export function readParam(reader: WireReader) {
  return {
    npc: reader.int(),
    name: reader.name(),
    value: reader.value(),
  };
}

export function readDespawn(reader: WireReader) {
  return {
    npc: reader.int(),
  };
}

export function readLoseAuthority(reader: WireReader) {
  return {
    npc: reader.int(),
  };
}

export function readEvent(reader: WireReader) {
  return {
    npc: reader.int(),
    name: reader.name(),
    payload: reader.value(),
  };
}

export function readPose(reader: WireReader) {
  return {
    npc: reader.int(),
    position: reader.vector(),
    rotation: reader.rotation(),
    velocity: reader.vector(),
  };
}

export function readTick(reader: WireReader) {
  return {
    npc: reader.int(),
    dt: reader.float(),
    position: reader.vector(),
    rotation: reader.rotation(),
    velocity: reader.vector(),
  };
}

export function readPath(reader: WireReader) {
  return {
    npc: reader.int(),
    goal: reader.int(),
    status: reader.int() as codes.PathStatus,
    remaining: reader.float(),
    end: reader.vector(),
  };
}

export function readHit(reader: WireReader) {
  return {
    npc: reader.int(),
    sensor: reader.int(),
    entity: reader.int(),
    distance: reader.float(),
    point: reader.vector(),
    normal: reader.vector(),
  };
}

export function readFound(reader: WireReader) {
  return {
    npc: reader.int(),
    sensor: reader.int(),
    entity: reader.int(),
    position: reader.vector(),
  };
}

export function readNoise(reader: WireReader) {
  return {
    position: reader.vector(),
    range: reader.float(),
    loudness: reader.float(),
    source: reader.int(),
    kind: reader.name(),
  };
}

export function readAnswer(reader: WireReader) {
  return {
    value: reader.value(),
  };
}

export function readFailed(reader: WireReader) {
  return {
    message: reader.text(),
  };
}

export function readSave(reader: WireReader) {
  return {
    npc: reader.int(),
    portable: reader.int() !== 0,
  };
}

export function readRestore(reader: WireReader) {
  return {
    npc: reader.int(),
    place: reader.int() !== 0,
    save: reader.text(),
  };
}

export function readStudio(reader: WireReader) {
  return {
    message: reader.text(),
  };
}

export function readBehind(reader: WireReader) {
  return {
    npc: reader.int(),
    seconds: reader.float(),
  };
}

export function readLink(reader: WireReader) {
  return {
    npc: reader.int(),
    start: reader.vector(),
    end: reader.vector(),
    kind: reader.int() as codes.LinkKind,
    area: reader.int(),
    owner: reader.int(),
  };
}

export function readCorners(reader: WireReader) {
  return {
    npc: reader.int(),
    request: reader.int(),
    status: reader.int() as codes.PathStatus,
    corners: reader.value(),
  };
}

export function readSetShared(reader: WireReader) {
  return {
    board: reader.name(),
    key: reader.text(),
    field: reader.name(),
    value: reader.value(),
  };
}

export function readGetShared(reader: WireReader) {
  return {
    board: reader.name(),
    key: reader.text(),
    field: reader.name(),
  };
}

export function readSlot(reader: WireReader) {
  return {
    place: reader.int(),
    index: reader.int(),
    position: reader.vector(),
    forward: reader.vector(),
  };
}

export function readActionEnded(reader: WireReader) {
  return {
    npc: reader.int(),
    call: reader.int(),
    name: reader.name(),
    failure: reader.text(),
    result: reader.value(),
  };
}

export function readWaited(reader: WireReader) {
  return {
    npc: reader.int(),
    seconds: reader.value(),
  };
}

export function readWalked(reader: WireReader) {
  return {
    npc: reader.int(),
    position: reader.vector(),
    remaining: reader.float(),
    end: reader.vector(),
    hasPassed: reader.int() !== 0,
    checkedPosition: reader.vector(),
    checkedRemaining: reader.float(),
    sinceCheck: reader.value(),
  };
}

export function readBudget(reader: WireReader) {
  return {
    hasMore: reader.int() !== 0,
  };
}

export function readMissedNoise(reader: WireReader) {
  return {
    npc: reader.int(),
    position: reader.vector(),
    range: reader.float(),
    loudness: reader.float(),
    source: reader.int(),
    kind: reader.name(),
  };
}

export function readSurface(reader: WireReader) {
  return {
    distance: reader.float(),
    normal: reader.vector(),
    velocity: reader.vector(),
    oneWay: reader.int() !== 0,
  };
}

export function readBodyBox(reader: WireReader) {
  return {
    offset: reader.vector(),
    halfWidth: reader.float(),
    halfHeight: reader.float(),
    gravity: reader.float(),
    collidesWith: reader.int(),
  };
}

export function writeWelcome(out: WireWriter, wire: number, types: unknown): void {
  out.begin(Command.Welcome).int(wire).value(types).end();
}

export function writeLog(out: WireWriter, npc: number, level: codes.LogLevel, message: string): void {
  out.begin(Command.Log).int(npc).int(level).text(message).end();
}

export function writeHalt(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Command.Halt | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}

export function writeEntered(out: WireWriter, npc: number, state: string): void {
  out.handleAndName(Command.Entered, npc, state);
}

export function writeExited(out: WireWriter, npc: number, state: string): void {
  out.handleAndName(Command.Exited, npc, state);
}

export function writeEmit(out: WireWriter, npc: number, name: string, payload: unknown): void {
  out.begin(Command.Emit).int(npc).name(name).value(payload).end();
}

export function writeWatch(out: WireWriter, entity: number, detail: codes.Detail): void {
  const at = out.reserve(3);
  out.ints[at] = Command.Watch | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = entity;
  out.ints[at + 2] = detail;
}

export function writeMove(out: WireWriter, npc: number, velocity: Vector3Like, flying: boolean): void {
  out.begin(Command.Move).int(npc).vector(velocity).int(flying ? 1 : 0).end();
}

export function writeTurn(out: WireWriter, npc: number, rotation: QuaternionLike): void {
  out.begin(Command.Turn).int(npc).rotation(rotation).end();
}

export function writeImpulse(out: WireWriter, npc: number, velocity: Vector3Like): void {
  out.begin(Command.Impulse).int(npc).vector(velocity).end();
}

export function writeTeleport(out: WireWriter, npc: number, position: Vector3Like): void {
  out.begin(Command.Teleport).int(npc).vector(position).end();
}

export function writeVelocity(out: WireWriter, npc: number, velocity: Vector3Like): void {
  out.begin(Command.Velocity).int(npc).vector(velocity).end();
}

export function writeCross(out: WireWriter, npc: number, position: Vector3Like): void {
  out.begin(Command.Cross).int(npc).vector(position).end();
}

export function writeEndCross(out: WireWriter, npc: number, position: Vector3Like): void {
  out.begin(Command.EndCross).int(npc).vector(position).end();
}

export function writeControl(out: WireWriter, npc: number, driver: codes.Driver): void {
  const at = out.reserve(3);
  out.ints[at] = Command.Control | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = driver;
}

export function writeAgent(out: WireWriter, npc: number, speed: number, acceleration: number, angularSpeed: number, stoppingDistance: number): void {
  checkFloat(speed);
  checkFloat(acceleration);
  checkFloat(angularSpeed);
  checkFloat(stoppingDistance);
  const at = out.reserve(6);
  out.ints[at] = Command.Agent | (6 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.floats[at + 2] = speed;
  out.floats[at + 3] = acceleration;
  out.floats[at + 4] = angularSpeed;
  out.floats[at + 5] = stoppingDistance;
}

export function writeGoTo(out: WireWriter, npc: number, goal: number, position: Vector3Like): void {
  out.begin(Command.GoTo).int(npc).int(goal).vector(position).end();
}

export function writeStopPath(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Command.StopPath | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}

export function writeFindPath(out: WireWriter, npc: number, request: number, from: Vector3Like, to: Vector3Like): void {
  out.begin(Command.FindPath).int(npc).int(request).vector(from).vector(to).end();
}

export function writeRay(out: WireWriter, npc: number, sensor: number, origin: Vector3Like, direction: Vector3Like, range: number, radius: number, layers: number): void {
  out.begin(Command.Ray).int(npc).int(sensor).vector(origin).vector(direction).float(range).float(radius).int(layers).end();
}

export function writeScan(out: WireWriter, npc: number, sensor: number, origin: Vector3Like, range: number, cosine: number, layers: number, blockers: number, tags: unknown, teamsOnly: boolean, sine: number, points: number, rayBudget: number, loseRange: number, closeRange: number): void {
  out.begin(Command.Scan).int(npc).int(sensor).vector(origin).float(range).float(cosine).int(layers).int(blockers).value(tags).int(teamsOnly ? 1 : 0).float(sine).int(points).int(rayBudget).float(loseRange).float(closeRange).end();
}

export function writeTrack(out: WireWriter, npc: number, sensor: number, entity: number, inSight: boolean, detected: boolean): void {
  const at = out.reserve(6);
  out.ints[at] = Command.Track | (6 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = sensor;
  out.ints[at + 3] = entity;
  out.ints[at + 4] = inSight ? 1 : 0;
  out.ints[at + 5] = detected ? 1 : 0;
}

export function writeContacts(out: WireWriter, npc: number, sensor: number): void {
  const at = out.reserve(3);
  out.ints[at] = Command.Contacts | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = sensor;
}

export function writeStopSensor(out: WireWriter, npc: number, sensor: number): void {
  const at = out.reserve(3);
  out.ints[at] = Command.StopSensor | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = sensor;
}

export function writeAnimate(out: WireWriter, npc: number, write: codes.AnimatorWrite, name: string, value: number): void {
  out.begin(Command.Animate).int(npc).int(write).name(name).float(value).end();
}

export function writeCrossFade(out: WireWriter, npc: number, state: string, seconds: number, layer: number): void {
  out.begin(Command.CrossFade).int(npc).name(state).float(seconds).int(layer).end();
}

export function writeSaved(out: WireWriter, save: string): void {
  out.begin(Command.Saved).text(save).end();
}

export function writeRestored(out: WireWriter, npcs: unknown, missing: unknown): void {
  out.begin(Command.Restored).value(npcs).value(missing).end();
}

export function writeRefused(out: WireWriter, message: string): void {
  out.begin(Command.Refused).text(message).end();
}

export function writeRecording(out: WireWriter, asked: boolean, file: Uint8Array): void {
  out.begin(Command.Recording).int(asked ? 1 : 0).bytes(file).end();
}

export function writeStudio(out: WireWriter, message: string): void {
  out.begin(Command.Studio).text(message).end();
}

export function writeRest(out: WireWriter, npc: number, seconds: number, coast: boolean): void {
  checkFloat(seconds);
  const at = out.reserve(4);
  out.ints[at] = Command.Rest | (4 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.floats[at + 2] = seconds;
  out.ints[at + 3] = coast ? 1 : 0;
}

export function writeWake(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Command.Wake | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}

export function writeSetClock(out: WireWriter, seconds: unknown): void {
  out.begin(Command.SetClock).value(seconds).end();
}

export function writeStartAction(out: WireWriter, npc: number, call: number, name: string, argument: unknown): void {
  out.begin(Command.StartAction).int(npc).int(call).name(name).value(argument).end();
}

export function writeCancelAction(out: WireWriter, npc: number, call: number, name: string): void {
  out.begin(Command.CancelAction).int(npc).int(call).name(name).end();
}

export function writeShared(out: WireWriter, value: unknown): void {
  out.begin(Command.Shared).value(value).end();
}

export function writeWait(out: WireWriter, npc: number, seconds: number): void {
  checkFloat(seconds);
  const at = out.reserve(3);
  out.ints[at] = Command.Wait | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.floats[at + 2] = seconds;
}

export function writeWaitOnPose(out: WireWriter, npc: number, position: Vector3Like, rotation: QuaternionLike): void {
  out.begin(Command.WaitOnPose).int(npc).vector(position).rotation(rotation).end();
}

export function writeWaitOnPath(out: WireWriter, npc: number, min: number, max: number, gain: number, position: Vector3Like, remaining: number, checkEvery: unknown, sinceCheck: unknown): void {
  out.begin(Command.WaitOnPath).int(npc).float(min).float(max).float(gain).vector(position).float(remaining).value(checkEvery).value(sinceCheck).end();
}

export function writeWaitOnDistance(out: WireWriter, npc: number, entity: number, point: Vector3Like, flat: boolean, min: number, max: number): void {
  out.begin(Command.WaitOnDistance).int(npc).int(entity).vector(point).int(flat ? 1 : 0).float(min).float(max).end();
}

export function writeWaitOnEntity(out: WireWriter, npc: number, entity: number, active: boolean, isStill: boolean, position: Vector3Like): void {
  out.begin(Command.WaitOnEntity).int(npc).int(entity).int(active ? 1 : 0).int(isStill ? 1 : 0).vector(position).end();
}

export function writeWaitOnClock(out: WireWriter, npc: number, from: unknown, to: unknown): void {
  out.begin(Command.WaitOnClock).int(npc).value(from).value(to).end();
}

export function writeReportPoses(out: WireWriter, metres: number): void {
  checkFloat(metres);
  const at = out.reserve(2);
  out.ints[at] = Command.ReportPoses | (2 << LENGTH_SHIFT);
  out.floats[at + 1] = metres;
}

export function writeLaunch(out: WireWriter, npc: number, speed: number): void {
  checkFloat(speed);
  const at = out.reserve(3);
  out.ints[at] = Command.Launch | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.floats[at + 2] = speed;
}

export function writeObserveQuery(out: WireWriter, entity: number, detail: codes.Detail): void {
  const at = out.reserve(3);
  out.ints[at] = Query.Observe | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = entity;
  out.ints[at + 2] = detail;
}

export function writeCastQuery(out: WireWriter, npc: number, origin: Vector3Like, direction: Vector3Like, range: number, radius: number, layers: number): void {
  out.begin(Query.Cast).int(npc).vector(origin).vector(direction).float(range).float(radius).int(layers).end();
}

export function writeOverlapQuery(out: WireWriter, npc: number, center: Vector3Like, radius: number, layers: number): void {
  out.begin(Query.Overlap).int(npc).vector(center).float(radius).int(layers).end();
}

export function writeNearestQuery(out: WireWriter, npc: number, tag: string, position: Vector3Like): void {
  out.begin(Query.Nearest).int(npc).name(tag).vector(position).end();
}

export function writeNavPointQuery(out: WireWriter, npc: number, position: Vector3Like, range: number): void {
  out.begin(Query.NavPoint).int(npc).vector(position).float(range).end();
}

export function writePathLengthQuery(out: WireWriter, npc: number, from: Vector3Like, to: Vector3Like): void {
  out.begin(Query.PathLength).int(npc).vector(from).vector(to).end();
}

export function writeGroundedQuery(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Query.Grounded | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}

export function writeAnimatorStateQuery(out: WireWriter, npc: number, state: string, layer: number): void {
  out.begin(Query.AnimatorState).int(npc).name(state).int(layer).end();
}

export function writeLayerQuery(out: WireWriter, name: string): void {
  out.begin(Query.Layer).name(name).end();
}

export function writeTagQuery(out: WireWriter, name: string): void {
  out.begin(Query.Tag).name(name).end();
}

export function writeGameQuery(out: WireWriter, npc: number, name: string, argument: unknown): void {
  out.begin(Query.Game).int(npc).name(name).value(argument).end();
}

export function writeIdentifyQuery(out: WireWriter, entity: number): void {
  const at = out.reserve(2);
  out.ints[at] = Query.Identify | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = entity;
}

export function writeResolveQuery(out: WireWriter, id: string): void {
  out.begin(Query.Resolve).text(id).end();
}

export function writeLapQuery(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Query.Lap | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}

export function writeHiddenQuery(out: WireWriter, npc: number, target: number, layers: number): void {
  const at = out.reserve(4);
  out.ints[at] = Query.Hidden | (4 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = target;
  out.ints[at + 3] = layers;
}

export function writeObstacleQuery(out: WireWriter, npc: number, point: Vector3Like, ignored: number, wide: boolean, layers: number): void {
  out.begin(Query.Obstacle).int(npc).vector(point).int(ignored).int(wide ? 1 : 0).int(layers).end();
}

export function writeGroundQuery(out: WireWriter, npc: number, point: Vector3Like, range: number, layers: number): void {
  out.begin(Query.Ground).int(npc).vector(point).float(range).int(layers).end();
}

export function writeNextCornerQuery(out: WireWriter, npc: number, to: Vector3Like): void {
  out.begin(Query.NextCorner).int(npc).vector(to).end();
}

export function writePathClearanceQuery(out: WireWriter, npc: number, to: Vector3Like, point: Vector3Like): void {
  out.begin(Query.PathClearance).int(npc).vector(to).vector(point).end();
}

export function writeRadiusQuery(out: WireWriter, entity: number): void {
  const at = out.reserve(2);
  out.ints[at] = Query.Radius | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = entity;
}

export function writePlacesQuery(out: WireWriter, npc: number, kind: string, center: Vector3Like, radius: number): void {
  out.begin(Query.Places).int(npc).name(kind).vector(center).float(radius).end();
}

export function writePlaceSlotQuery(out: WireWriter, npc: number, place: number, kind: string, index: number): void {
  out.begin(Query.PlaceSlot).int(npc).int(place).name(kind).int(index).end();
}

export function writeStraightWayQuery(out: WireWriter, npc: number, from: Vector3Like, to: Vector3Like): void {
  out.begin(Query.StraightWay).int(npc).vector(from).vector(to).end();
}

export function writeClockQuery(out: WireWriter): void {
  const at = out.reserve(1);
  out.ints[at] = Query.Clock | (1 << LENGTH_SHIFT);
}

export function writeWallBetweenQuery(out: WireWriter, npc: number, from: Vector3Like, to: Vector3Like, ignored: number, layers: number, radius: number): void {
  out.begin(Query.WallBetween).int(npc).vector(from).vector(to).int(ignored).int(layers).float(radius).end();
}

export function writeWaitingNearQuery(out: WireWriter, center: Vector3Like, radius: number): void {
  out.begin(Query.WaitingNear).vector(center).float(radius).end();
}

export function writeWakeNowQuery(out: WireWriter, npc: number, ticked: number): void {
  const at = out.reserve(3);
  out.ints[at] = Query.WakeNow | (3 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
  out.ints[at + 2] = ticked;
}

export function writeNextTicksQuery(out: WireWriter): void {
  const at = out.reserve(1);
  out.ints[at] = Query.NextTicks | (1 << LENGTH_SHIFT);
}

export function writeAwakeBecauseQuery(out: WireWriter, reason: string): void {
  out.begin(Query.AwakeBecause).text(reason).end();
}

export function writeSweepQuery(out: WireWriter, npc: number, center: Vector3Like, halfWidth: number, halfHeight: number, way: Vector3Like, layers: number): void {
  out.begin(Query.Sweep).int(npc).vector(center).float(halfWidth).float(halfHeight).vector(way).int(layers).end();
}

export function writeMeasureQuery(out: WireWriter, npc: number): void {
  const at = out.reserve(2);
  out.ints[at] = Query.Measure | (2 << LENGTH_SHIFT);
  out.ints[at + 1] = npc;
}
