import { didYouMean } from "../../machine/suggest.js";

const BUILT_IN_LAYERS = ["Default", "TransparentFX", "Ignore Raycast", undefined, "Water", "UI"];
const BUILT_IN_TAGS = [
  "Untagged",
  "Respawn",
  "Finish",
  "EditorOnly",
  "MainCamera",
  "Player",
  "GameController",
];
const FIRST_USER_LAYER = 6;
const LAYERS = 32;

/** Unity's Tags and Layers settings. Where no list is given, every name is defined by its first use. */
export class TagsAndLayers {
  private readonly layers = [...BUILT_IN_LAYERS];
  private readonly tags: readonly string[] | undefined;
  private open = true;

  constructor(layers?: readonly string[], tags?: readonly string[]) {
    for (const name of layers ?? []) this.layer(name);
    this.open = layers === undefined;
    this.tags = tags && [...BUILT_IN_TAGS, ...tags];
  }

  layer(name: string): number | undefined {
    const index = this.layers.indexOf(name);
    if (index >= 0) return index;
    if (!this.open) return undefined;
    if (this.layers.length === LAYERS) {
      throw new RangeError(
        `Layer "${name}" is one too many: there is room for ${LAYERS - FIRST_USER_LAYER}.`,
      );
    }
    return this.layers.push(name) - 1;
  }

  /** The bit of a layer that must be defined. */
  mask(name: string): number {
    const layer = this.layer(name);
    if (layer !== undefined) return 1 << layer;
    const names = this.layers.filter((each) => each !== undefined);
    throw new Error(`Layer "${name}" is not in the layers option.${didYouMean(name, names)}`);
  }

  hasTag(name: string): boolean {
    return this.tags?.includes(name) ?? true;
  }

  checkTag(name: string): void {
    if (this.hasTag(name)) return;
    throw new Error(`Tag "${name}" is not in the tags option.${didYouMean(name, this.tags ?? [])}`);
  }
}
