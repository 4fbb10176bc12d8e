import type { Json } from "../control.js";
import { STOPPED } from "../dispatcher.js";
import { SLOT, type Slot, type State } from "../state.js";
import { classOf, privateFields } from "./classes.js";
import { isSameDefinition, machineOf, type NestedMachine } from "./nested.js";
import {
  assign,
  childOf,
  contentsOf,
  type Defaults,
  type Fields,
  fieldsOf,
  isFields,
  isPlain,
  MAX_DEPTH,
  Tag,
  tagOf,
  unwrap,
} from "./nodes.js";
import { allValues, type HasSavedForm, listedValues } from "./saved-form.js";

type Holder = Fields | Json[];

/** A nested machine that was met where the defaults have one like it, so that a restore has one to fill. */
interface FoundMachine {
  readonly machine: NestedMachine;
  readonly index: number;
  readonly base: Json | undefined;
  readonly path: (string | number)[];
}

/** For each saved default, the object or function that it was made from. */
const origins = new WeakMap<object, unknown>();

/** Turns values into JSON. One encoder serves a whole save, so that shared references stay shared. */
export class Encoder {
  private readonly sharedNodes: Json[] = [];
  /** Where each object was first written, or its index in `shared`. */
  private readonly seen = new Map<object, readonly [Holder, string | number] | number>();
  private path: (string | number)[] = [];
  private defaults: Defaults | undefined = undefined;
  private readonly foundMachines: FoundMachine[] = [];
  /** The nested machines that are referred to but not yet written, each with the path of a reference. */
  private readonly unwritten = new Map<NestedMachine, (string | number)[]>();

  /**
   * `outside` names an object that is not saved as a value, such as an entity or a state. `report` hears of
   * each value that cannot be kept; without it, the values are taken to be defaults.
   */
  constructor(
    private readonly outside: (value: object) => Json[] | undefined,
    private readonly report?: (message: string) => void,
  ) {}

  /** The objects that are referred to more than once. Read it last: it reports the machines that could not be kept. */
  get shared(): Json[] {
    for (this.path of this.unwritten.values())
      this.cannotKeep("refers to a machine that is not a field's default, or is in mid-transition");
    this.unwritten.clear();
    return this.sharedNodes;
  }

  /**
   * The fields of an object that is restored in place, such as a state: its ordinary properties, and those that its
   * `saveAndLoad` lists. `label` names it in messages.
   */
  root(name: string, label: string, source: object, defaults?: Defaults): Fields {
    this.path = [label];
    this.defaults = defaults;
    const fields = this.inPlace(source, defaults?.roots[name]);
    this.writeMachines();
    return fields;
  }

  /** The same for a part of the library: only the fields that it lists, and of those only the defined ones. */
  builtInRoot(
    name: string,
    label: string,
    part: HasSavedForm,
    defaults?: Defaults,
    into: Fields = {},
  ): Fields {
    this.path = [label];
    this.defaults = defaults;
    this.fields(into, listedValues(part), defaults?.roots[name], true);
    this.writeMachines();
    return into;
  }

  private inPlace(source: object, base: Json | undefined, values = allValues(source)): Fields {
    for (const field of privateFields(source, true)) this.cannotKeep("is #private", field);
    return this.fields({}, values, base);
  }

  /** Refers to a nested machine or to one of its states. The machine's contents are written after the root's. */
  private referToMachine(
    machine: NestedMachine,
    value: object,
    base: Json | undefined,
    original: unknown,
  ): Json {
    const index = (this.seen.get(machine) as number | undefined) ?? this.sharedNodes.push([Tag.Machine]) - 1;
    this.seen.set(machine, index);
    const path = [...this.path];
    if ((this.sharedNodes[index] as Json[]).length === 1) this.unwritten.set(machine, path);
    const reference = [Tag.Shared, index];
    const node =
      value === machine
        ? this.sharedNodes[index]
        : [Tag.MachineState, reference, ((value as State)[SLOT] as Slot).path];
    if (!this.report) origins.set(node as object, value);
    if (value !== machine) return node;
    if (!this.report || isSameDefinition(machine, original))
      this.foundMachines.push({ machine, index, base, path });
    return reference;
  }

  private writeMachines(): void {
    if (this.foundMachines.length === 0) return;
    const found = this.foundMachines.splice(0);
    // A field such as `current` shares its default with another field, and may now hold some other machine.
    const uses = ({ base }: FoundMachine) => found.filter((each) => each.base === base).length;
    for (const { machine, index, base, path } of [...found].sort((a, b) => uses(a) - uses(b))) {
      const node = this.sharedNodes[index] as Json[];
      if (node.length > 1 || (machine.phase !== STOPPED && !machine.canSaveControl)) continue;
      this.unwritten.delete(machine);
      const before = tagOf(base) === Tag.Machine ? (base as Json[])[1] : undefined;
      const states: Fields = {};
      const saved: Fields = { default: this.report && isFields(before) ? before.default : index, states };
      node.push(saved);
      this.path = path;
      const fields = this.inPlace(machine, childOf(before, "fields"), machine.subclassFields());
      if (Object.keys(fields).length > 0) saved.fields = fields;
      for (const [name, state] of machine.statesByPath()) {
        this.path = [...path, name];
        assign(states, name, this.inPlace(state, childOf(childOf(before, "states"), name)));
      }
      if (machine.phase !== STOPPED) {
        const payloads: unknown[] = [];
        saved.control = machine.saveControl((payload) => payloads.push(payload) - 1);
        this.path = path;
        this.fields(saved, { owner: machine.owner, ...(payloads.length > 0 && { payloads }) }, before);
      }
      this.writeMachines();
    }
  }

