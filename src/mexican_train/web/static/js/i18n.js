import { pageData } from "./dom.js";

/** @type {Record<string, string>} */
const catalogue = pageData("catalogue");

/** @param {string} text @param {Record<string, string | number>} params */
export function t(text, params = {}) {
  return (catalogue[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}

/** @param {string} one @param {string} many @param {number} count @param {Record<string, string | number>} params */
export function tn(one, many, count, params = {}) {
  const text = count === 1 ? one : many;
  return t(text, { count, ...params });
}

/** "Ada, Bo and Åse". @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(document.documentElement.lang.replace("en", "en-GB")).format(items);

const oneDecimal = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

/** @param {number} number */
export const decimal = (number) => number.toLocaleString(document.documentElement.lang, oneDecimal);

/** @param {number} number */
export const signed = (number) =>
  number
    .toLocaleString(document.documentElement.lang, { ...oneDecimal, signDisplay: "exceptZero" })
    .replace("-", "−");
