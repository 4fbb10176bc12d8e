import { flatGraph, pathOfNode } from "../../../machine/flat-graph.js";
import type { Breakpoint, PathCorners } from "../../../runtime/studio/messages.js";
import type { Payloads } from "../payloads/payload-type.js";
import {
  type FromPage,
  firstStatus,
  type LevelMessage,
  type LevelView,
  LIMITS,
  type Status,
  type ToPage,
} from "../protocol.js";
import { activePaths } from "./active-paths.js";
import { firstBreak } from "./breaks.js";
import { History, indexAt, type Npc, type Span, spanAt } from "./history.js";
import { lifeAt } from "./lives.js";
import { Notices } from "./notices.js";
import { levelOn, type Plane, shownPlane } from "./plane.js";
import { hasName, search } from "./search.js";

const MAX_ZOOM = 256;

/** Where the user is in a run, which a reload of the page keeps. */
export interface Bookmark {
  readonly run: string;
  readonly playhead?: number;
  readonly replaying: boolean;
  readonly selection?: { readonly id: number; readonly name: string };
}

/** What the page knows and shows. Change it through its methods, which ask for a redraw. */
export class Store {
  status: Status = firstStatus("unity", "");
  history = new History();
  level: LevelMessage | undefined;
  link: "connecting" | "open" | "lost" = "connecting";
  payloads: Payloads = { state: "reading" };
  readonly notices = new Notices(() => this.changed());
  query = "";
  speed = 1;
  /** How many times the timeline is magnified. */
  zoom = 1;
  /** Where the playhead is, or undefined while it follows the newest moment. */
  private playhead: number | undefined;
  /** Whether the playhead moves on through the history. */
  private replaying = false;
  /** The name finds the same NPC in the next run. */
  private selection: Bookmark["selection"];
  /** Unity sends these apart from the samples. */
  private routes: readonly PathCorners[] = [];
  /** The past of a run while it arrives. It is shown once it is whole. */
  private arriving: [message: ToPage, size: number][] | undefined;
  send: (message: FromPage) => void = () => {};
  changed: () => void = () => {};

  constructor(bookmark?: Bookmark) {
    if (!bookmark) return;
    this.status = { ...this.status, run: bookmark.run };
    ({ playhead: this.playhead, replaying: this.replaying, selection: this.selection } = bookmark);
  }

  get bookmark(): Bookmark {
    const { status, playhead, replaying, selection } = this;
    return { run: status.run, playhead, replaying, selection };
  }

  get time(): number {
    const { start, end } = this.history;
    return Math.max(start, Math.min(this.playhead ?? end, end));
  }

  /** Whether the run is over and has arrived whole. */
  get isFinishedRun(): boolean {
    return this.status.source === "recording" || this.status.source === "run";
  }

  /** Whether there is a game to control. */
  get controllable(): boolean {
    return (
      !this.isFinishedRun &&
      this.link === "open" &&
      (this.status.game === "playing" || this.status.game === "paused")
    );
  }

  /** Whether what is shown is the game as it is now. */
  get isLive(): boolean {
    return this.controllable && this.playhead === undefined;
  }

  get playing(): boolean {
    return this.isLive ? this.status.game === "playing" : this.replaying;
  }

  get selected(): Npc | undefined {
    return this.selection && this.history.npcs.get(this.selection.id);
  }

  /** The plane that the map shows. */
  get plane(): Plane {
    return shownPlane(this.nearestSpan, this.level);
  }

  /** The scenery on that plane. */
  get scenery(): LevelView | undefined {
    return levelOn(this.plane, this.level);
  }

  /** The selected NPC's span now, or else the nearest, for its type and chart. */
  get nearestSpan(): Span | undefined {
    const spans = this.selected?.spans ?? [];
    return spans[Math.max(0, indexAt(spans, this.time))];
  }

  /** The NPCs that the search finds. */
  get listed(): Npc[] {
    return search(this.history, this.query, this.time);
  }

  receive(text: string): void {
    const message: ToPage = JSON.parse(text);
    if (message.is === "status" && message.source === "recording" && message.run !== this.status.run)
      this.arriving ??= [];
    if (message.is === "caughtUp") this.catchUp();
    else if (this.arriving) this.arriving.push([message, text.length]);
    else {
      this.take(message, text.length);
      if (message.is === "news" && message.npcs) this.keepSelection();
    }
    this.changed();
  }

