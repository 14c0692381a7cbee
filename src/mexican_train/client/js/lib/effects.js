// The effects that any live page may ask for.
import { closeDialogs, openDialog } from "./dialogs.js";
import { requestRunners } from "./requests.js";
import { remember } from "./storage.js";

/** @import { CommonEffect, Runners } from "./types.js" */

/** @returns {Runners<unknown, any, CommonEffect<any>>} */
export function commonRunners() {
  /** @type {Map<string, number>} */
  const timers = new Map();
  return {
    ...requestRunners(),
    timer({ name, ms, event }, { dispatch }) {
      clearTimeout(timers.get(name));
      timers.set(
        name,
        setTimeout(() => dispatch(event), ms),
      );
    },
    "cancel-timer": ({ name }) => clearTimeout(timers.get(name)),
    remember: ({ key, value }) => remember(key, value),
    "open-dialog": ({ id }) => openDialog(id),
    "close-dialog": closeDialogs,
  };
}
