import type { WebSocket } from "ws";
import type { ToScript } from "../../../runtime/studio/messages.js";
import { type Control, isMessage, type Status } from "../protocol.js";
import type { Relay, Source } from "../relay.js";

/** The editor's status, which it sends on connecting and at each change. */
interface Editor {
  readonly name: string;
  readonly game: Status["game"];
}

/** The Unity editor, when it is connected. */
export class UnitySource implements Source {
  private socket: WebSocket | undefined;

  constructor(private readonly relay: Relay) {}

  /** One editor at a time. A second keeps trying, and is let in when the first has gone. */
  connect(socket: WebSocket): void {
    if (this.socket) {
      socket.close(1013, "Another Unity editor is connected.");
      return;
    }
    const { relay } = this;
    this.socket = socket;
    socket.on("message", (data) => {
      const text = String(data);
      if (isMessage(text, "editor")) this.receive(text, socket);
      else relay.publish(text);
    });
    socket.on("close", () => {
      this.socket = undefined;
      relay.update({ game: "away" });
    });
    this.handleMessage(relay.watchRequest);
  }

  handleMessage(message: ToScript | Control): void {
    if (message.is !== "move" && message.is !== "restart") this.socket?.send(JSON.stringify(message));
  }

  private receive(text: string, socket: WebSocket): void {
    let editor: Editor;
    try {
      editor = JSON.parse(text);
    } catch {
      socket.close(1008, "That is not a message of the studio.");
      return;
    }
    const changes = { name: String(editor.name), game: editor.game };
    const running = (game: Status["game"]) => game === "playing" || game === "paused";
    if (running(editor.game) && !running(this.relay.status.game)) this.relay.begin(changes);
    else this.relay.update(changes);
  }
}