  /** Each connection starts with the run's whole past. */
  setLink(link: Store["link"]): void {
    this.link = link;
    this.arriving = link === "open" ? [] : undefined;
    // A server that has started again knows no breakpoints.
    const { breakpoints } = this.status;
    if (link === "open" && breakpoints.length > 0) this.send({ is: "breakpoints", breakpoints });
    if (link === "lost") {
      this.status = { ...this.status, errors: [], runErrors: [], strayErrors: [], warnings: [] };
      this.notices.end();
    }
    this.changed();
  }

  set(changes: Partial<Pick<Store, "query" | "speed">>): void {
    Object.assign(this, changes);
    this.changed();
  }

  zoomTime(by: number): void {
    this.zoom = Math.max(1, Math.min(MAX_ZOOM, this.zoom * by));
    this.changed();
  }

  select(npc: Npc | undefined): void {
    if (!npc) return;
    this.selection = { id: npc.id, name: npc.name };
    this.send({ is: "select", id: npc.id });
    this.changed();
  }

  /** Selects what the search has found, unless the selected NPC is as good a match. */
  selectFound(): void {
    const { listed, selected, query, time } = this;
    const named = listed.filter((npc) => hasName(npc, query));
    const best = named.length > 0 ? named : listed;
    if (!selected || !best.includes(selected)) this.select(best.find((npc) => spanAt(npc, time)) ?? best[0]);
  }

  /** Goes to the first difference from a recording, and selects its NPC. */
  showDifference(): void {
    const { difference } = this.status.verdict ?? {};
    if (!difference) return;
    this.seek(difference.time);
    this.query = "";
    this.select(this.history.npcs.get(difference.id));
  }

  /** Shows a moment, and pauses the game so that the history stays put. */
  seek(time: number): void {
    const { start, end } = this.history;
    if (this.controllable && this.status.game === "playing") this.send({ is: "pause" });
    this.playhead = time >= end && !this.isFinishedRun ? undefined : Math.max(start, Math.min(time, end));
    this.replaying = false;
    this.notices.end("pause");
    this.followLife();
    this.changed();
  }

  togglePlay(): void {
    this.notices.end("pause");
    if (this.isLive) this.send({ is: this.playing ? "pause" : "play" });
    else {
      if (this.time >= this.history.end) this.playhead = this.history.start;
      this.replaying = !this.replaying;
    }
    this.changed();
  }

  /** One sample on or back. At the newest moment, forward is one step of the game. */
  step(direction: 1 | -1): void {
    this.notices.end("pause");
    if (direction > 0 && this.isLive) this.send({ is: "step" });
    else this.jump(this.history.samples, direction);
  }

  /** To the next or the previous of these moments. */
  jump(moments: readonly { readonly time: number }[], direction: 1 | -1): void {
    const at = direction > 0 ? indexAt(moments, this.time) + 1 : indexAt(moments, this.time - 1e-6);
    this.seek(moments[at]?.time ?? direction * Infinity);
  }

  restart(): void {
    if (this.status.source === "scenario") this.send({ is: "restart" });
    else if (this.isFinishedRun) {
      this.seek(0);
      this.togglePlay();
    }
  }

  /** Moves a replaying playhead on. */
  elapse(seconds: number): void {
    if (!this.replaying) return;
    const from = this.time;
    this.playhead = Math.min(this.history.end, from + seconds * this.speed);
    const { breakpoints } = this.status;
    const reached = this.isFinishedRun && firstBreak(this.history, breakpoints, from, this.playhead);
    this.followLife();
    if (reached) {
      this.seek(reached.time);
      this.stopAt(reached.npc, reached.state);
    } else if (this.playhead >= this.history.end && this.history.samples.length > 0) {
      this.seek(Infinity);
      if (this.isLive) this.send({ is: "play" });
    }
    this.changed();
  }

