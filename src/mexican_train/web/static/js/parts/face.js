import { html, icon } from "../lib/dom.js";

/** A person's initial, or a bot's face for its level. @param {{name: string, colour: string, bot: string | null}} seat */
export const drawFace = ({ name, colour, bot }) =>
  html(
    "span",
    { class: "face", "data-colour": colour, "aria-hidden": "true" },
    bot ? icon(`face-${bot}`) : [...name][0].toUpperCase(),
  );
