import { useState } from "preact/hooks";
import type { NpcTypeInfo } from "../../../runtime/studio/messages.js";
import { problemWithPayload } from "../payloads/check.js";
import { examplePayload, type Nameable } from "../payloads/example.js";
import { payloadTypeOf } from "../payloads/look-up.js";
import {
  describeType,
  isOptional,
  type Payloads,
  type PayloadType,
  refersToMap,
} from "../payloads/payload-type.js";
import { Refusal } from "./controls.js";
import type { Npc } from "./history.js";
import { momentAt } from "./moment.js";
import type { Store } from "./store.js";
import { useEdit } from "./use-edit.js";

/** The list offers this many objects. The others can still be named in the payload. */
const MAX_OFFERED = 200;
const MAX_ROWS = 8;

interface Props {
  readonly store: Store;
  readonly npc: Npc;
  readonly kind: NpcTypeInfo;
  readonly live: boolean;
}

/** Sends an event. It starts with an example of the event's payload, and refuses one that does not fit. */
export function SendForm({ store, npc, kind, live }: Props) {
  const [chosenEvent, setEvent] = useState("");
  const [chosenObject, setObject] = useState("");
  /** What the user has typed, by event. */
  const [drafts, setDrafts] = useState(new Map<string, string>());
  /** An example follows its object as that moves, except while the user is in the box. */
  const [frozen, freeze] = useState<string>();
  const { edit, refusal, forget } = useEdit(store, npc);

  const events = eventsOf(kind);
  const event = events.includes(chosenEvent) ? chosenEvent : events[0];
  const type = payloadTypeOf(event, kind, store.payloads);
  const needsMap = type !== undefined && refersToMap(type);
  const objects = needsMap ? objectsOn(store, npc) : [];
  const object = objects.find(({ name }) => name === chosenObject) ?? objects[0];
  const nameable = {
    objects: object ? [object, ...objects] : [],
    is2d: kind.space !== undefined,
    sensors: kind.sensors,
  };
  const example = type ? examplePayload(type, nameable) : "";
  const text = type?.is === "none" ? "" : (drafts.get(event) ?? frozen ?? example);
  const misfit = type && live ? problemWithPayload(text, type, nameable) : undefined;

  const setDraft = (draft: string) => {
    setDrafts(new Map(drafts).set(event, draft));
    forget();
  };
  const chooseObject = (name: string) => {
    setObject(name);
    freeze(undefined);
    const draft = drafts.get(event);
    const entity = /("\$entity"\s*:\s*)"(?:[^"\\]|\\.)*"/;
    // What else the user has typed stays, as long as the object has a place in it.
    if (draft && entity.test(draft)) setDraft(draft.replace(entity, (_, key) => key + JSON.stringify(name)));
    else setDrafts(new Map([...drafts].filter(([each]) => each !== event)));
  };
  const submit = (pressed: Event) => {
    pressed.preventDefault();
    if (type && !misfit) edit("send", event, text.replace(/\n */g, " "));
  };
  return (
    <form class="send" onSubmit={submit}>
      <fieldset disabled={!live} title={live ? undefined : "Only an NPC as it is now can be sent an event."}>
        <select
          aria-label="Event"
          value={event}
          onChange={({ currentTarget }) => {
            setEvent(currentTarget.value);
            freeze(undefined);
            forget();
          }}
        >
          {events.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
        {object && (
          <select
            aria-label="Object in the payload"
            title="The object on the map that the payload is about"
            value={object.name}
            onChange={({ currentTarget }) => chooseObject(currentTarget.value)}
          >
            {[...new Set(objects.slice(0, MAX_OFFERED).map(({ name }) => name))].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
        )}
        <button type="submit" disabled={!type || misfit !== undefined}>
          Send
        </button>
        <p>
          <Takes type={type} payloads={store.payloads} />
        </p>
        {type?.is !== "none" && (
          <textarea
            aria-label="Payload"
            aria-invalid={misfit !== undefined}
            placeholder={type && isOptional(type) ? "Optional JSON" : "JSON"}
            spellcheck={false}
            rows={text ? Math.min(MAX_ROWS, text.split("\n").length + 1) : 1}
            value={text}
            onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            onFocus={() => freeze(type && example)}
            onBlur={() => freeze(undefined)}
            onKeyDown={(pressed) => pressed.key === "Enter" && !pressed.shiftKey && submit(pressed)}
          />
        )}
        <Refusal text={misfit ?? refusal} />
      </fieldset>
    </form>
  );
}

function Takes({ type, payloads }: { readonly type: PayloadType | undefined; readonly payloads: Payloads }) {
  if (!type) return <>Reading its payload's type…</>;
  if (type.is === "none") return <>It takes no payload.</>;
  if (type.is === "unknown" && type.undeclared) return <>It declares no payload.</>;
  if (type.is === "unknown") {
    const reason = payloads.state === "unreadable" ? payloads.reason : "";
    return <>Its payload's type is not known, so any JSON is sent. {reason}</>;
  }
  return (
    <>
      It takes <code>{describeType(type)}</code>
    </>
  );
}

/** The events that the machine has transitions for come first. */
function eventsOf({ graph, events }: NpcTypeInfo): string[] {
  const handled = graph.transitions.flatMap(({ event }) => (event && events.includes(event) ? event : []));
  return [...new Set([...handled, ...events])];
}

/** The player comes first, and the NPC itself last. */
function objectsOn({ history, time, plane }: Store, self: Npc): Nameable["objects"] {
  const { figures, bodies } = momentAt(history, time, plane);
  const named = (isSelf: boolean) =>
    bodies.filter(({ npc }) => (npc === self) === isSelf).map(({ npc, x, z }) => ({ name: npc.name, x, z }));
  const markers = figures.filter(({ look }) => look === "marker");
  return [...figures.filter(({ look }) => look !== "marker"), ...named(false), ...markers, ...named(true)];
}
