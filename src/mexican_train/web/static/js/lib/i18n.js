// The page's language is fixed while it is open. With no page, as under Node, it is English.

const language = () => globalThis.document?.documentElement.lang ?? "en";

/** A text with a plural has a form for each of the language's categories. @returns {Record<string, any>} */
function catalogue() {
  /** @type {HTMLElement & {texts?: object} | null} */
  const script = globalThis.document?.getElementById("catalogue");
  if (script) script.texts ??= JSON.parse(script.textContent ?? "");
  return script?.texts ?? {};
}

/** @param {string} text @param {Record<string, string | number>} params */
const filled = (text, params) => text.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));

/** @param {string} text @param {Record<string, string | number>} params */
export const t = (text, params = {}) => filled(catalogue()[text] ?? text, params);

/** @param {string} one @param {string} many @param {number} count @param {Record<string, string | number>} params */
export function tn(one, many, count, params = {}) {
  const translated = catalogue()[one]?.[new Intl.PluralRules(language()).select(count)];
  return filled(translated ?? (count === 1 ? one : many), { count, ...params });
}

/** "Ada, Bo and Åse". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language().replace("en", "en-GB")).format(items);

const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** @param {number} number */
export const decimal = (number) => number.toLocaleString(language(), ONE_DECIMAL);

/** @param {number} number */
export const signed = (number) =>
  number.toLocaleString(language(), { ...ONE_DECIMAL, signDisplay: "exceptZero" }).replace("-", "−");

/** Makes "14:05" of a time in milliseconds. */
export const clockFormat = () =>
  new Intl.DateTimeFormat(language(), { timeStyle: "short", hourCycle: "h23" });
