import type { NpcType } from "puerfsm";
import { createWorld } from "puerfsm/testing";
import { populate } from "./level.js";

/** All that crossed the wire while one NPC type ran in the headless world. */
export interface WireCapture {
  readonly name: string;
  readonly frames: ArrayBuffer[];
  readonly answers: ArrayBuffer[];
  readonly replies: ArrayBuffer[];
}

/** Word 0 of a buffer is how many words are in use. */
const copy = (buffer: ArrayBuffer): ArrayBuffer => buffer.slice(0, 4 * new Int32Array(buffer, 0, 1)[0]);

/** `types` is all that the bundle holds, in its order, so that the replies can be compared word for word. */
export async function captureWire(
  type: NpcType,
  types: readonly NpcType[],
  seconds: number,
): Promise<WireCapture> {
  const capture: WireCapture = { name: type.name, frames: [], answers: [], replies: [] };
  const world = await createWorld({
    plugins: [
      (runtime) => {
        for (const each of types) runtime.add(each);
        return {
          onFrame: (frame) => capture.frames.push(copy(frame)),
          onQuery: (_, answer) => capture.answers.push(copy(answer)),
          onReply: (reply) => capture.replies.push(copy(reply)),
        };
      },
    ],
  });
  try {
    populate(world, type);
    world.run(seconds);
    // Copied now, because disposing of the world despawns its NPCs.
    return structuredClone(capture);
  } finally {
    world.dispose();
  }
}
