import type { ScriptHost } from "../wire/link.js";
import type { NpcCore } from "./core.js";
import { BlackboardStore } from "./messages/blackboard.js";
import { Mail } from "./messages/mail.js";
import { StormGuard } from "./messages/storm-guard.js";
import { Entity } from "./scene/entity.js";
import { EntityTable } from "./scene/entity-table.js";
import { Grid } from "./scene/grid.js";
import { HostLink } from "./scene/host-link.js";
import { Log } from "./scene/log.js";
import { ProjectSettings } from "./scene/project-settings.js";
import { StateNames } from "./scene/state-names.js";
import type { SceneClaims } from "./sharing/claim-owner.js";
import { NpcCheck } from "./waiting/npc-check.js";
import { Waiters } from "./waiting/waiters.js";

/** The parts that all NPCs share. */
export class Scene {
  /** Seconds in one tick of the phase that is running. */
  step = 0;
  /** Counts the errors that scripts have thrown. */
  faults = 0;
  /** Whether the host has ever sent `Resync`, as it does to reload and not to begin a game. */
  resynced = false;
  /** A hook has returned a promise. The runtime stops the NPC if it fails. */
  onPromise: (npc: NpcCore, promise: Promise<unknown>, state: string | undefined) => void = () => {};
  readonly link: HostLink;
  readonly log: Log;
  readonly entities: EntityTable;
  readonly project: ProjectSettings;
  /** In the order of spawning. */
  readonly npcs = new Set<NpcCore>();
  readonly waiters: Waiters;
  readonly grid: Grid<NpcCore>;
  readonly grid2d: Grid<NpcCore>;
  readonly storms: StormGuard;
  readonly mail: Mail;
  readonly stateNames: StateNames;
  readonly blackboards = new BlackboardStore();
  /** Made by the first claim. */
  claims: SceneClaims | undefined = undefined;

  private lazyWaitCheck: NpcCheck | undefined = undefined;

  constructor(host: ScriptHost) {
    this.link = new HostLink(host, {
      handleOf: (value) => (value instanceof Entity ? (value.gone ? 0 : value.handle) : undefined),
      entityOf: (handle) => this.entities.find(handle),
      readEntityRecord: (code, reader) => this.entities.readRecord(code, reader),
    });
    this.log = new Log(this.link.out);
    this.stateNames = new StateNames(this.npcs, this.log);
    this.entities = new EntityTable(this.link, this.log, this.stateNames);
    this.waiters = new Waiters(this.link, this.entities);
    this.grid = new Grid(this.npcs, this.waiters);
    this.grid2d = new Grid(this.npcs, this.waiters, true);
    this.entities.onInputChanged = (entity) => {
      (entity.npc as NpcCore | undefined)?.waiting?.wake();
      this.waiters.wakeFor(entity);
    };
    this.storms = new StormGuard(this.log, this.entities);
    this.mail = new Mail([this.grid, this.grid2d], this.storms);
    this.project = new ProjectSettings(this.link);
  }

  get waitCheck(): NpcCheck {
    this.lazyWaitCheck ??= new NpcCheck();
    return this.lazyWaitCheck;
  }

  /** The NPC that has this handle, if any. */
  npc(handle: number): NpcCore | undefined {
    return this.entities.find(handle)?.npc as NpcCore | undefined;
  }

  /** Drops all that the host will send again, or no longer remembers. */
  resync(): void {
    this.resynced = true;
    this.entities.forgetWatches();
    this.project.forgetAnswers();
    this.link.forgetNames();
  }

  endFrame(): void {
    this.mail.deliver();
    this.entities.dropUnusedWatches();
    this.log.flush();
  }
}
