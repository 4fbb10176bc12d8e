import type { NpcCore, NpcTrace } from "../npc/core.js";
import type { NpcType } from "../npc/definition/define.js";
import type { Values } from "../npc/definition/parts.js";
import type { Entity } from "../npc/scene/entity.js";
import { INDEX_MASK } from "../npc/scene/entity-table.js";
import { AWAKE } from "../npc/scene/grid.js";
import { Scene } from "../npc/scene.js";
import { Detail, LENGTH_SHIFT, WIRE_VERSION } from "../wire/codes.js";
import type { ScriptHost } from "../wire/link.js";
import { WireReader } from "../wire/reader.js";
import {
  FoundField,
  HitField,
  Input,
  PathField,
  PoseField,
  readActionEnded,
  readBehind,
  readBudget,
  readCorners,
  readDespawn,
  readEvent,
  readFailed,
  readGetShared,
  readHello,
  readLink,
  readLoseAuthority,
  readMissedNoise,
  readNoise,
  readParam,
  readRestore,
  readSave,
  readSetShared,
  readSpawn,
  readWalked,
  StepField,
  TickField,
  writeWelcome,
} from "../wire/records.g.js";
import { getShared, setShared } from "./game-blackboards.js";
import { receiveEvent } from "./game-events.js";
import { addWaitedTime, fail, failAsync, reachLink, resync, setParam } from "./lifecycle.js";
import type { Plugin } from "./plugin.js";
import { Population } from "./population.js";
import { prepareRestore, save } from "./save/requests.js";
import { TickQueue } from "./tick-queue.js";

/** The records that come for each NPC on every tick. */
type PerNpcInput = Input.Tick | Input.Pose | Input.Path | Input.Hit | Input.Found;

/** What a host ticks: it reads a frame, runs the NPCs that the frame names, and replies with their commands. */
export class Runtime {
  readonly scene: Scene;
  readonly population: Population;
  readonly plugins: Plugin[] = [];
  readonly reader: WireReader;
  readonly queue: TickQueue = new TickQueue(this);
  /** Called before each NPC's tick, and without one after the last. */
  beforeNpcTick: ((npc: NpcCore | undefined) => void) | undefined = undefined;
  /** Calls back once a promise has failed. A host whose frames follow each other without a pause does that sooner. */
  onRejection: (promise: Promise<unknown>, failed: (error: unknown) => void) => void = (promise, failed) =>
    void promise.catch(failed);
  private tracer: Plugin["onTrace"] = undefined;
  /** The latest `dt`. With no initial number here, V8 allocates it once and the NPCs share it. */
  private latestDt: number;
  private readonly despawning: Entity[] = [];
  /** Work that runs users' code, and so waits until the whole frame has been read. */
  private readonly afterReading: (() => void)[] = [];
  /** A save, a restore or a read. It runs after all other work of the frame. */
  private request: (() => void) | undefined = undefined;
  /** The NPCs whose waits have ended, each followed by its seconds. Their hooks come before all other work. */
  private readonly waited: (NpcCore | number)[] = [];
  private answer: unknown = undefined;

  constructor(types: readonly NpcType[], host: ScriptHost) {
    this.scene = new Scene({
      gameObject: (handle) => host.gameObject(handle),
      query: (request) => {
        const answer = host.query(request);
        for (let i = 0; i < this.plugins.length; i++) this.plugins[i].onQuery?.(request, answer);
        return answer;
      },
    });
    this.latestDt = 0;
    this.scene.mail.onFault = (npc, error) => fail(npc as NpcCore, error);
    this.scene.onPromise = (npc, promise, state) =>
      this.onRejection(promise, (error) => this.scene.mail.defer(() => failAsync(npc, error, state)));
    this.scene.waiters.readAnswer = () => this.readRecords(this.scene.link.answers);
    this.population = new Population(this.scene);
    this.reader = new WireReader((handle) => this.scene.entities.find(handle));
    for (const type of types) this.add(type);
  }

