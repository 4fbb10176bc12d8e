import { formatCoverage } from "../../testing/coverage/report.js";
import { describeMove, describePoint } from "../../testing/playtest/story.js";
import { printableLines } from "../build/diagnose.js";
import { shortPath } from "../problem.js";
import { counted, paint, printable } from "../terminal.js";
import type { WrittenResult } from "./files.js";

/** A playtest's result as text. `elapsed` is the seconds that it took. */
export function describeResult(result: WrittenResult, elapsed: number): string {
  const { scenario, runs, seconds, seed, gameSeconds, findings, coverage, notes, map } = result;
  const played =
    gameSeconds >= 3600 ? `${(gameSeconds / 3600).toFixed(1)} h` : `${Math.round(gameSeconds / 60)} min`;
  const summary = `${counted(runs, "run")} of ${seconds} s, seed ${seed}: ${played} of game time in ${Math.ceil(elapsed)} s`;
  return [
    `${paint("bold", printable(scenario))} (${summary})`,
    ...findings.map((finding, i) => describeFinding(finding, i + 1, runs)),
    `${paint("bold", "Reached")}\n${indented(formatCoverage(coverage).split("\n").map(printable))}`,
    ...notes.map((note) => `${paint("yellow", "note:")} ${printable(note)}`),
    map === undefined
      ? paint("green", "No findings.")
      : `${paint("red", `${counted(findings.length, "finding")}.`)} The map of where they showed is ${printable(shortPath(map))}`,
  ].join("\n\n");
}

function describeFinding(finding: WrittenResult["findings"][number], number: number, of: number): string {
  const { message, details, story, time, npc, state, position, runs, page, test } = finding;
  const line = (at: number, text: string) => `${paint("dim", `${at.toFixed(2).padStart(6)} s`)}  ${text}`;
  const moment = line(time, paint("cyan", printable(`${npc} is in ${state}, at ${describePoint(position)}`)));
  const moves = story.moves.map((move) => line(move.at, printable(describeMove(move))));
  const before = story.moves.filter(({ at }) => at <= time).length;
  return [
    `${paint("red", `${number}.`)} ${paint("bold", printable(message))} ${paint("dim", `(in ${runs} of ${counted(of, "run")})`)}`,
    indented([
      ...(details ? printableLines(details).map((each) => each.trimStart()) : []),
      ...(moves.length === 0 ? ["It takes no move: the scenario's own script leads to it."] : []),
      ...moves.slice(0, before),
      moment,
      ...moves.slice(before),
      ...(page && test
        ? [`Watch: ${printable(shortPath(page))}`, `Test:  ${printable(shortPath(test))}`]
        : []),
    ]),
  ].join("\n");
}

const indented = (lines: readonly string[]): string => lines.map((line) => `   ${line}`).join("\n");
