import type { Vector3 } from "../../math/vector3.js";
import { AnimatorWrite } from "../../wire/codes.js";
import { type Point, positive, toVector } from "./point.js";

/** One state of an Animator, and the clip that it plays. */
export interface Clip {
  /** How long it takes to play once. It must be above 0. */
  readonly seconds: number;
  /** Whether it starts again at its end. Default false. */
  readonly loop?: boolean;
  /** The trigger parameter that plays it. A cross-fade to its name always does. */
  readonly trigger?: string;
  /** m/s in the NPC's own space, applied while root motion drives the body. */
  readonly rootVelocity?: Point;
  /** Animation events by name, each at so many seconds into the clip. */
  readonly events?: Readonly<Record<string, number>>;
  /** Default 0. */
  readonly layer?: number;
}

interface Playing {
  readonly name: string;
  readonly clip: Clip;
  readonly velocity: Vector3 | undefined;
  elapsed: number;
}

/** Plays one declared clip per layer, with no blending. */
export class MockAnimator {
  /** Each parameter's last value. A trigger is true until a clip takes it. */
  readonly parameters: Record<string, number | boolean> = {};
  private readonly layers = new Map<number, Playing>();
  private readonly clips: ReadonlyMap<string, Clip>;

  /** @internal */
  constructor(clips: Readonly<Record<string, Clip>> = {}) {
    this.clips = new Map(Object.entries(clips));
    for (const [name, { seconds, events = {} }] of this.clips) {
      positive(seconds, `The length of clip "${name}"`);
      for (const [event, at] of Object.entries(events)) {
        if (at >= 0 && at <= seconds) continue;
        throw new RangeError(`Event "${event}" at ${at} s is outside clip "${name}", 0 to ${seconds} s.`);
      }
    }
  }

  /** The name of the clip that is playing on a layer, if any. */
  playing(layer = 0): string | undefined {
    return this.layers.get(layer)?.name;
  }

  /** @internal */
  get hasClips(): boolean {
    return this.clips.size > 0;
  }

  /** Plays a declared clip from its start, in place of whatever its layer was playing. */
  play(name: string): void {
    const clip = this.clips.get(name);
    if (!clip) throw new Error(`There is no clip "${name}". Declare it in the NPC's clips option.`);
    const velocity = clip.rootVelocity && toVector(clip.rootVelocity, `The rootVelocity of "${name}"`);
    this.layers.set(clip.layer ?? 0, { name, clip, velocity, elapsed: 0 });
  }

  /** @internal A state that the test did not declare still interrupts the clip before it. */
  crossFade(name: string, layer: number): void {
    if (this.clips.has(name)) this.play(name);
    else this.layers.delete(Math.max(0, layer));
  }

  /** @internal */
  write(write: AnimatorWrite, name: string, value: number): void {
    const isNumber = write === AnimatorWrite.Float || write === AnimatorWrite.Integer;
    const isSet = write === AnimatorWrite.Trigger || (write === AnimatorWrite.Bool && value !== 0);
    this.parameters[name] = isNumber ? value : isSet;
  }

  /** @internal */
  progress(name: string, layer: number): number | undefined {
    const playing = this.layers.get(Math.max(0, layer));
    return playing?.name === name ? playing.elapsed / playing.clip.seconds : undefined;
  }

  /** @internal */
  get rootVelocity(): Vector3 | undefined {
    return this.layers.get(0)?.velocity;
  }

  /** @internal */
  reset(): void {
    this.layers.clear();
    for (const name of Object.keys(this.parameters)) delete this.parameters[name];
  }

  /** @internal */
  step(dt: number, fire: (event: string) => void): void {
    if (this.clips.size === 0) return;
    for (const [name, { trigger }] of this.clips) {
      if (trigger === undefined || this.parameters[trigger] !== true) continue;
      this.parameters[trigger] = false;
      this.play(name);
    }
    for (const [layer, playing] of this.layers) {
      const { seconds, loop, events = {} } = playing.clip;
      const before = playing.elapsed;
      // A clip stays for one step past its end, so that a script can see a progress of 1.
      if (!loop && before >= seconds) {
        this.layers.delete(layer);
        continue;
      }
      playing.elapsed = Math.round((before + dt) * 1e9) / 1e9;
      for (const [event, at] of Object.entries(events)) {
        const passes = (time: number) =>
          time === 0 || time < at ? 0 : loop ? 1 + Math.floor((time - at) / seconds) : 1;
        if (passes(playing.elapsed) > passes(before)) fire(event);
      }
    }
  }
}
