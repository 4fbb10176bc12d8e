import type { BaseMachine, BuiltInMachine } from "../../machine/machine.js";
import type { Renames } from "../../machine/snapshot/machines.js";
import { didYouMean } from "../../machine/suggest.js";
import { Parts, Phase } from "../../wire/codes.js";
import type { NpcManifest } from "../../wire/manifest.js";
import { nonNegative } from "../checks.js";
import { DEFAULT_NAVIGATION, type NavigationSettings } from "../movement/navigation/types.js";
import { SideViewBody } from "../movement/platform/index.js";
import type { LevelOfDetail } from "../scheduling/level-of-detail.js";
import { checkThinkRate } from "../scheduling/schedule.js";
import type { TargetingSettings } from "../senses/targeting.js";
import { type Attitude, checkAttitude } from "../senses/teams.js";
import type { Space, SpaceName } from "../space/space.js";
import { SPACE_KINDS, SPACES } from "../space/spaces.js";
import type { AnyShape } from "./parts.js";
import { type NpcOf, Shape } from "./shape.js";

/** A Unity component that an NPC type cannot do without. For a 2D type, "Rigidbody" is a Rigidbody2D. */
export type Component = "Rigidbody" | "CharacterController" | "NavMeshAgent" | "Animator";

export const COMPONENTS: Readonly<Record<Component, Parts>> = {
  Rigidbody: Parts.Rigidbody,
  CharacterController: Parts.CharacterController,
  NavMeshAgent: Parts.NavMeshAgent,
  Animator: Parts.Animator,
};

const PHASES = { FixedUpdate: Phase.FixedUpdate, Update: Phase.Update } as const;

/** A machine that can run for this owner. */
type MachineFor<Owner> = BuiltInMachine<Owner>;

/** What `defineNpc` takes. */
export interface NpcConfig<S extends AnyShape> {
  /** What the game calls this type. Saves refer to it. */
  readonly name: string;
  /** What it has, from `defineShape`: its params, memory, sensors and events. */
  readonly shape: S;
  /** A chart, or a function that builds a new `FSMSystem` or `ParallelFSM` for each NPC. */
  readonly machine: NoInfer<{ create(): MachineFor<NpcOf<S>> } | (() => MachineFor<NpcOf<S>>)>;
  /** Where it lives: in "3d", which is the default, or in a 2D game that is seen "topDown" or in "sideView". */
  readonly space?: SpaceName;
  /** Its group for messages and flocking, until a state sets `npc.group`. By default, its name. */
  readonly group?: string;
  /** Its team, until the game or a state gives it another. By default it has none. */
  readonly team?: string;
  /** What it thinks of other teams. Without an entry, its own is friendly and any other is hostile. */
  readonly attitudes?: Readonly<Record<string, Attitude>>;
  /** How `npc.chooseTarget`, and so `Chase` and `Attack`, choose among several. */
  readonly targeting?: NoInfer<TargetingSettings<NpcOf<S>>>;
  /** How it finds its way. */
  readonly navigation?: NavigationSettings;
  /** When it ticks. The default, FixedUpdate, suits a Rigidbody. */
  readonly phase?: keyof typeof PHASES;
  /** An NPC that lacks one of these does not start, and says so. */
  readonly needs?: readonly Component[];
  /** Whether it also moves up and down. Turn off its Rigidbody's gravity too. */
  readonly flying?: boolean;
  /** How many times a second it thinks, until a state sets `npc.thinkRate`. By default, on every tick. */
  readonly thinkRate?: number;
  /**
   * Skips its script while all its states wait, and wakes it in the tick in which something changes. It is a promise
   * that guards, conditions and `canWait` change nothing, and read only the NPC that they are given and constants.
   */
  readonly tickOnChange?: boolean;
  /** Lowers the think rate with distance. */
  readonly lod?: NoInfer<LevelOfDetail<NpcOf<S>>>;
  /** Lets saves, running NPCs and Inspector values follow what you have renamed. */
  readonly renamed?: NpcRenames;
}

/** Old names, and what they have become. */
export interface NpcRenames extends Renames {
  /** This type's earlier names. */
  readonly from?: readonly string[];
  /** From a param's old name to its new one. For a field in a list or a record, as in `"attacks.dmg": "attacks.damage"`. */
  readonly params?: Readonly<Record<string, string>>;
}

/** A walker casts a ray for about every half metre of its reach. */
const MAX_JUMP_METRES = 100;

