import type { Json } from "../control.js";
import type { BaseMachine } from "../machine.js";
import { Decoder } from "./decoder.js";
import { Encoder } from "./encoder.js";
import {
  dropUntouched,
  isDefaults,
  MachineRestore,
  saveMachine,
  stateDefaults,
  stateRoot,
} from "./machines.js";
import { type Defaults, damaged, isFields } from "./nodes.js";

const VERSION = 1;

/** The defaults of machines that no function can build a second time, noted before they first ran. */
const noted = new WeakMap<object, Defaults>();

function encoderFor(machine: BaseMachine, owner: unknown, report?: (message: string) => void): Encoder {
  const names = new Map<unknown, string>([
    [owner, "owner"],
    [machine, "machine"],
  ]);
  for (const [path, state] of machine.statesByPath()) names.set(state, stateRoot(path));
  return new Encoder((value) => (names.has(value) ? [names.get(value) as string] : undefined), report);
}

function defaultsOf(machine: BaseMachine, owner: unknown, first?: Defaults): Defaults {
  const encoder = encoderFor(machine, owner);
  return { roots: stateDefaults(machine, encoder, first), shared: encoder.shared };
}

export function noteDefaults(machine: BaseMachine, owner: unknown): void {
  if (!machine.createAnother && !noted.has(machine))
    noted.set(machine, { ...defaultsOf(machine, owner), own: true });
}

/** The snapshot of a machine by itself. An NPC's machine is saved with the rest of the NPC. */
export function snapshotAlone(machine: BaseMachine): Json {
  const defaults = machine.createAnother
    ? defaultsOf(machine.createAnother(), undefined, defaultsOf(machine.createAnother(), undefined))
    : (noted.get(machine) ?? { roots: {}, shared: [] });
  const encoder = encoderFor(machine, machine.owner, (message) =>
    machine.context.warn(machine.error(message).message),
  );
  const saved = saveMachine(machine, encoder, defaults);
  dropUntouched(saved, defaults);
  // A copy, so that the caller cannot reach the noted defaults.
  const copy: Json = JSON.parse(JSON.stringify({ roots: defaults.roots, shared: defaults.shared }));
  return { version: VERSION, ...saved, shared: encoder.shared, defaults: copy };
}

export function restoreAlone(machine: BaseMachine, owner: unknown, saved: unknown): void {
  if (isFields(saved) && Number(saved.version) > VERSION) {
    throw machine.error(`the snapshot has version ${saved.version}. Update puerfsm, which reads ${VERSION}.`);
  }
  if (!isFields(saved) || !Array.isArray(saved.shared) || !isDefaults(saved.defaults)) throw damaged();
  noteDefaults(machine, owner);
  const report = (message: string): void => machine.context.warn(machine.error(message).message);
  const decoder = new Decoder(saved.shared, ([name]) =>
    name === "owner" ? owner : name === "machine" ? machine : restore.state(String(name)),
  );
  const restore: MachineRestore = new MachineRestore(machine, saved, decoder, {
    defaults: saved.defaults,
    renamed: {},
    cautious: true,
    report,
  });
  restore.reportStates();
  decoder.finish();
  restore.resume(owner);
}
