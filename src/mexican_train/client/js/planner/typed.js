// Which tiles a typed hand names, so that a tap need not wait for the server. The server says what is wrong with it.
import { tileName, toggled } from "../lib/tiles.js";

const JOINER = "\\s*[-\\u2010-\\u2015\\u2212/|:x×]\\s*";
// Two numbers with only a space, a line break or a comma between them are a tile, unless the second begins one.
const TILE = `(\\d+)(?:${JOINER}(\\d+)|[\\s,]+(\\d+)(?!\\d|${JOINER}\\d))`;

/** @param {string} text */
export const tilesIn = (text) =>
  Array.from(text.matchAll(RegExp(TILE, "gi")), ([, near, joined, apart]) =>
    tileName(`${near}-${joined ?? apart}`),
  );

/** The text with a tile added or taken out. Whatever else was typed is kept. @param {string} text @param {string} tile */
export function withToggled(text, tile) {
  const rest = text.replace(RegExp(TILE, "gi"), " ").match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...rest, ...toggled(tilesIn(text), tile)].join(" ");
}
