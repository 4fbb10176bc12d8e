import type { MachineGraph } from "../../machine/graph.js";
import type { NpcTrace } from "../../npc/core.js";
import { type NpcCore, NpcStatus } from "../../npc/core.js";
import type { Noise } from "../../npc/messages/noise.js";
import type { Runtime } from "../runtime.js";
import {
  type Break,
  type Changes,
  type EditResult,
  type FromScript,
  type Gizmo,
  includesState,
  MAX_NPCS,
  type MapObject,
  type Row,
  type Sample,
  type ValueGroup,
  type Watch,
} from "./messages.js";
import { namedSensors } from "./named-sensors.js";
import { NpcNotes } from "./npc-notes.js";
import { measuredCentreOf } from "./route.js";
import { gizmosOf, onMap } from "./sample.js";
import { SearchWatch } from "./search-watch.js";
import { TreeWatch } from "./tree-watch.js";
import { actionsOf, claimsOf, clipped, rounded, valuesOf } from "./values.js";

/** Besides the selected NPCs, this many of the first have their values and gizmos sent. */
const DETAILED_NPCS = 16;
/** With up to this many NPCs, every NPC has its gizmos, scores and claims sent, and its trees are read in every frame. */
const NPCS_WITH_GIZMOS = 64;
const SAMPLE_SECONDS = 0.03;
const VALUES_SECONDS = 0.15;
/** Samples are sent less often if they would hold more poses than this in a second. */
const POSES_PER_SECOND = 10_000;
const MAX_NOISES = 100;
const MAX_FAULT = 2000;

const NO_MACHINE: MachineGraph = { kind: "fsm", initial: [], states: [], transitions: [] };

/** What has been sent to the viewers about an NPC. */
interface ReportedNpc {
  /** The list that was last reported. */
  actionCalls?: NpcCore["actionCalls"];
  npc: NpcCore;
  kind: number;
  status: string;
  /** Its active states when `noteEntered` last ran. */
  previousStates: readonly string[];
  detailed: boolean;
  readonly values: Partial<Record<ValueGroup, string>>;
  readonly notes: NpcNotes;
  trees?: TreeWatch;
  searches?: SearchWatch;
}

type Lists = Required<Omit<Changes, "is" | "time" | "full">>;