  private fields(into: Fields, source: object, base: Json | undefined, definedOnly = false): Fields {
    const bases = fieldsOf(base);
    for (const key of Object.keys(source)) {
      const value = (source as Record<string, unknown>)[key];
      if (definedOnly && value === undefined) continue;
      this.put(into, key, key, value, bases && typeof value !== "number" ? childOf(bases, key) : undefined);
    }
    return into;
  }

  private put(holder: Holder, at: string | number, key: string | number, value: unknown, base?: Json): void {
    const type = typeof value;
    if (
      value === null ||
      type === "string" ||
      type === "boolean" ||
      (Number.isFinite(value) && !Object.is(value, -0))
    ) {
      assign(holder, at, value);
    } else if (value === undefined) assign(holder, at, [Tag.Undefined]);
    else if (type === "number") assign(holder, at, [Tag.Number, value === 0 ? "-0" : String(value)]);
    else if (type === "bigint") assign(holder, at, [Tag.BigInt, String(value)]);
    else {
      this.path.push(key);
      this.putObject(holder, at, value as object, unwrap(base, this.defaults?.shared ?? []));
      this.path.pop();
    }
  }

  private putObject(holder: Holder, at: string | number, value: object, base: Json | undefined): void {
    const outside = this.outside(value);
    if (outside) {
      assign(holder, at, [Tag.Outside, ...outside]);
      return;
    }
    const original = base === undefined ? undefined : origins.get(base as object);
    let slot: readonly [Holder, string | number] = [holder, at];
    // If a new NPC gets this same object, it is a constant of the module, and new code defines it again.
    if (original === value && typeof value === "object" && !this.defaults?.own) {
      slot = [[Tag.Constant], 1];
      assign(holder, at, slot[0]);
    }
    const machine = machineOf(value);
    if (machine) {
      const isConstant = slot[0] !== holder;
      const node = isConstant ? [Tag.Default] : this.referToMachine(machine, value, base, original);
      if (isConstant && !this.report) origins.set(node as object, value);
      assign(slot[0], slot[1], node);
      return;
    }
    const first = this.seen.get(value);
    if (first !== undefined) {
      assign(slot[0], slot[1], [
        Tag.Shared,
        typeof first === "number" ? first : this.moveToShared(value, first),
      ]);
      return;
    }
    const node = this.emptyNode(value, original);
    if (!this.report) origins.set(node, value);
    assign(slot[0], slot[1], node);
    if (Array.isArray(node) && node[0] === Tag.Default) return;
    this.seen.set(value, slot);
    if (!Array.isArray(node)) this.fields(node, value, base);
    else if (node.length > 1) this.fields(node.at(-1) as Fields, value, base);
    else {
      const items = contentsOf(value) as unknown[];
      for (let i = 0; i < items.length; i++) this.put(node, i + 1, i, items[i], childOf(base, i));
    }
  }

  private emptyNode(value: object, original: unknown): Holder {
    const sameType = typeof original === typeof value;
    if (typeof value !== "object") {
      return sameType && String(value) === String(original)
        ? [Tag.Default]
        : this.cannotKeep(`is a ${typeof value} that was set while running`);
    }
    if (this.path.length > MAX_DEPTH) return this.cannotKeep(`is nested more than ${MAX_DEPTH} deep`);
    if (isPlain(value)) return {};
    if (value.constructor === Array) return [Tag.List];
    if (value.constructor === Map) return [Tag.Map];
    if (value.constructor === Set) return [Tag.Set];
    const savedClass = classOf(value);
    if (savedClass?.isOneValue) return [Tag.Registered, savedClass.name, {}];
    const name = savedClass?.name ?? value.constructor?.name;
    const hidden = privateFields(value).at(0);
    if (hidden) return this.cannotKeep(`is a ${name}, whose ${hidden} is #private`);
    // Dates, typed arrays and the like hold their contents out of reach.
    if (Object.prototype.toString.call(value) !== "[object Object]") {
      const same = sameType && String(value) === String(original) && !String(value).startsWith("[object");
      return same ? [Tag.Default] : this.cannotKeep(`is a ${name}`);
    }
    if (savedClass) return [Tag.Registered, savedClass.name, {}];
    if (!this.report || original?.constructor === value.constructor) return [Tag.Instance, {}];
    return this.cannotKeep(`is a ${name}, which has not been given to registerClass`);
  }

  private moveToShared(value: object, [holder, at]: readonly [Holder, string | number]): number {
    const index = this.sharedNodes.push((holder as Fields)[at]) - 1;
    assign(holder, at, [Tag.Shared, index]);
    this.seen.set(value, index);
    return index;
  }

  private cannotKeep(why: string, field?: string): Json[] {
    // Without its indices, a list of a thousand such values is one message.
    const path = [...this.path, ...(field ? [field] : [])].map((key) =>
      typeof key === "number" ? "[]" : `.${key}`,
    );
    this.report?.(
      `${path.join("").replace(/^\.+/, "")} ${why}, so it cannot be kept and goes back to its default.`,
    );
    return [Tag.Default];
  }
}