  toggleBreakpoint(point: Breakpoint): void {
    const all = this.status.breakpoints;
    const others = all.filter(
      ({ type, state, npc }) => type !== point.type || state !== point.state || npc !== point.npc,
    );
    const breakpoints = others.length < all.length ? others : [...all, point];
    this.status = { ...this.status, breakpoints };
    this.send({ is: "breakpoints", breakpoints });
    this.changed();
  }

  private take(message: ToPage, size: number): void {
    const { notices } = this;
    switch (message.is) {
      case "status":
        this.takeStatus(message);
        break;
      case "level":
        this.level = message;
        break;
      case "routes":
        this.routes = message.routes;
        break;
      case "payloads":
        this.payloads = message.payloads;
        break;
      case "notice":
        notices.show({ about: "run", text: message.text });
        break;
      case "over":
        notices.show({
          about: "pause",
          text: "The scenario is over. Play lets it run on, and R starts it again.",
        });
        break;
      case "reloaded":
        notices.show(
          message.notes.length === 0
            ? { about: "reload", text: "Reloaded. The NPCs carry on with the new code." }
            : { about: "reload", text: "Reloaded, with these changes to the NPCs:", details: message.notes },
        );
        break;
      case "break":
        this.stopAt(this.history.npcs.get(message.id), message.state);
        break;
      case "news":
      case "sample":
        if (message.is === "sample") message.routes ??= this.routes;
        this.history.add(message, size);
    }
  }

  private takeStatus(status: Status): void {
    const before = this.status;
    this.status = status;
    if (status.failures !== before.failures) this.notices.end("reload");
    if (status.game !== before.game && status.game !== "paused") this.notices.end("pause");
    if (status.run === before.run) return;
    this.notices.end();
    this.clearHistory();
    // A save replays the same recording, so the user stays at the moment that they are looking at.
    const isSameRecording = before.source === "recording" && before.name === status.name;
    if (isSameRecording && before.verdict && status.source === "recording") return;
    this.playhead = this.isFinishedRun ? 0 : undefined;
    this.replaying = this.isFinishedRun;
  }

  private clearHistory(): void {
    this.history = new History(this.isFinishedRun ? { seconds: Infinity, characters: Infinity } : LIMITS);
    this.level = undefined;
    this.routes = [];
  }

  private catchUp(): void {
    const [first, ...rest] = this.arriving ?? [];
    this.arriving = undefined;
    if (!first) return;
    this.take(...first);
    this.clearHistory();
    for (const each of rest) this.take(...each);
    const { selected, selection, time } = this;
    const npcs = [...this.history.npcs.values()];
    const same =
      selected?.name === selection?.name ? selected : npcs.find(({ name }) => name === selection?.name);
    this.select(same ?? npcs.find((npc) => spanAt(npc, time)) ?? npcs[0]);
    this.followLife();
    const { opensAt } = this.status;
    if (!opensAt) return;
    this.select(npcs.find(({ name }) => name === opensAt.npc));
    this.seek(opensAt.time);
    this.notices.show({ about: "run", text: opensAt.text });
  }

  /** In a live run, after NPCs have come or changed. */
  private keepSelection(): void {
    const { selected, selection } = this;
    if (selected && selected.name === selection?.name && selected.goneAt === Infinity) return;
    const living = [...this.history.npcs.values()].filter(({ goneAt }) => goneAt === Infinity);
    const sameName = living.find(({ name }) => name === selection?.name);
    if (!selected || this.playhead === undefined) this.select(sameName ?? (selected ? undefined : living[0]));
  }

  /** After the playhead has moved. */
  private followLife(): void {
    const { selected } = this;
    const life = selected && lifeAt(this.history, selected, this.time);
    if (life !== selected) this.select(life);
  }

  private stopAt(npc: Npc | undefined, state: string): void {
    this.select(npc);
    const span = npc && spanAt(npc, this.isFinishedRun ? this.time : this.history.end);
    const states = span ? flatGraph(span.kind.graph).states : [];
    const path = states.find(({ name }) => name === state)?.path ?? pathOfNode(state);
    const ending = activePaths(span).has(path) ? "" : ", and left it in the same tick";
    this.notices.show({ about: "pause", text: `Paused: ${npc?.name} entered ${state}${ending}.` });
  }
}
