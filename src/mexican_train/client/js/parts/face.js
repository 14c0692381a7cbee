import { html, icon } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** A person's initial, a figure for one who gave no name, or a bot's face for its level. @param {{name: string, colour: string, bot: string | null}} seat */
export const drawFace = ({ name, colour, bot }) =>
  html(
    "span",
    { class: "face", "data-colour": colour, "aria-hidden": "true" },
    bot ? icon(`face-${bot}`) : name === t("Conductor") ? icon("person") : [...name][0].toUpperCase(),
  );
