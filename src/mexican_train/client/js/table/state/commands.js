// Sending a command, and showing its refusal if there is one.

/** @import { Handlers, Sending, State, Step } from "../types.js" */

/** @param {State} state @param {string} text @returns {Step} */
export const refuse = (state, text) =>
  state.dialog
    ? [{ ...state, refusal: "", dialogRefusal: text }]
    : [
        { ...state, refusal: text },
        { type: "announce", text },
      ];

/** @param {State} state @param {Sending} sending @returns {Step} */
export function send(state, sending) {
  if (sending.once && state.moving) return [state];
  return [
    { ...state, refusal: "", dialogRefusal: "", moving: sending.once || state.moving },
    { type: "send", sending, position: state.view?.position ?? 0, early: true },
  ];
}

/** @param {State} state @param {string} move without its seat, such as "draw" */
export const makeMove = (state, move) =>
  send(state, { command: { type: "move", move: `${state.view?.you} ${move}` }, once: true });

/** @param {State} state @param {string} tile @param {string} train */
export const play = (state, tile, train) => makeMove(state, `play ${tile} ${train}`);

/** @satisfies {Partial<Handlers>} */
export const COMMANDS = {
  command: (state, { command, once, ifDone, ifRefused }) => send(state, { command, once, ifDone, ifRefused }),
  move: (state, { move }) => makeMove(state, move),
  play: (state, { tile, train }) => play(state, tile, train),
};