  /** Hears why each NPC's machine moves, or does not. */
  get trace(): ((npc: NpcCore, entry: NpcTrace) => void) | undefined {
    return this.tracer;
  }

  set trace(tracer: ((npc: NpcCore, entry: NpcTrace) => void) | undefined) {
    this.tracer = tracer;
    this.updateTracing();
  }

  /** Machines build traces only while someone listens. */
  updateTracing(): void {
    const tracers = [this.tracer, ...this.plugins.map((plugin) => plugin.onTrace?.bind(plugin))].filter(
      (each) => !!each,
    );
    const all = (npc: NpcCore, entry: NpcTrace): void => {
      for (const tracer of tracers) tracer(npc, entry);
    };
    this.population.setTracer(tracers.length > 1 ? all : tracers[0]);
  }

  add(type: NpcType): void {
    this.population.addType(type);
  }

  /** During a frame, the NPC that is ticking. */
  get running(): NpcCore | undefined {
    return this.queue.running;
  }

  npc(handle: number): NpcCore | undefined {
    return this.scene.npc(handle);
  }

  exchange(frame: ArrayBuffer): ArrayBuffer {
    const { scene, queue, plugins } = this;
    for (let i = 0; i < plugins.length; i++) plugins[i].onFrame?.(frame);
    const isRead = (this.reader.open(frame).next() as Input) === Input.GetShared;
    if (!isRead) scene.entities.beginFrame();
    queue.beginFrame();
    this.readRecords(this.reader.open(frame));
    this.finishReading();
    if (this.despawning.length > 0)
      for (const entity of this.despawning.splice(0)) this.population.despawn(entity);
    scene.mail.deliver();
    const { request } = this;
    this.request = undefined;
    request?.();
    queue.tickAll();
    if (!isRead) scene.endFrame();
    queue.endFrame();
    if (scene.waiters.count > 0) this.askForPoses();
    for (let i = 0; i < plugins.length; i++) plugins[i].beforeReply?.();
    const reply = scene.link.out.finish();
    for (let i = 0; i < plugins.length; i++) plugins[i].onReply?.(reply);
    return reply;
  }

  /** Reads the answer that has just come as it would a frame. Returns the value of its `Answer`, if it has one. */
  readAnswer(): unknown {
    this.answer = undefined;
    this.readRecords(this.scene.link.answers);
    const { answer } = this;
    this.finishReading();
    return answer;
  }

  private readRecords(reader: WireReader): void {
    const { scene } = this;
    for (let code: Input = reader.next(); code; code = reader.next()) {
      if (code === Input.Tick || code === Input.Pose) this.readPoses(reader, code === Input.Tick);
      else if (code === Input.Path)
        scene.npc(reader.ints[reader.at + PathField.npc])?.navigation?.agent?.readPath(reader);
      else if (code === Input.Hit) this.readSample(reader, HitField.npc, HitField.sensor);
      else if (code === Input.Found) this.readSample(reader, FoundField.npc, FoundField.sensor);
      else if (!scene.entities.readRecord(code, reader)) this.readOther(reader, code);
    }
  }

  private finishReading(): void {
    const { waited } = this;
    for (let i = 0; i < waited.length; i += 2) addWaitedTime(waited[i] as NpcCore, waited[i + 1] as number);
    while (waited.length > 0) waited.pop();
    if (this.afterReading.length > 0) for (const work of this.afterReading.splice(0)) work();
  }

  private askForPoses(): void {
    let metres = Infinity;
    for (let i = 0; i < this.plugins.length; i++)
      metres = Math.min(metres, this.plugins[i].poseSpacing ?? Infinity);
    this.scene.waiters.reportPoses(metres);
  }

