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
  private tags: readonly string[] | undefined;
  private open = true;
  private source = { layers: "in the layers option", tags: "in the tags option" };

  constructor(layers?: readonly string[], tags?: readonly string[]) {
    for (const name of layers ?? []) this.layer(name);
    this.open = layers === undefined;
    this.tags = tags && [...BUILT_IN_TAGS, ...tags];
  }

  /** Takes a Unity project's settings. Its layers keep their numbers, since stored masks count on them. */
  adopt(layers: readonly (string | undefined)[], tags: readonly string[]): void {
    for (const [index, name] of this.layers.entries()) {
      if (index < FIRST_USER_LAYER || name === undefined || layers[index] === name) continue;
      if (layers[index] === undefined && !layers.includes(name)) continue;
      throw new Error(
        `The world already has "${name}" as layer ${index}, which the scene has not. ` +
          "Add the scene before anything else, and leave out the layers option.",
      );
    }
    for (const [index, name] of layers.entries()) this.layers[index] = name ?? this.layers[index];
    this.tags = [...(this.tags ?? BUILT_IN_TAGS), ...tags];
    this.open = false;
    this.source = { layers: "a layer of the scene's project", tags: "a tag of the scene's project" };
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
    throw new Error(`Layer "${name}" is not ${this.source.layers}.${didYouMean(name, names)}`);
  }

  hasTag(name: string): boolean {
    return this.tags?.includes(name) ?? true;
  }

  checkTag(name: string): void {
    if (this.hasTag(name)) return;
    throw new Error(`Tag "${name}" is not ${this.source.tags}.${didYouMean(name, this.tags ?? [])}`);
  }
}
