// The effects that any live page may ask for.
import { closeDialogs, openDialog } from "./dialogs.js";
import { t } from "./i18n.js";
import { remember } from "./storage.js";

/** @import { CommonEffect, Outcome, Runners } from "./types.js" */

/** @returns {Runners<unknown, any, CommonEffect<any>>} */
export function commonRunners() {
  /** @type {Map<string, number>} */
  const timers = new Map();
  return {
    timer({ name, ms, event }, { dispatch }) {
      clearTimeout(timers.get(name));
      timers.set(
        name,
        setTimeout(() => dispatch(event), ms),
      );
    },
    "cancel-timer": ({ name }) => clearTimeout(timers.get(name)),
    remember: ({ key, value }) => remember(key, value),
    request: async ({ method, path, fields, reply }, { dispatch }) =>
      dispatch({ ...reply, ...(await request(method, path, fields)) }),
    "open-dialog": ({ id }) => openDialog(id),
    "close-dialog": closeDialogs,
  };
}

/** @param {string} method @param {string} path @param {Record<string, string>} fields @returns {Promise<Outcome<unknown>>} */
async function request(method, path, fields = {}) {
  try {
    const body = method === "POST" ? new URLSearchParams(fields) : null;
    const response = await fetch(path, { method, body, headers: { Accept: "application/json" } });
    const answer = await response.json();
    return response.ok ? { answer } : { refusal: { text: answer.text, code: answer.code } };
  } catch {
    return { refusal: { text: t("The server cannot be reached. Try again."), code: "offline" } };
  }
}