/** Turns what a runtime does into messages, for as long as someone watches. */
export class Reporter {
  private watchRequest: Watch = { is: "watch", selected: [], breakpoints: [] };
  private readonly npcs = new Map<number, ReportedNpc>();
  private readonly changedNpcs = new Set<ReportedNpc>();
  /** The states that have been entered in this frame, by the NPC's handle. */
  private readonly entered = new Map<number, string[]>();
  private readonly kinds = new Map<string, number>();
  private readonly graphs: MachineGraph[] = [];
  private readonly kindOfType = new Map<string, number>();
  private lists: Partial<Lists> = {};
  private full = true;
  private has2d = false;
  private spawned = 0;
  private population = 0;
  private sampledAt = -Infinity;
  private valuesAt = -Infinity;
  private breakpointHit: Break | undefined = undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly figures: (has2d: boolean) => MapObject[],
    private readonly centreHeight?: (id: number) => number | undefined,
  ) {}

  watch(watchRequest: Watch): void {
    this.watchRequest = watchRequest;
    this.sampleSoon();
  }

  /** Makes the next report hold a sample and values, however soon it comes. */
  sampleSoon(): void {
    this.sampledAt = this.valuesAt = -Infinity;
  }

  refresh(): void {
    for (const { notes } of this.npcs.values()) notes.sendRepeats();
    for (const table of [this.npcs, this.changedNpcs, this.kinds, this.kindOfType]) table.clear();
    this.graphs.length = 0;
    this.lists = { notes: this.lists.notes };
    this.full = true;
    this.sampleSoon();
  }

  onTrace(npc: NpcCore, what: NpcTrace): void {
    const reported = this.track(npc);
    if (!reported) return;
    // In a crowd, the guards that say no without an event would be most of all that is sent.
    const isRoutine = what.kind !== "transition" && "event" in what && what.event === undefined;
    if (!isRoutine || this.isFollowed(reported)) reported.notes.onTrace(npc, what);
    if (what.kind !== "transition" || what.to.length === 0) return;
    // A tree that has ended has moved to its own state, but has not entered it.
    const isEndOfTree = what.inTree && what.from[0].startsWith(`${what.to[0]}.`);
    this.noteEntered(reported, isEndOfTree ? [] : what.to);
    this.changedNpcs.add(reported);
  }

  onEdit(npc: NpcCore, { kind, text }: EditResult): void {
    this.add("notes", { id: npc.entity.handle, what: { kind, text: clipped(text) } });
    this.sampleSoon();
  }

  onNoise({ position, kind }: Noise, range: number): void {
    if ((this.lists.noises?.length ?? 0) >= MAX_NOISES) return;
    const noise = [rounded(position.x), rounded(position.z), rounded(range), clipped(kind)] as const;
    this.add("noises", this.has2d ? [...noise, rounded(position.y)] : noise);
  }

  /** The messages of the frame that is ending. */
  report(time: number): FromScript[] {
    const { scene, population } = this.runtime;
    const every =
      Math.max(this.watchRequest.every ?? SAMPLE_SECONDS, this.npcs.size / POSES_PER_SECOND) - 1e-3;
    const changed = population.spawned !== this.spawned || scene.npcs.size !== this.population;
    if (changed || time - this.sampledAt >= every) this.reportPopulation();
    for (const reported of this.changedNpcs) this.noteEntered(reported, []);
    for (const entry of this.entered) this.add("entered", entry);
    this.entered.clear();
    for (const reported of this.npcs.values())
      this.reportTrees(reported, time, time - this.sampledAt >= every);
    if (this.breakpointHit) this.sampleSoon();
    const sampling = time - this.sampledAt >= every;
    for (const [id, { npc, notes }] of this.npcs) {
      const waits = notes.endFrame(npc, time);
      if (waits) this.add("waits", [id, waits]);
      if (sampling) notes.sendRepeats();
    }
    if (sampling && time - this.valuesAt >= Math.max(VALUES_SECONDS, every)) {
      this.valuesAt = time;
      this.reportValues();
    }
    for (const reported of this.changedNpcs) if (reported.detailed) this.reportValuesOf(reported);
    for (const reported of this.npcs.values()) {
      this.reportActions(reported);
      this.reportTeamwork(reported, time);
    }
    // A load or a script error changes states without a transition.
    for (const reported of sampling ? this.npcs.values() : this.changedNpcs) this.reportStatus(reported);

    const messages: FromScript[] = [];
    if (this.full || Object.keys(this.lists).length > 0) {
      messages.push({ is: "news", time, ...(this.full && { full: true }), ...this.lists });
      this.lists = {};
    }
    if (sampling) messages.push(this.sample(time));
    if (this.breakpointHit) messages.push(this.breakpointHit);
    this.changedNpcs.clear();
    this.full = false;
    this.breakpointHit = undefined;
    return messages;
  }

  private add<Name extends keyof Lists>(list: Name, item: Lists[Name][number]): void {
    this.lists[list] ??= [];
    (this.lists[list] as unknown[]).push(item);
  }

  private reportPopulation(): void {
    const { scene, population } = this.runtime;
    this.spawned = population.spawned;
    this.population = scene.npcs.size;
    for (const [id, reported] of this.npcs) {
      if (reported.npc.entity.npc) continue;
      reported.notes.sendRepeats();
      this.npcs.delete(id);
      this.changedNpcs.delete(reported);
      this.add("gone", id);
    }
    let count = 0;
    for (const npc of scene.npcs) {
      if (++count > MAX_NPCS) break;
      if (npc.status !== NpcStatus.Spawned) this.track(npc);
    }
  }

  private track(npc: NpcCore): ReportedNpc | undefined {
    let reported = this.npcs.get(npc.entity.handle);
    if (!reported && this.npcs.size < MAX_NPCS) {
      const kind = this.kindOfType.get(npc.type.name) ?? this.describe(npc);
      // States that were active before watching began must not trigger a breakpoint.
      const previousStates = this.full ? [...npc.announcer.active] : [];
      const detailed = this.npcs.size < DETAILED_NPCS;
      const notes = new NpcNotes(npc.entity.handle, (note) => this.add("notes", note));
      reported = { npc, kind, status: "", previousStates, detailed, values: {}, notes };
      this.npcs.set(npc.entity.handle, reported);
      this.changedNpcs.add(reported);
    }
    if (reported) reported.npc = npc;
    return reported;
  }

  private describe(npc: NpcCore): number {
    const { type, machine } = npc;
    const { events, params } = type.manifest;
    const graph = machine?.describe() ?? NO_MACHINE;
    const key = JSON.stringify([type.name, graph]);
    if (!this.kinds.has(key)) {
      if (machine && !this.kindOfType.has(type.name)) this.kindOfType.set(type.name, this.kinds.size);
      this.kinds.set(key, this.kinds.size);
      this.graphs.push(graph);
      this.has2d ||= npc.space.is2d;
      this.add("kinds", {
        type: type.name,
        ...(npc.space.is2d && { space: npc.space.name }),
        graph,
        events,
        declaredPayloads: type.shape.border.ownEventManifests(),
        params: params.map(({ default: _, ...rest }) => rest),
        sensors: namedSensors(npc).map(([name, { kind }]) => [name, kind]),
      });
    }
    return this.kinds.get(key) as number;
  }

  /** Runs between transitions too, so that a state which is left in the tick that enters it counts. */
  private noteEntered(reported: ReportedNpc, targets: readonly string[]): void {
    const { npc, previousStates } = reported;
    const id = npc.entity.handle;
    const states = [...targets, ...npc.announcer.active.filter((name) => !previousStates.includes(name))];
    reported.previousStates = [...npc.announcer.active];
    if (states.length === 0) return;
    this.entered.set(id, [...new Set([...(this.entered.get(id) ?? []), ...states])]);
    this.breakOn(npc, states);
  }

  private breakOn(npc: NpcCore, states: readonly string[]): void {
    for (const { type, state, npc: name = npc.name } of this.watchRequest.breakpoints) {
      if (type === npc.type.name && name === npc.name && includesState(states, state))
        this.breakpointHit ??= { is: "break", id: npc.entity.handle, state };
    }
  }

  /** In a crowd, most NPCs' trees are read only at a transition or a sample. */
  private reportTrees(reported: ReportedNpc, time: number, sampling: boolean): void {
    const { npc, kind } = reported;
    const inner = npc.machine?.innerStates;
    if (!inner) return;
    const isFollowed = this.isFollowed(reported);
    const hasBreakpoint = this.watchRequest.breakpoints.some(({ type }) => type === npc.type.name);
    if (!(isFollowed || hasBreakpoint || sampling || this.changedNpcs.has(reported))) return;
    if (reported.trees?.inner !== inner || reported.trees.graph !== this.graphs[kind])
      reported.trees = new TreeWatch(this.graphs[kind], inner, !this.full && !reported.trees);
    const letters = reported.trees.changedResults(time);
    if (letters !== undefined) this.add("results", [npc.entity.handle, letters]);
    const scores = isFollowed
      ? reported.trees.changedScores(time, this.changedNpcs.has(reported))
      : reported.trees.endScores();
    if (scores) this.add("scores", [npc.entity.handle, scores]);
    if (hasBreakpoint) this.breakOn(npc, reported.trees.started);
  }

  private isFollowed({ detailed }: ReportedNpc): boolean {
    return detailed || this.npcs.size <= NPCS_WITH_GIZMOS;
  }

  private reportStatus(reported: ReportedNpc): void {
    const { npc, kind } = reported;
    const active = npc.machine?.activeLeaves ?? [];
    const fault =
      npc.status === NpcStatus.Halted ? `${npc.name}${npc.haltReason}`.slice(0, MAX_FAULT) : undefined;
    const status = `${kind} ${active.join("\n")} ${fault}`;
    if (status === reported.status) return;
    reported.previousStates = [...npc.announcer.active];
    reported.status = status;
    this.add("npcs", { id: npc.entity.handle, name: clipped(npc.name), kind, active, fault });
  }

  private reportValues(): void {
    let count = 0;
    for (const [id, reported] of this.npcs) {
      reported.detailed = count++ < DETAILED_NPCS || this.watchRequest.selected.includes(id);
      if (reported.detailed) this.reportValuesOf(reported);
    }
  }

  private reportValuesOf(reported: ReportedNpc): void {
    const { npc } = reported;
    // A flat machine is built for each NPC, and its tables can be edited while it runs.
    if (npc.machine?.kind !== "chart") reported.kind = this.describe(npc);
    for (const [part, rows] of Object.entries(valuesOf(npc)))
      this.reportRows(reported, part as ValueGroup, rows);
  }

  private reportRows({ npc, values }: ReportedNpc, part: ValueGroup, rows: readonly Row[]): void {
    const text = JSON.stringify(rows);
    if (text !== values[part]) this.add("values", [npc.entity.handle, part, rows]);
    values[part] = text;
  }

  private reportActions(reported: ReportedNpc): void {
    const { npc } = reported;
    // The host has cancelled the calls of an NPC that halted.
    const calls = npc.status === NpcStatus.Running ? npc.actionCalls : undefined;
    if (calls !== reported.actionCalls) this.reportRows(reported, "actions", calls ? actionsOf(npc) : []);
    reported.actionCalls = calls;
  }

  private reportTeamwork(reported: ReportedNpc, time: number): void {
    const { npc } = reported;
    if (npc.claims && this.isFollowed(reported)) this.reportRows(reported, "claims", claimsOf(npc));
    else if (reported.values.claims) {
      this.reportRows(reported, "claims", []);
      reported.values.claims = undefined;
    }
    if (!reported.detailed || !npc.latestSearch) return;
    reported.searches ??= new SearchWatch();
    const search = reported.searches.changedSearch(npc.latestSearch, npc.space, time);
    if (search) this.add("searches", [npc.entity.handle, search]);
  }

  private sample(time: number): Sample {
    this.sampledAt = time;
    const poses: number[] = [];
    const marks: [number, Gizmo[]][] = [];
    for (const [id, reported] of this.npcs) {
      const { npc } = reported;
      const { space, position, rotation } = npc;
      const gizmos =
        this.isFollowed(reported) && npc.status === NpcStatus.Running ? gizmosOf(npc) : undefined;
      const centre = this.centreHeight?.(id) ?? measuredCentreOf(npc);
      if (centre) marks.push([id, [...(gizmos ?? []), ["centre", rounded(centre)]]]);
      else if (gizmos) marks.push([id, gizmos]);
      poses.push(id, ...onMap(space, position), Math.round(space.yawOf(rotation)));
    }
    const beyond = Math.max(0, this.population - MAX_NPCS);
    return { is: "sample", time, poses, marks, figures: this.figures(this.has2d), beyond };
  }
}
