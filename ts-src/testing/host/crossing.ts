import { Vector3, type Vector3Like } from "../../math/vector3.js";
import { LinkKind } from "../../wire/codes.js";
import type { Actor } from "./actor.js";

/** Unity's area Jump. */
export const JUMP_AREA = 2;
const KINDS = { manual: LinkKind.Manual, dropDown: LinkKind.DropDown, jumpAcross: LinkKind.JumpAcross };

/** What a script learns of an off-mesh link, apart from its ends. */
export interface LinkTraits {
  /** Default "manual". The other two stand for links that Unity's bake makes, which have no object. */
  readonly kind?: keyof typeof KINDS;
  /** Unity's area index. Default 2, Jump, which only an agent takes. 0 is Walkable. */
  readonly area?: number;
}

/** Checks the traits, and gives them as the wire has them. */
export function readTraits({ kind = "manual", area = JUMP_AREA }: LinkTraits): {
  kind: LinkKind;
  area: number;
} {
  if (!Object.hasOwn(KINDS, kind))
    throw new Error(`"${kind}" is not a kind of link. Use ${Object.keys(KINDS).join(", ")}.`);
  if (!Number.isInteger(area) || area < 0 || area > 31)
    throw new RangeError(`A link's area must be a whole number from 0 to 31, not ${area}.`);
  return { kind: KINDS[kind], area };
}

/** An off-mesh link in an agent's direction of travel. */
export interface DirectedLink {
  readonly start: Vector3;
  readonly end: Vector3;
  readonly kind: LinkKind;
  readonly area: number;
  /** The script is told of it only for a manual link. */
  readonly actor: Actor | undefined;
}

/** An agent's time off the navmesh. */
export class Crossing {
  /**
   * - "waiting": it has reached a link, and stands still.
   * - "scripted": a `Cross` stands.
   * - "finishing": its script has halted, so it goes on to the link's end by itself.
   */
  state: "none" | "waiting" | "scripted" | "finishing" = "none";
  /** A `Cross` may stand without a link. */
  link: DirectedLink | undefined;
  /** Where the body was at the end of the last step, from which its velocity is measured. */
  readonly lastPosition = new Vector3();

  get active(): boolean {
    return this.state !== "none";
  }

  /** The link that the script is to be told of. */
  get waitingAt(): DirectedLink | undefined {
    return this.state === "waiting" ? this.link : undefined;
  }

  reach(link: DirectedLink, position: Vector3Like): void {
    this.link = link;
    this.enter("waiting", position);
  }

  enter(state: "waiting" | "scripted" | "finishing", position: Vector3Like): void {
    if (!this.active) this.lastPosition.copy(position);
    this.state = state;
  }

  clear(): void {
    this.state = "none";
    this.link = undefined;
  }
}
