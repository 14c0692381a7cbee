import { shortName } from "../lib/names.js";

/**
 * Names that fit, and that can be told apart. Two that would be cut to the same keep where they differ: "K…ian", "K…ine".
 * @param {string[]} names @param {(text: string) => boolean} fits
 */
export function distinctNames(names, fits) {
  const short = names.map((name) => shortName(name, fits));
  const stem = (/** @type {number} */ index) => short[index].replace(/\.$/, "");
  const told = names.map((name, index) => {
    const alike = names.filter((other) => other !== name && other.startsWith(stem(index)));
    if (short[index] === name || !alike.length) return short[index];
    const letters = [...name];
    const differs = letters.findIndex((_, at) =>
      alike.every((other) => !other.startsWith(letters.slice(0, at + 1).join(""))),
    );
    const last = differs < 0 ? letters.length - 1 : differs;
    const forms = letters
      .slice(2, last + 1)
      .map((_, cut) => `${letters[0]}…${letters.slice(cut + 2).join("")}`);
    const cutShort = letters
      .slice(last)
      .map((_, cut) => `${letters[0]}…${letters.slice(last, letters.length - cut).join("")}`);
    return [...forms, ...cutShort].find(fits) ?? cutShort.at(-1) ?? name;
  });
  // Failing all else, a wider column.
  return told.map((text, index) => (told.filter((other) => other === text).length > 1 ? names[index] : text));
}
