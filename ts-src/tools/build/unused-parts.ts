import { sep } from "node:path";
import type { Plugin } from "esbuild";
import { librarySource } from "./library.js";

/** A large part of the library that every NPC could reach, so that esbuild cannot tell when it is unused. */
export interface OptionalPart {
  /** The one file through which the library uses it. */
  readonly file: string;
  /** Code that uses the part has this word. */
  readonly word: RegExp;
  /** The library's own files that have the word without using the part. */
  readonly offering: readonly string[];
  /** What takes the file's place. */
  readonly standIn: string;
}

const PARTS: readonly OptionalPart[] = [
  // Navigation is a quarter of a small bundle.
  {
    file: librarySource("npc/movement/navigation/navigation.ts"),
    word: /\bnav\b/,
    offering: [
      `npc/movement/navigation${sep}`,
      `npc/movement/platform${sep}`,
      `npc/waiting${sep}`,
      `runtime${sep}`,
      "npc/core.ts",
    ].map(librarySource),
    standIn: `export class Navigation {
  static isInBundle = false;
  constructor() {
    throw new Error("The release bundle has no navigation, since no file in it has the word nav. Write npc.nav, not a computed key.");
  }
}`,
  },
  {
    file: librarySource("npc/movement/platform/index.ts"),
    word: /\bsideView\b/,
    offering: [`npc${sep}`, `runtime${sep}`, `states${sep}`].map(librarySource),
    standIn:
      "export class SideViewBody { static isInBundle = false; } export class PlatformTrip {} export class Walker {}",
  },
];

/** The parts that no file of a bundle can reach. A file whose text is not known may reach any. */
export function findUnusedParts(
  files: readonly (string | undefined)[],
  texts: readonly (string | null)[] | undefined,
): OptionalPart[] {
  return PARTS.filter(({ word, offering }) =>
    files.every((file, i) => {
      const text = texts?.[i];
      return (
        offering.some((path) => file?.startsWith(path)) || (typeof text === "string" && !word.test(text))
      );
    }),
  );
}

/** Puts a stand-in in the place of each part that `unused` lists at the time. */
export function unusedPartsPlugin(unused: () => readonly OptionalPart[]): Plugin {
  return {
    name: "puerfsm-unused-parts",
    setup(build) {
      build.onLoad({ filter: /(navigation|index)\.ts$/, namespace: "file" }, ({ path }) => {
        const part = unused().find(({ file }) => file === path);
        return part && { contents: part.standIn, loader: "ts" };
      });
    },
  };
}