/** A kind of NPC. Made by `defineNpc`. */
export class NpcType<S extends AnyShape = AnyShape> {
  /** What the game and saves call this type. */
  readonly name: string;
  /** The shape that it was defined with. */
  readonly shape: S;
  /** @internal */
  readonly space: Space;
  /** @internal */
  readonly manifest: NpcManifest;
  /** @internal */
  readonly group: string;
  /** @internal */
  readonly team: string;
  /** @internal */
  readonly attitudes: Readonly<Record<string, Attitude>>;
  /** @internal */
  readonly targeting: TargetingSettings<never>;
  /** @internal */
  readonly navigation: Required<NavigationSettings>;
  /** @internal */
  readonly flying: boolean;
  /** @internal */
  readonly renamed: NpcRenames;
  /** @internal */
  readonly thinkRate: number;
  /** @internal */
  readonly tickOnChange: boolean;
  /** @internal */
  readonly lod: LevelOfDetail<never> | undefined;
  /** @internal */
  readonly createMachine: () => BaseMachine<unknown>;

  /** @internal */
  constructor({
    name,
    shape,
    machine,
    space = "3d",
    group = name,
    team = "",
    attitudes = {},
    targeting = {},
    navigation = {},
    phase = "FixedUpdate",
    needs = [],
    flying = false,
    renamed = {},
    thinkRate = Infinity,
    tickOnChange = false,
    lod,
  }: NpcConfig<S>) {
    if (typeof name !== "string" || name === "") throw new Error('defineNpc needs a name, such as "Guard".');
    if (!(shape instanceof Shape)) throw new Error(`${name}: shape must come from defineShape.`);
    const create = typeof machine === "function" ? machine : machine?.create?.bind(machine);
    if (!create) {
      throw new Error(
        `${name}: machine must be a chart, or a function that builds a new machine for each NPC.`,
      );
    }
    const lookUp = <T>(table: Readonly<Record<string, T>>, key: string, what: string): T => {
      if (Object.hasOwn(table, key)) return table[key];
      throw new Error(`${name}: "${key}" is not a ${what}.${didYouMean(String(key), Object.keys(table))}`);
    };
    this.name = name;
    this.shape = shape;
    this.space = lookUp(SPACES, space, "space");
    this.group = group;
    if (typeof team !== "string") throw new Error(`${name}: team must be a name, such as "Orcs".`);
    Object.values(attitudes).forEach(checkAttitude);
    for (const key of Object.keys(targeting)) lookUp({ score: 0, margin: 0 }, key, "setting of targeting");
    for (const key of Object.keys(navigation))
      lookUp<unknown>(DEFAULT_NAVIGATION, key, "setting of navigation");
    this.team = team;
    this.attitudes = attitudes;
    this.targeting = targeting;
    const given = Object.entries(navigation).filter(([, value]) => value !== undefined);
    this.navigation = { ...DEFAULT_NAVIGATION, ...Object.fromEntries(given) };
    const { giveUpAfter, pathTimeout, maxHeightGap } = this.navigation;
    if (!(giveUpAfter > 0))
      throw new RangeError(`${name}: giveUpAfter must be above 0, but is ${giveUpAfter}. Infinity is never.`);
    if (!(pathTimeout > 0))
      throw new RangeError(`${name}: pathTimeout must be above 0, but is ${pathTimeout}.`);
    nonNegative(maxHeightGap, `${name}: maxHeightGap`);
    for (const key of ["jumpHeight", "jumpDistance", "dropHeight"] as const) {
      const metres = this.navigation[key];
      if (!(metres >= 0 && metres <= MAX_JUMP_METRES))
        throw new RangeError(
          `${name}: ${key} must be from 0 to ${MAX_JUMP_METRES} metres, but is ${metres}.`,
        );
    }
    if (this.space.is2d && !this.space.hasSides && !SideViewBody.isInBundle)
      throw new Error(
        `${name}: the release bundle has no side view, since no file in it has that space's name. Write the name in full in defineNpc.`,
      );
    nonNegative(targeting.margin ?? 0, `${name}: margin`);
    this.flying = flying;
    this.renamed = renamed;
    this.thinkRate = checkThinkRate(thinkRate);
    if (typeof tickOnChange !== "boolean") throw new Error(`${name}: tickOnChange must be true or false.`);
    this.tickOnChange = tickOnChange;
    this.lod = lod;
    for (const level of lod?.levels ?? []) checkThinkRate(level.thinkRate);
    this.createMachine = create as () => BaseMachine<unknown>;
    this.manifest = {
      name,
      ...(renamed.from && { formerNames: renamed.from }),
      ...(renamed.params && { renamedParams: renamed.params }),
      phase: lookUp(PHASES, phase, "phase"),
      ...(this.space.is2d && { space: SPACE_KINDS[space] }),
      ...(flying && { flying }),
      needs: needs.reduce<number>(
        (parts, component) => parts | lookUp(COMPONENTS, component, "component"),
        0,
      ),
      params: shape.params.manifest(),
      inputs: shape.inputs.manifest(),
      events: [...shape.eventNames],
      emits: [...shape.emitNames],
      queries: shape.queryNames,
    };
  }
}

/** Makes a kind of NPC. Export it from the bundle's entry file, and the game can use it by name. */
export function defineNpc<S extends AnyShape>(config: NpcConfig<S>): NpcType<S> {
  return new NpcType(config);
}
