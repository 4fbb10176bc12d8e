import { rm } from "node:fs/promises";
import type { Project } from "../build/config.js";
import { hiddenBeside, writeAtomically } from "../build/write.js";
import type { Studio } from "./headless.js";
import { firstStatus } from "./protocol.js";
import { Relay } from "./relay.js";
import { serve } from "./server.js";
import { UnitySource } from "./sources/unity.js";

/** Serves the Unity editor. The editor finds the port in a hidden file beside its bundle. */
export async function serveUnity(
  { outfile }: Pick<Project, "outfile">,
  port: number,
): Promise<Studio & { relay: Relay }> {
  const relay = new Relay(firstStatus("unity", ""));
  const source = new UnitySource(relay);
  relay.source = source;
  const server = await serve(relay, port, (game) => source.connect(game));
  const portFile = hiddenBeside(outfile, ".port");
  await writeAtomically(portFile, `${server.address.port}\n`).catch(async (error) => {
    await server.close();
    throw error;
  });
  return { relay, url: server.url, close: () => rm(portFile, { force: true }).finally(server.close) };
}
