// The socket. It reconnects by itself, and sends again whatever has not been answered.

/** @import { ClientMessage, PadClientMessage, PadServerMessage, Ping, Refused, ServerMessage } from "../messages.js" */
/** @typedef {Exclude<ClientMessage | PadClientMessage, Ping>} Command */
/** @typedef {(command: Command) => Promise<Refused | null>} Deliver gives null once the command is committed */

const QUIET_MS = 6_000;
const SILENCE_MS = 5_000;
const LONGEST_WAIT_MS = 4_000;
const BURST_MS = 40;

// `crypto.randomUUID` does not exist on a plain-http address.
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");

/**
 * @param {string} path
 * @param {{message: (message: ServerMessage | PadServerMessage) => void, lost: () => void}} listener
 * @returns {Deliver}
 */
export function connect(path, listener) {
  const address = location.origin.replace("http", "ws") + path;
  /** @type {Map<string, {command: Command, settle: (refused: Refused | null) => void}>} */
  const unanswered = new Map();
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let silence = 0;
  let retry = 0;
  let heardAt = 0;
  let [seq, burst] = [0, 0];
  /** @type {ServerMessage | null} */
  let held = null;

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(address);
    socket.onopen = () => {
      for (const { command } of unanswered.values()) send(command);
    };
    socket.onmessage = ({ data }) => gather(JSON.parse(data));
    socket.onclose = drop;
    // A poor network gets longer each time, or it might never finish connecting.
    expectAnswer(SILENCE_MS * Math.min(failures + 1, 3));
  }

  /** When a room's network goes, a view comes for each who has left. Only the last is worth drawing. @param {ServerMessage | PadServerMessage} message */
  function gather(message) {
    if (message.type !== "view") release();
    else if (message.seq === seq) {
      if (!held) burst = setTimeout(release, BURST_MS);
      held = message;
      return;
    } else [seq, held] = [message.seq, null];
    receive(message);
  }

  function release() {
    const view = held;
    held = null;
    clearTimeout(burst);
    if (view) receive(view);
  }

  /** @param {ServerMessage | PadServerMessage} message */
  function receive(message) {
    heardAt = performance.now();
    clearTimeout(silence);
    silence = 0;
    if (message.type === "view" || message.type === "pad") failures = 0;
    if ((message.type === "ack" || message.type === "refused") && message.id) {
      unanswered.get(message.id)?.settle(message.type === "ack" ? null : message);
      unanswered.delete(message.id);
    } else listener.message(message);
  }

  /** @param {Command | Ping} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    expectAnswer(SILENCE_MS);
  }

  /** @param {number} ms */
  function expectAnswer(ms) {
    silence ||= setTimeout(drop, ms);
  }

  function probe() {
    if (socket) send({ type: "ping" });
    else open();
  }

  function drop() {
    release();
    seq = 0;
    clearTimeout(silence);
    silence = 0;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
    // The jitter keeps a whole room from coming back in the same instant.
    retry = setTimeout(open, Math.min(250 * 2 ** failures++, LONGEST_WAIT_MS) * (0.75 + Math.random() / 2));
    listener.lost();
  }

  open();
  setInterval(() => performance.now() - heardAt < QUIET_MS || probe(), QUIET_MS);
  // After a phone has slept, its socket can look open and never close.
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  for (const type of ["pageshow", "online", "offline"]) addEventListener(type, probe);

  return (command) =>
    new Promise((settle) => {
      unanswered.set(command.id, { command, settle });
      send(command);
    });
}