  /** Reads a whole run of `Tick` or `Pose` records. Most of a frame is these, so it makes no call for each. */
  private readPoses(reader: WireReader, ticks: boolean): void {
    const { scene, queue } = this;
    const { ints, floats } = reader;
    const { entities } = scene;
    const hasGrid = scene.grid.cells !== undefined || scene.grid2d.cells !== undefined;
    const { slots, frame } = entities;
    const length = ints[reader.at - 1] >> LENGTH_SHIFT;
    const end = reader.skipSameRecords();
    const handleField = ticks ? TickField.npc : PoseField.npc;
    const poseField = ticks ? TickField.position : PoseField.position;
    for (let at = reader.at; at < end; at += length) {
      const handle = ints[at + handleField];
      let entity = slots[handle & INDEX_MASK];
      if (entity === undefined || entity.handle !== handle) entity = entities.get(handle);
      const npc = entity.npc as NpcCore | undefined;
      // Both records end with the same pose: a position, a rotation and a velocity.
      const pose = at + poseField;
      let vector = entity.knownPosition;
      vector.x = floats[pose];
      vector.y = floats[pose + 1];
      vector.z = floats[pose + 2];
      const rotation = entity.knownRotation;
      rotation.x = floats[pose + 3];
      rotation.y = floats[pose + 4];
      rotation.z = floats[pose + 5];
      rotation.w = floats[pose + 6];
      vector = entity.knownVelocity;
      vector.x = floats[pose + 7];
      vector.y = floats[pose + 8];
      vector.z = floats[pose + 9];
      entity.knownAt = frame;
      entity.knownDetail = Detail.Motion;
      entity.knownActive = true;
      if (npc === undefined) continue;
      if (hasGrid) npc.grid.update(npc);
      if (npc.posedInFrame !== AWAKE) {
        // A recording may have been made without waiting, and then has no `Waited`.
        if (ticks) npc.waiting?.end();
        else npc.posedInFrame = frame;
      }
      if (!ticks) continue;
      if (floats[at + TickField.dt] !== this.latestDt) this.latestDt = floats[at + TickField.dt];
      npc.dt = this.latestDt;
      if (npc.schedule !== undefined) npc.schedule.isSkipping = false;
      queue.npcs[queue.count++] = npc;
    }
  }

  /** Passes a `Hit` or a `Found` on to its sensor. */
  private readSample(reader: WireReader, npcField: number, sensorField: number): void {
    const { ints, at } = reader;
    this.scene.npc(ints[at + npcField])?.senses.readSample(ints[at + sensorField], reader);
  }

