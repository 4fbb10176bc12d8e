import { printable } from "../../terminal.js";

/** In pixels, from the top left. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Spot {
  readonly width: number;
  readonly height: number;
}

export const INK = "#1e2733";
export const FAINT = "#5f6b7a";
export const PAPER = "#ffffff";
export const FONTS = "Inter, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif";

/** Finished SVG. Any other content is text, and is escaped. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | false | undefined | readonly Content[];
type Attributes = Readonly<Record<string, string | number | undefined>>;

export function element(name: string, attributes: Attributes, ...content: Content[]): Markup {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? round(value) : escaped(value)}"`,
  );
  const inner = render(content);
  const end = name === "tspan" ? "" : "\n";
  return new Markup(`<${name}${written.join("")}${inner ? `>${inner}</${name}>` : "/>"}${end}`);
}

export function text({ x, y }: Spot, content: Content, attributes: Attributes = {}): Markup {
  return element("text", { x, y, ...attributes }, content);
}

/** Path data for a line through the spots. */
export function through(spots: readonly Spot[]): string {
  return `M${spots.map(({ x, y }) => `${round(x)} ${round(y)}`).join("L")}`;
}

/**
 * A generous guess in pixels, since the viewer chooses the font. Chinese, Japanese and Korean characters are
 * square.
 */
export function widthOf(words: string, size: number): number {
  let ems = 0;
  for (const letter of printable(words))
    ems += letter >= "\u2e80" ? 1.05 : /[A-Zmw]/.test(letter) ? 0.76 : 0.56;
  return ems * size;
}

/** Cut short with an ellipsis if it is wider than `room` pixels. */
export function fitted(words: string, size: number, room: number): string {
  if (widthOf(words, size) <= room) return words;
  const letters = [...words].slice(0, room / size / 0.5);
  while (letters.length > 0 && widthOf(`${letters.join("")}…`, size) > room) letters.pop();
  return letters.length > 0 ? `${letters.join("")}…` : "";
}

function round(value: number): number {
  return Math.round(value * 100) / 100;
}

function render(content: Content): string {
  if (!content) return "";
  if (content instanceof Markup) return content.source;
  return typeof content === "string" ? escaped(content) : content.map(render).join("");
}

function escaped(words: string): string {
  return printable(words).replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
