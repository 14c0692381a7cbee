// The page's language is fixed while it is open. With no page, as under Node, it is English.

const language = () => globalThis.document?.documentElement.lang ?? "en";

/**
 * A text with a plural has a form for each of the language's categories.
 * @typedef {{texts: Record<string, any>, plurals: Intl.PluralRules, lists: Intl.ListFormat}} Catalogue
 */

/** It is slow to make, so it is kept on its node. @returns {Catalogue} */
function catalogue() {
  /** @type {{textContent?: string | null, made?: Catalogue}} */
  const script = globalThis.document?.getElementById("catalogue") ?? {};
  script.made ??= {
    texts: JSON.parse(script.textContent ?? "{}"),
    plurals: new Intl.PluralRules(language()),
    lists: new Intl.ListFormat(language().replace("en", "en-GB")),
  };
  return script.made;
}

/** @param {string} text @param {Record<string, string | number>} params */
const filled = (text, params) => text.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));

/** @param {string} text @param {Record<string, string | number>} params */
export const t = (text, params = {}) => filled(catalogue().texts[text] ?? text, params);

/** @param {string} one @param {string} many @param {number} count @param {Record<string, string | number>} params */
export function tn(one, many, count, params = {}) {
  const { texts, plurals } = catalogue();
  const translated = texts[one]?.[plurals.select(count)];
  return filled(translated ?? (count === 1 ? one : many), { count, ...params });
}

/** "Ada, Bo and Åse". @param {string[]} items */
export const listed = (items) => catalogue().lists.format(items);

const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** @param {number} number */
export const decimal = (number) => number.toLocaleString(language(), ONE_DECIMAL);

/** @param {number} number */
export const signed = (number) =>
  number.toLocaleString(language(), { ...ONE_DECIMAL, signDisplay: "exceptZero" }).replace("-", "−");

/** Makes "14:05" of a time in milliseconds. */
export const clockFormat = () =>
  new Intl.DateTimeFormat(language(), { timeStyle: "short", hourCycle: "h23" });

/** "14:05" today, and "24 Dec, 14:05" before. @param {number} seconds since 1970 */
export function moment(seconds) {
  const then = new Date(seconds * 1000);
  if (then.toDateString() === new Date().toDateString()) return clockFormat().format(then);
  const day = then.toLocaleDateString(language().replace("en", "en-GB"), { day: "numeric", month: "short" });
  return `${day}, ${clockFormat().format(then)}`;
}
