// Everything but the scores: how a round ended, the players, who may write, and ending the game.
import { all, button, byId, find, html, redraw, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { cellValue, padCell } from "../state/cells.js";
import { outcomeStory, roundName } from "../words.js";

/** @import { PadView } from "../../messages.js" */
/** @import { Cell, Dispatch, Loaded, Value } from "../types.js" */

/** @param {Loaded} state @param {Dispatch} dispatch */
export function drawManaging(state, dispatch) {
  const { view } = state;
  for (const node of all("[data-needs]"))
    node.hidden = !(node.dataset.needs === "keeper" ? view.keeper : view.may_manage);
  for (const input of all("[name=sharing]"))
    if (input instanceof HTMLInputElement)
      input.checked = input.value === (cellValue(state, padCell("sharing")) ?? "");
  setText(byId("end"), view.ended ? t("Go on with the game") : t("End the game now"));
  byId("end").hidden ||= view.over && !view.ended;
  byId("claim").hidden = view.keeper || view.sharing === null;
  byId("claim").style.order = view.you === null ? "" : "1";
  redraw(byId("claim-names"), [view.players, view.you], () =>
    view.players.map(({ name }, player) =>
      button(`claim ${player}`, name, () => dispatch({ type: "claimed", player }), {
        class: player === view.you && "primary",
        "aria-pressed": String(player === view.you),
      }),
    ),
  );
  redraw(byId("player-rows"), view.players, () =>
    view.players.map((_, player) => playerRow(view, player, dispatch)),
  );
  drawJoining(state, dispatch);
  drawOutcomes(state, dispatch);
}

/** @param {PadView} view @param {number} player @param {Dispatch} dispatch */
function playerRow(view, player, dispatch) {
  const { name, start, left } = view.players[player];
  /** @param {Cell["what"]} what @param {Value} value @param {Value} [was] */
  const set = (what, value, was) =>
    dispatch({ type: "cell-set", cell: { what, slot: null, player }, value, was });
  const nameField = html("input", {
    value: name,
    maxlength: 40,
    "aria-label": t("Name"),
    "data-key": `name ${player}`,
  });
  const startField = html("input", {
    value: start,
    type: "number",
    "aria-label": t("Starting score"),
    "data-key": `start ${player}`,
  });
  for (const field of [nameField, startField]) {
    field.addEventListener("change", () => {
      if (!(field instanceof HTMLInputElement)) return;
      if (field === nameField) set("name", field.value, name);
      else set("start", Number(field.value), start);
    });
  }
  const leave = button(`left ${player}`, left ? t("Is back") : t("Has left"), () =>
    set("left", left ? null : true),
  );
  return html(
    "div",
    { class: "player-row", role: "group", "aria-label": name },
    nameField,
    startField,
    leave,
  );
}

/** @param {Loaded} state @param {Dispatch} dispatch */
function drawJoining({ starts, joinRefusal }, dispatch) {
  const offer = (/** @type {string} */ label, /** @type {number} */ points) =>
    button(label, `${label}: ${points}`, () => dispatch({ type: "start-chosen", points }));
  if (starts)
    redraw(byId("starts"), starts, () => [
      offer(t("Highest"), starts.highest),
      offer(t("Average"), starts.mean),
    ]);
  setText(find("#players [data-refusal]", HTMLElement), joinRefusal);
}

/** @param {Loaded} state @param {Dispatch} dispatch */
function drawOutcomes({ view, marking }, dispatch) {
  if (!marking) return;
  setText(byId("round-title"), roundName(view, marking.slot));
  redraw(byId("outcomes"), [marking, view.players], () =>
    [...view.players.keys(), "blocked", null].map((outcome) =>
      button(
        `outcome ${outcome}`,
        outcomeStory(view, outcome),
        () => dispatch({ type: "outcome-chosen", outcome }),
        {
          class: outcome === marking.was && "primary",
          "aria-pressed": String(outcome === marking.was),
        },
      ),
    ),
  );
}
