import { once } from "node:events";
import { createServer, type IncomingMessage, STATUS_CODES } from "node:http";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { ProblemError } from "../problem.js";
import { writePage } from "./html.js";
import type { Relay } from "./relay.js";

export const MAX_PAGE_MESSAGE = 64 * 1024;
export const MAX_GAME_MESSAGE = 16 * 1024 * 1024;

const LOOPBACK = "127.0.0.1";

export interface StudioServer {
  readonly address: AddressInfo;
  readonly url: string;
  close(): Promise<void>;
}

/**
 * Serves the page at "/", its socket at "/page", and with `onGame` the Unity editor's at "/game". Port 0 is any
 * that is free.
 */
export async function serve(
  relay: Relay,
  port: number,
  onGame?: (game: WebSocket) => void,
): Promise<StudioServer> {
  const pages = new WebSocketServer({ noServer: true, maxPayload: MAX_PAGE_MESSAGE });
  const games = new WebSocketServer({ noServer: true, maxPayload: MAX_GAME_MESSAGE });
  let html: Promise<string> | undefined;

  const server = createServer(async (request, response) => {
    const refusal = isForeign(request) ? 403 : request.url !== "/" ? 404 : request.method !== "GET" ? 405 : 0;
    response.writeHead(refusal || 200, {
      "Content-Type": `text/${refusal ? "plain" : "html"}; charset=utf-8`,
      "Content-Security-Policy": "frame-ancestors 'none'",
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-store",
    });
    if (!refusal) html ??= writePage("puerfsm studio");
    response.end(refusal ? STATUS_CODES[refusal] : await html);
  });

  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const join =
      request.url === "/page" ? relay.join.bind(relay) : request.url === "/game" ? onGame : undefined;
    // Browsers always name their origin, and the editor never does.
    const browser = request.headers.origin !== undefined;
    if (!join || isForeign(request) || browser !== (request.url === "/page")) {
      const status = join ? 403 : 404;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
      return;
    }
    (browser ? pages : games).handleUpgrade(request, socket, head, (client) => {
      // ws has closed the connection by then, with the reason.
      client.on("error", () => {});
      join(client);
    });
  });

  await once(server.listen(port, LOOPBACK), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause =
      code === "EADDRINUSE" ? "is in use, perhaps by another `puerfsm dev`" : `cannot be used (${code})`;
    throw new ProblemError({ text: `The studio's port ${port} ${cause}. Choose another with --port.` });
  });
  const address = server.address() as AddressInfo;
  return {
    address,
    url: `http://${LOOPBACK}:${address.port}/`,
    async close() {
      for (const client of [...pages.clients, ...games.clients]) client.terminate();
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

/** The Host check stops a site whose name has been pointed at this machine. */
function isForeign({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const own = [LOOPBACK, "localhost"].map((name) => `${name}:${socket.localPort}`);
  return !own.includes(host ?? "") || (origin !== undefined && origin !== `http://${host}`);
}
