import { html, icon } from "../lib/dom.js";

/** In any language, since a game keeps the names that it began with. @param {string} name */
const isUnnamed = (name) => document.documentElement.dataset.unnamed?.split("|").includes(name);

/** A person's initial, a figure for one who gave no name, or a bot's face for its level. @param {{name: string, colour: string, bot: string | null}} seat */
export const drawFace = ({ name, colour, bot }) =>
  html(
    "span",
    { class: "face", "data-colour": colour, "aria-hidden": "true" },
    bot ? icon(`face-${bot}`) : isUnnamed(name) ? icon("person") : [...name][0].toUpperCase(),
  );
