import { deliver, newId } from "../connection.js";
import { openDialog } from "../dialogs.js";
import { byId } from "../dom.js";
import { announce } from "./announce.js";
import { change, state } from "./state.js";

/** @import { ClientMessage, Ping } from "../messages.js" */
/** @typedef {Exclude<ClientMessage, Ping>} Command */
/** @template T @typedef {T extends unknown ? Omit<T, "id" | "position"> : never} Unstamped */

/** Send a command, and show its refusal if there is one. @param {Unstamped<Command>} command */
export async function send(command) {
  showRefusal("");
  const refused = await deliver({ ...command, id: newId(), position: state.view?.position ?? 0 });
  if (refused) showRefusal(refused.text);
  return !refused;
}

/** Send a command that changes the position. A second tap meanwhile is ignored. @param {Unstamped<Command>} command */
export async function sendOnce(command) {
  if (state.moving) return false;
  state.moving = true;
  const done = await send(command);
  change({ moving: false });
  return done;
}

/** @param {string} move without its seat, such as "draw" */
export const makeMove = (move) => sendOnce({ type: "move", move: `${state.view?.you} ${move}` });

/** @param {string} tile @param {string} train */
export const play = (tile, train) => makeMove(`play ${tile} ${train}`);

/** @param {string} text */
export function showRefusal(text) {
  const inDialog = document.querySelector("dialog[open] [data-refusal]");
  if (inDialog) inDialog.textContent = text;
  else if (text) announce(text);
  change({ refusal: inDialog ? "" : text });
}

/** Send a command that cannot be undone. @param {string} question @param {string} yes @param {Unstamped<Command>} command */
export function sendIfSure(question, yes, command) {
  byId("confirm-text").textContent = question;
  byId("confirm-yes").textContent = yes;
  byId("confirm-yes").onclick = () => setTimeout(() => send(command));
  openDialog("confirm");
}
