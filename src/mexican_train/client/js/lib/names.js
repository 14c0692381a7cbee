/**
 * A name that fits, shortened as a person would write it rather than cut off: "Grandmother I.", "Grandm.".
 * @param {string} name @param {(text: string) => boolean} fits
 */
export function shortName(name, fits) {
  const [first, ...rest] = name.split(" ");
  const letters = [...first];
  const initials = rest.map((word) => `${[...word][0]}.`).join("");
  const stems = letters
    .map((_, cut) => `${letters.slice(0, letters.length - cut - 1).join("")}.`)
    .slice(1, -1)
    .filter((stem) => !stem.endsWith("-."));
  const forms = [
    name,
    `${first} ${initials}`.trim(),
    rest.length ? `${letters[0]}. ${rest.at(-1)}` : first,
    first,
  ];
  return [...forms, ...stems].find(fits) ?? letters[0];
}
