// Hints, "Arrange for me", and the guide of the lesson.
import { closeDialogs, openDialog } from "../dialogs.js";
import { button, byId, html, setText } from "../dom.js";
import { decimal, t } from "../i18n.js";
import { post, refusalText } from "../requests.js";
import { drawTile } from "../tile.js";
import { announce } from "./announce.js";
import { arrangeAs } from "./arrangement.js";
import { sendOnce, showRefusal } from "./commands.js";
import { state, tableId } from "./state.js";

/** @import { TableView } from "../messages.js" */
/** @typedef {{move: string, laid: string | null, text: string, cost: number, error: number, why: string[]}} Advice */

const MOVES_SHOWN = 3;

export async function showHint() {
  const list = byId("hint-moves");
  list.replaceChildren(html("li", {}, t("Thinking…")));
  openDialog("hint");
  try {
    /** @type {{position: number, moves: Advice[]}} */
    const { position, moves } = await post(`/t/${tableId}/hint`);
    list.replaceChildren(
      ...moves.slice(0, MOVES_SHOWN).map((advice, place) => drawAdvice(advice, place, position)),
    );
  } catch (error) {
    list.replaceChildren();
    showRefusal(refusalText(error));
  }
}

/** @param {Advice} advice @param {number} place @param {number} position */
function drawAdvice({ move, laid, text, cost, error, why }, place, position) {
  const price = t("Costs {cost} ± {error} points", { cost: decimal(cost), error: decimal(error) });
  const make = () => {
    closeDialogs();
    if (state.view?.position === position) sendOnce({ type: "move", move });
  };
  return html(
    "li",
    {},
    html(
      "div",
      { class: "advice-head" },
      laid && drawTile(laid),
      html(
        "p",
        {},
        html("b", {}, text),
        html("small", {}, !place ? t("Best") : cost <= error ? `${t("About as good.")} ${price}` : price),
      ),
      button(`hint ${move}`, t("Play"), make, {
        class: !place && "primary",
        "aria-label": `${t("Play")}: ${text}`,
      }),
    ),
    html("ul", { class: "plain-list" }, ...why.map((reason) => html("li", {}, reason))),
  );
}

/** @param {TableView} view */
export async function arrangeForMe({ round, you, rules }) {
  if (!round || you === null) return;
  try {
    const fields = {
      tiles: round.hand.join(" "),
      end: String(round.trains[you].end),
      set: String(rules.set),
    };
    const { tiles: plan } = await post("/plan", fields);
    if (state.view?.round?.hub !== round.hub) return;
    arrangeAs(plan.train, plan.left);
    if (!plan.tiles)
      showRefusal(t("No tile in this hand has a {number}, so no train can start.", { number: fields.end }));
    else
      announce(
        t("My train: {train}. Spares: {spares}.", {
          train: plan.train.join(", "),
          spares: plan.left.join(", ") || t("none"),
        }),
      );
  } catch (error) {
    showRefusal(refusalText(error));
  }
}

/** @param {TableView} view */
export function drawGuide({ guide }) {
  byId("table").classList.toggle("lesson", guide !== null);
  setText(byId("guide"), guide ?? "");
}
