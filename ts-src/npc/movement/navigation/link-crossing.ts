import type { SavedForm } from "../../../machine/snapshot/saved-form.js";
import { Vector3, type Vector3Like } from "../../../math/vector3.js";
import { Driver, LinkKind } from "../../../wire/codes.js";
import { type readLink, writeCross, writeEndCross } from "../../../wire/records.g.js";
import { checkFinite } from "../../checks.js";
import type { Entity } from "../../scene/entity.js";
import type { NavigationOwner } from "./owner.js";
import { groundBelow } from "./queries.js";
import type { LinkInfo, NavLink } from "./types.js";

/** The number of Unity's built-in area Jump. */
const JUMP_AREA = 2;
/** In m/s. */
const CLIMB_SPEED = 2;
const MIN_JUMP_SPEED = 4;
const MIN_WALK_SPEED = 1;
/** A jump rises this share of its length above the straight line. */
const ARC = 0.25;
const TURN_RATE = 10;

const next = new Vector3();
const bend = new Vector3();

/** Takes an agent over one off-mesh link. It needs no goal, so a stop lets it finish. */
export class LinkCrossing implements NavLink {
  readonly start = new Vector3();
  readonly end = new Vector3();
  kind: LinkInfo["kind"] = "walk";
  area = 0;
  entity: Entity | undefined = undefined;
  private speed = 0;
  /** Where the default crossing began or took over again, and the metres that it has come since. */
  private readonly from = new Vector3();
  private travelled = -1;
  /** Where a state has put it in this tick, if it has. */
  private placedAt: Vector3 | undefined = undefined;
  private isFinished = false;

  constructor(private readonly npc: NavigationOwner) {}

  begin(
    { start, end, kind, area }: ReturnType<typeof readLink>,
    entity: Entity | undefined,
    speed: number,
  ): void {
    this.start.copy(start);
    this.end.copy(end);
    this.area = area;
    this.entity = entity;
    const isSteep =
      Math.abs(this.npc.space.heightAbove(end, start)) > this.npc.space.flatDistance(end, start);
    if (kind !== LinkKind.Manual || area === JUMP_AREA) this.kind = "jump";
    else this.kind = isSteep ? "climb" : this.spansGap() ? "jump" : "walk";
    const least = this.kind === "jump" ? MIN_JUMP_SPEED : MIN_WALK_SPEED;
    this.speed = this.kind === "climb" ? CLIMB_SPEED : Math.max(speed, least);
  }

  get info(): LinkInfo {
    const { kind, area, entity } = this;
    return { start: this.start.clone(), end: this.end.clone(), kind, area, entity };
  }

  moveTo(point: Vector3Like): void {
    checkFinite(point, "link.moveTo");
    this.placedAt = Vector3.from(point);
  }

  wait(): void {
    this.moveTo(this.npc.position);
  }

  finish(): void {
    this.isFinished = true;
  }

  /** Gives this tick's commands. Returns false once the link has been crossed. */
  drive(): boolean {
    const { npc, placedAt } = this;
    const { body, link, entity } = npc;
    this.placedAt = undefined;
    const isHandedOver = body.driver !== Driver.Script;
    if (placedAt || isHandedOver || this.travelled < 0) {
      // The default begins in the next tick, from wherever the body is then. This tick's dt may cover a long wait.
      this.travelled = 0;
      next.copy(placedAt ?? npc.position);
    } else this.advance();
    if (this.isFinished) writeEndCross(link.out, entity.handle, this.end);
    else writeCross(link.out, entity.handle, next);
    // One who climbs down faces the ladder too.
    const way = this.kind === "climb" && npc.space.heightAbove(this.end, this.start) < 0 ? -1 : 1;
    if (!placedAt && !body.hasTurned)
      body.face(bend.copy(this.end).subtract(this.start).scale(way), TURN_RATE);
    return !this.isFinished;
  }

  saveAndLoad(form: SavedForm): void {
    this.start.copy(form.field("start", this.start));
    this.end.copy(form.field("end", this.end));
    this.kind = form.field("kind", this.kind);
    this.area = form.field("area", this.area);
    this.entity = form.field("entity", this.entity);
    this.speed = form.field("speed", this.speed);
    this.from.copy(form.field("from", this.from));
    this.travelled = form.field("travelled", this.travelled);
  }

  private spansGap(): boolean {
    const { npc } = this;
    const depthAt = (point: Vector3): number | undefined => groundBelow(npc, npc.space.above(point, 1), 4);
    const atStart = depthAt(this.start);
    return (
      atStart !== undefined && (depthAt(Vector3.lerp(this.start, this.end, 0.5)) ?? Infinity) > atStart + 0.5
    );
  }

  private advance(): void {
    const { from, end, kind } = this;
    const { space } = this.npc;
    if (this.travelled === 0) from.copy(this.npc.position);
    this.travelled += this.speed * this.npc.dt;
    // A climb goes up and then across, or across and then down.
    if (kind !== "climb") bend.copy(from);
    else if (space.heightAbove(end, from) > 0) space.setHeight(bend.copy(from), space.heightOf(end));
    else space.setHeight(bend.copy(end), space.heightOf(from));
    const first = space.distance(from, bend);
    const second = space.distance(bend, end);
    if (this.travelled >= first + second) this.isFinished = true;
    else if (this.travelled < first) Vector3.lerp(from, bend, this.travelled / first, next);
    else {
      const share = (this.travelled - first) / second;
      Vector3.lerp(bend, end, share, next);
      if (kind === "jump") space.raise(next, 4 * ARC * second * share * (1 - share));
    }
  }
}
