// A tile is its text, such as "12-5".

/** @param {string} tile */
export const numbersOf = (tile) => tile.split("-").map(Number);

/** @param {string} tile */
export function isDouble(tile) {
  const [near, far] = numbersOf(tile);
  return near === far;
}

/** @param {string} tile */
export const pipsOf = (tile) => numbersOf(tile)[0] + numbersOf(tile)[1];

/** A tile's name in a hand, with the higher number first. @param {string} laid */
export function tileName(laid) {
  const [near, far] = laid.split("-");
  return Number(near) < Number(far) ? `${far}-${near}` : laid;
}

/** @param {number} number */
export const doubleOf = (number) => `${number}-${number}`;

/** The tiles with this one added, or taken out if it was there. @param {string[]} tiles @param {string} tile */
export const toggled = (tiles, tile) =>
  tiles.includes(tile) ? tiles.filter((other) => other !== tile) : [...tiles, tile];
