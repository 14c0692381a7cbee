// The table after any move of the round, with every hand face up.
import { html, icon } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { numbersOf, tileName } from "../../lib/tiles.js";
import { drawFace } from "../../parts/face.js";
import { drawLaid, drawTile, spoken } from "../../parts/tile.js";

/** @import { Judged, ReviewStep } from "../../messages.js" */
/** @import { Player } from "../types.js" */

/** @param {Player[]} players @param {number} hub @param {ReviewStep} step @param {ReviewStep | undefined} next @param {Judged | undefined} answer */
export function drawBoard(players, hub, step, next, answer) {
  const named = (/** @type {string | null | undefined} */ laid) => laid && tileName(laid);
  const [played, better] = [named(next?.move?.laid), answer?.verdict !== "fine" && named(answer?.best?.laid)];
  return step.trains.map((train, seat) => {
    const end = train.length ? numbersOf(train[train.length - 1])[1] : hub;
    const player = players[seat];
    const marked = step.markers.includes(seat);
    const cars = train.map((laid) => {
      const tile = drawLaid(laid);
      tile.classList.toggle("latest", laid === step.move?.laid);
      return tile;
    });
    const hand = step.hands[seat]?.map((tile) =>
      html(
        "li",
        { class: tile === played ? "played" : tile === better && "better" },
        drawTile(tile),
        spoken(tile),
      ),
    );
    return html(
      "li",
      { class: seat === step.turn && "moving", "data-colour": player?.colour },
      html(
        "b",
        { class: "named" },
        player ? drawFace(player) : icon("engine"),
        player?.called ?? t("Mexican train"),
        seat === step.turn && icon("turn"),
      ),
      html(
        "div",
        { class: "review-train" },
        html("span", { class: "review-cars" }, html("span", { class: "cars" }, ...cars)),
        html("span", { class: "end", "aria-hidden": "true" }, end),
        marked && icon("engine"),
        spoken([t("needs {end}", { end }), marked && t("marker on")].filter(Boolean).join(", ")),
      ),
      hand?.length > 0 && html("ul", { class: "loose-tiles on-wood" }, ...hand),
    );
  });
}
