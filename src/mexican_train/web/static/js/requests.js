import { t } from "./i18n.js";

/** The server's refusal in the person's language, or that it could not be reached. */
export class Refused extends Error {
  /** @param {string} text @param {string} code */
  constructor(text, code) {
    super(text);
    this.code = code;
  }
}

/** @param {string} path @param {RequestInit} options @returns {Promise<any>} */
async function ask(path, options) {
  let answer;
  let response;
  try {
    response = await fetch(path, { ...options, headers: { Accept: "application/json", ...options.headers } });
    answer = await response.json();
  } catch {
    throw new Refused(t("The server cannot be reached. Try again."), "offline");
  }
  if (!response.ok) throw new Refused(answer.text, answer.code);
  return answer;
}

/** @param {string} path */
export const get = (path) => ask(path, {});

/** @param {string} path @param {Record<string, string>} fields */
export const post = (path, fields = {}) => ask(path, { method: "POST", body: new URLSearchParams(fields) });

/** @param {unknown} error */
export function refusalText(error) {
  if (error instanceof Refused) return error.message;
  throw error;
}