  /** The records that do not come on every tick. */
  private readOther(reader: WireReader, code: Exclude<Input, PerNpcInput>): void {
    const { scene, population, queue } = this;
    const { entities } = scene;
    switch (code) {
      case Input.Event: {
        const { npc, name, payload } = readEvent(reader);
        const recipient = scene.npc(npc);
        const report = recipient && receiveEvent(recipient, name, payload);
        if (report) this.afterReading.push(report);
        break;
      }
      case Input.ActionEnded: {
        const answer = readActionEnded(reader);
        const calls = scene.npc(answer.npc)?.actionCalls ?? [];
        // A message about a bad result names objects, which the frame may describe only later.
        this.afterReading.push(() => {
          for (const call of calls) call.answer(answer);
        });
        break;
      }
      case Input.Link: {
        const link = readLink(reader);
        const npc = scene.npc(link.npc);
        // It asks the host, and so waits until the frame has been read.
        if (npc) this.afterReading.push(() => reachLink(npc, link));
        break;
      }
      case Input.Corners: {
        const answer = readCorners(reader);
        scene.npc(answer.npc)?.navigation?.pathfinder?.takeAnswer(answer);
        break;
      }
      case Input.Noise: {
        const { position, range, loudness, source, kind } = readNoise(reader);
        const noise = { position, loudness, source: entities.find(source), kind };
        if (queue.hasBudget) scene.mail.spreadNoiseToResting(noise, range);
        else scene.mail.spreadNoise(noise, range);
        break;
      }
      case Input.MissedNoise: {
        const { npc: handle, position, range, loudness, source, kind } = readMissedNoise(reader);
        const noise = { position, loudness, source: entities.find(source), kind };
        const npc = scene.npc(handle);
        if (npc) this.afterReading.push(() => scene.mail.offerNoise(npc, noise, range));
        break;
      }
      case Input.Waited: {
        const npc = scene.npc(reader.int());
        npc?.waiting?.end();
        if (npc) this.waited.push(npc, reader.value() as number);
        break;
      }
      case Input.Walked: {
        const walk = readWalked(reader);
        scene.npc(walk.npc)?.navigation?.addWalk(walk);
        break;
      }
      case Input.Budget:
        queue.hasBudget = true;
        queue.hasMore = readBudget(reader).hasMore;
        break;
      case Input.Answer:
        this.answer = reader.value();
        break;
      case Input.Failed:
        throw new Error(readFailed(reader).message);
      case Input.Param: {
        const { npc: handle, name, value } = readParam(reader);
        const npc = scene.npc(handle);
        if (npc) this.afterReading.push(() => setParam(npc, name, value));
        break;
      }
      case Input.Spawn: {
        const { npc, type, parts, params } = readSpawn(reader);
        this.afterReading.push(population.spawn(entities.get(npc), type, parts, (params ?? {}) as Values));
        break;
      }
      case Input.Save: {
        const { npc, portable } = readSave(reader);
        const only = entities.find(npc);
        this.request = () => save(population, only, portable);
        break;
      }
      case Input.Restore: {
        const { npc, place, save: text } = readRestore(reader);
        this.request = prepareRestore(population, entities.find(npc), place, text);
        break;
      }
      case Input.SetShared: {
        const change = readSetShared(reader);
        this.afterReading.push(() => setShared(scene, change));
        break;
      }
      case Input.GetShared: {
        const wanted = readGetShared(reader);
        this.request = () => getShared(scene, wanted);
        break;
      }
      case Input.Behind: {
        const { npc, seconds } = readBehind(reader);
        const schedule = scene.npc(npc)?.ensureSchedule();
        if (schedule) schedule.secondsSinceTick = seconds;
        break;
      }
      case Input.Despawn:
        this.despawning.push(entities.get(readDespawn(reader).npc));
        break;
      case Input.LoseAuthority:
        population.loseAuthority(entities.get(readLoseAuthority(reader).npc));
        break;
      case Input.Resync:
        scene.resync();
        this.afterReading.push(() => scene.npcs.forEach(resync));
        break;
      case Input.Hello: {
        const { wire, seed } = readHello(reader);
        this.welcome(wire, seed);
        break;
      }
      case Input.Step:
        queue.phase = reader.ints[reader.at + StepField.phase];
        scene.step = reader.floats[reader.at + StepField.dt];
        this.offerToPlugins(code);
        break;
      case Input.Record:
      case Input.Studio:
      case Input.Profile:
        this.offerToPlugins(code);
        break;
      default:
        // The entity table and the host link read these. A new record does not compile until it has its place.
        code satisfies
          | Input.Entity
          | Input.Gone
          | Input.Observed
          | Input.Value
          | Input.Slot
          | Input.Surface
          | Input.BodyBox;
    }
  }

  private offerToPlugins(code: Input): void {
    const { reader, plugins } = this;
    const { at } = reader;
    for (let i = 0; i < plugins.length; i++) {
      reader.at = at;
      plugins[i].onRecord?.(code, reader);
    }
  }

  private welcome(wire: number, seed: number): void {
    if (wire !== WIRE_VERSION) {
      throw new Error(
        `This bundle speaks wire version ${WIRE_VERSION}, but the Unity package speaks version ${wire}. ` +
          "Install the same version of the npm and Unity packages, then build the bundle again.",
      );
    }
    this.population.seeds.state = seed;
    this.scene.entities.ids.seed = seed;
    const manifests = [...this.population.types.values()].map((type) => type.manifest);
    writeWelcome(this.scene.link.out, WIRE_VERSION, manifests);
  }
}
