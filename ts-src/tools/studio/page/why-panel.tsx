import { clock, Empty } from "./controls.js";
import { explain, isWait } from "./explain.js";
import { type Entry, indexAt, isTransition, itemAt, type Npc } from "./history.js";
import type { Store } from "./store.js";
import { spanColour } from "./theme.js";

const SHOWN = 60;

/** What the selected NPC waits for at the playhead, and then what has happened to it, newest first. */
export function WhyPanel({ store }: { readonly store: Store }) {
  const { selected: npc, time } = store;
  const { waits, past } = splitEntries(npc, time);
  const list = (entries: readonly Entry[], name: string) =>
    npc && (
      <ol aria-label={name}>
        {entries.map((entry, index) => (
          <Line key={index} {...{ store, npc, entry }} />
        ))}
      </ol>
    );
  return (
    <section class="panel why" aria-label="Why">
      <header>
        <h2>Why</h2>
        <span class="aside">and why not, newest first</span>
      </header>
      {waits.length + past.length === 0 ? (
        <Empty title="Nothing yet">
          Each transition appears here with its cause, and so does each that was refused.
        </Empty>
      ) : (
        <div class="reasons">
          {waits.length > 0 && list(waits, "Waiting")}
          {list(past, "Past")}
        </div>
      )}
    </section>
  );
}

/** The waits of earlier states are left out. Scrubbing back shows them. */
function splitEntries(npc: Npc | undefined, time: number): Record<"waits" | "past", Entry[]> {
  const { entries = [], goneAt = 0 } = npc ?? {};
  const [waits, past]: Entry[][] = [[], []];
  let current = time < goneAt;
  for (let at = indexAt(entries, time); at >= 0 && past.length < SHOWN; at--) {
    const entry = entries[at];
    current &&= !isTransition(entry.what);
    if (!isWait(entry.what)) past.push(entry);
    else if (current && !waits.some(({ what }) => JSON.stringify(what) === JSON.stringify(entry.what)))
      waits.unshift(entry);
  }
  return { waits, past };
}

function Line({ store, npc, entry }: { readonly store: Store; readonly npc: Npc; readonly entry: Entry }) {
  const span = itemAt(npc.spans, entry.time) ?? npc.spans[0];
  const [what, why, condition] = explain(entry.what, span.kind.graph);
  const [moved, waiting] = [isTransition(entry.what), isWait(entry.what)];
  const repeated = !waiting && entry.count > 1 && entry.until <= store.time;
  return (
    <li class={moved ? "moved" : entry.what.kind} style={moved ? { "--state": spanColour(span) } : {}}>
      <button type="button" tabIndex={-1} onClick={() => store.seek(entry.time)}>
        <strong>{what}</strong>
        <time>{waiting ? "waiting" : clock(entry.time)}</time>
        <span>
          {why} {condition && <code>{condition}</code>}
          {repeated && ` ${entry.count} times by ${clock(entry.until)}.`}
        </span>
      </button>
    </li>
  );
}
