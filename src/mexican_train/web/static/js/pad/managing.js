// Everything but the scores: how a round ended, the players, who may write, and ending the game.
import { closeDialogs, openDialog } from "../dialogs.js";
import { all, button, byId, find, html, redraw, setText } from "../dom.js";
import { t } from "../i18n.js";
import { ask, cellValue, setCell, state } from "./state.js";
import { outcomeStory, roundName } from "./words.js";

/** @import { PadView } from "../messages.js" */

const WHOLE_PAD = { slot: null, player: null };
const joining = find("#add-player", HTMLFormElement);

/** @param {number} slot */
export function openRound(slot) {
  const { view } = state;
  if (!view) return;
  const cell = { what: /** @type {const} */ ("outcome"), slot, player: null };
  const was = cellValue(cell);
  const choose = (/** @type {number | string | null} */ outcome) => () => {
    setCell(cell, outcome, was);
    const score = { what: /** @type {const} */ ("score"), slot, player: Number(outcome) };
    if (typeof outcome === "number" && view.players[outcome].editable && cellValue(score) === null)
      setCell(score, 0);
    closeDialogs();
  };
  setText(byId("round-title"), roundName(view, slot));
  byId("outcomes").replaceChildren(
    ...[...view.players.keys(), "blocked", null].map((outcome) =>
      button(`outcome ${outcome}`, outcomeStory(view, outcome), choose(outcome), {
        class: outcome === was && "primary",
        "aria-pressed": String(outcome === was),
      }),
    ),
  );
  openDialog("round");
}

/** @param {PadView} view */
export function drawManaging(view) {
  for (const node of all("[data-needs]"))
    node.hidden = !(node.dataset.needs === "keeper" ? view.keeper : view.may_manage);
  for (const input of all("[name=sharing]"))
    if (input instanceof HTMLInputElement)
      input.checked = input.value === (cellValue({ what: "sharing", ...WHOLE_PAD }) ?? "");
  setText(byId("end"), view.ended ? t("Go on with the game") : t("End the game now"));
  byId("end").hidden ||= view.over && !view.ended;
  byId("claim").hidden = view.keeper || view.sharing === null;
  byId("claim").style.order = view.you === null ? "" : "1";
  redraw(byId("claim-names"), [view.players, view.you], () =>
    view.players.map(({ name }, player) =>
      button(`claim ${player}`, name, () => ask({ type: "claim", player }), {
        class: player === view.you && "primary",
        "aria-pressed": String(player === view.you),
      }),
    ),
  );
  redraw(byId("player-rows"), view.players, () => view.players.map((_, player) => playerRow(view, player)));
}

/** @param {PadView} view @param {number} player */
function playerRow(view, player) {
  const { name, start, left } = view.players[player];
  const own = { slot: null, player };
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
      if (field === nameField) setCell({ what: "name", ...own }, field.value, name);
      else setCell({ what: "start", ...own }, Number(field.value), start);
    });
  }
  const leave = button(`left ${player}`, left ? t("Is back") : t("Has left"), () =>
    setCell({ what: "left", ...own }, left ? null : true),
  );
  return html(
    "div",
    { class: "player-row", role: "group", "aria-label": name },
    nameField,
    startField,
    leave,
  );
}

byId("players").addEventListener("opened", () => {
  const totals = state.view?.totals ?? [0];
  const mean = Math.round(totals.reduce((sum, total) => sum + total) / totals.length);
  const start = find("[name=start]", HTMLInputElement, joining);
  const offer = (/** @type {string} */ label, /** @type {number} */ points) =>
    button(label, `${label}: ${points}`, () => Object.assign(start, { value: points }));
  byId("starts").replaceChildren(offer(t("Highest"), Math.max(...totals)), offer(t("Average"), mean));
  start.value = String(Math.max(...totals));
});

joining.addEventListener("submit", async (event) => {
  event.preventDefault();
  const fields = new FormData(joining);
  const refusal = state.online
    ? await ask({ type: "add-player", name: String(fields.get("name")), start: Number(fields.get("start")) })
    : t("The connection is lost. Reconnecting…");
  setText(find("[data-refusal]", HTMLElement, byId("players")), refusal);
  if (refusal) return;
  joining.reset();
  closeDialogs();
});

byId("invite").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "sharing")
    setCell({ what: "sharing", ...WHOLE_PAD }, target.value || null);
});
byId("end").addEventListener("click", () =>
  setCell({ what: "ended", ...WHOLE_PAD }, state.view?.ended ? null : true),
);
