// lib/connection.js, as the site has it: the same messages, to and from the worker.
import { newId } from "../lib/connection.js";
import { cached } from "./database.js";
import { hostPort } from "./port.js";

export { newId };

/** @type {typeof import("../lib/connection.js").connect} */
export function connect(path, listener) {
  const [{ post, listeners }, id] = [hostPort(), newId()];
  /** @type {Map<string, (refused: any) => void>} */
  const unanswered = new Map();
  let hasHeard = false;
  // Python takes a while to start. The last view is drawn meanwhile, and a move that is made on it waits its turn.
  cached(`view ${path.split("/")[2]}`, RELEASE.version).then(
    (view) => view && !hasHeard && listener.message(JSON.parse(view)),
  );
  listeners.set(id, ({ text }) => {
    const message = JSON.parse(text);
    hasHeard = true;
    if (message.code === "not-on-device")
      document.dispatchEvent(new CustomEvent("no-such-game", { detail: message.text }));
    if (!unanswered.has(message.id)) return listener.message(message);
    unanswered.get(message.id)?.(message.type === "ack" ? null : message);
    unanswered.delete(message.id);
  });
  post({ type: "connect", id, path, language: document.documentElement.lang });
  return (command) =>
    new Promise((settle) => {
      unanswered.set(command.id, settle);
      post({ type: "send", id, text: JSON.stringify(command) });
    });
}
