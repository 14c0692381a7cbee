import { closest } from "./dom.js";

const DOUBLED_MS = 350;
// Those that press a button or make a move. Arrows and the like are meant to be repeated.
const ACTING = /^(enter|[ dpksut])$/i;

/** The second half of a doubled key does nothing, whatever has taken the focus meanwhile. Nor does a key that is held. */
export function ignoreDoubledKeys() {
  let last = { key: "", at: 0 };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const { key, timeStamp: at } = event;
    const isAgain = event.repeat || (key === last.key && at - last.at < DOUBLED_MS);
    if (isAgain && ACTING.test(key) && !closest(event.target, "input, select, [data-repeats]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { key, at };
  };
  addEventListener("keydown", press, true);
}
