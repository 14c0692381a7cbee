/** As a table gives them out. */
const COLOURS = "red blue amber purple teal pink orange green indigo brown slate lime".split(" ");

/** @param {number} player */
export const colourOf = (player) => COLOURS[player % COLOURS.length];
