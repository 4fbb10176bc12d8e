import { NpcStatus } from "../../npc/core.js";
import { Entity } from "../../npc/scene/entity.js";
import { WireWriter } from "../../wire/writer.js";
import type { Runtime } from "../runtime.js";
import { MAX_SAVE_CHARACTERS, SAVE_VERSION } from "../save/format.js";
import { takeSnapshot } from "../save/take-snapshot.js";
import { BufferKind, KeyframeCode } from "./format.js";
import { appendSnapshot, endWithOpenText, type Spread } from "./save-text.js";

/** Writes what the host reported, even if that was not finite. */
export class LenientWriter extends WireWriter {
  override float(value: number): this {
    return this.anyFloat(value);
  }
}

/** Keep one for all keyframes: a buffer that grows to megabytes each time makes V8 collect its whole heap. */
export class KeyframeWriter extends LenientWriter {
  /** Params and inputs may name entities that are gone, which join these as they are written. */
  constructor(readonly entities = new Set<Entity>()) {
    super((value) => (value instanceof Entity && entities.add(value) ? value.handle : undefined));
  }

  /** Drops what the last keyframe left, which may have failed half way. */
  reset(): void {
    this.finish();
    this.forgetNames();
    this.entities.clear();
  }
}

/** A snapshot leaves out an NPC that has not started, and so would lose the events that wait for it. */
export function canTakeKeyframe({ scene }: Runtime): boolean {
  for (const npc of scene.npcs) if (npc.status === NpcStatus.Spawned && npc.inbox) return false;
  return true;
}

/** All that a runtime knows between two frames, as the records of `keys`. It reads the runtime only until its first pause. */
export function* takeKeyframe(
  { scene, population, reader }: Runtime,
  out: KeyframeWriter,
): Spread<ArrayBuffer> {
  const { entities } = out;
  out.reset();
  for (const entity of scene.entities.listExisting()) entities.add(entity);
  const names = (kind: BufferKind, table: Iterable<string>): void => {
    for (const [id, text] of [...table].entries())
      out.begin(KeyframeCode.Name).int(kind).int(id).text(text).end();
  };
  names(BufferKind.Frame, reader.names);
  names(BufferKind.Query, scene.link.request.names.keys());
  names(BufferKind.Answer, scene.link.answers.names);
  names(BufferKind.Reply, scene.link.out.names.keys());
  for (const [query, answers] of Object.entries(scene.project.answers)) {
    for (const [name, value] of answers)
      out.begin(KeyframeCode.Known).name(query).text(name).value(value).end();
  }
  for (const {
    entity,
    type,
    components,
    paramStore,
    status,
    serial,
    random,
    navigation,
    schedule,
  } of scene.npcs) {
    out
      .begin(KeyframeCode.Npc)
      .int(entity.handle)
      .name(type.name)
      .int(components)
      .value(paramStore.setByGame);
    out.int(Number(status === NpcStatus.Halted)).int(Number(schedule?.isSkipping ?? false));
    out.int(serial).int(random.state).end();
    const applied = navigation?.agent?.applied;
    if (applied?.every(Number.isFinite))
      out.begin(KeyframeCode.Agent).int(entity.handle).value(applied).end();
  }
  for (const entity of entities) {
    out.begin(KeyframeCode.Entity).int(entity.handle).text(entity.name).name(entity.knownTag);
    out.int(Number(entity.gone)).int(Number(entity.knownActive));
    out.vector(entity.knownPosition).rotation(entity.knownRotation).vector(entity.knownVelocity);
    out.value(entity.knownId).end();
    if (entity.sentInputs === undefined) continue;
    for (const [name, value] of entity.sentInputs) {
      out.begin(KeyframeCode.Value).int(entity.handle).name(name).value(value).end();
    }
  }
  const losses = new Set<string>();
  const data = takeSnapshot(population, { report: (loss) => losses.add(loss) });
  out.begin(KeyframeCode.Snapshot).int(SAVE_VERSION);
  if (!(yield* appendSnapshot(out, endWithOpenText(out.value([...losses])), data)))
    throw new Error(`It would have more than ${MAX_SAVE_CHARACTERS} characters.`);
  return out.finish();
}
