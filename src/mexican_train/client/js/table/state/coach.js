// Hints, and "Arrange for me".
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { arrangeAs } from "../arrangement.js";
import { readMove } from "../notation.js";
import { handStory } from "../words/story.js";
import { refuse } from "./commands.js";
import { rearrange } from "./hand.js";

/** @import { Handlers } from "../types.js" */

const MOVES_ADVISED = 3;

/** @satisfies {Partial<Handlers>} */
export const COACH = {
  "hint-wanted": (state) => [
    { ...state, hint: "thinking", adviceAt: 0, chosen: null, refusal: "" },
    { type: "request", method: "POST", path: `/t/${state.tableId}/hint`, reply: { type: "hint-given" } },
  ],
  "hint-given"(state, { answer, refusal }) {
    if (state.hint !== "thinking") return [state];
    if (refusal) return refuse({ ...state, hint: null }, refusal.text);
    const moves = answer.moves.slice(0, MOVES_ADVISED);
    return [
      { ...state, hint: { ...answer, moves } },
      { type: "show-tile", tile: readMove(moves[0].move).tile },
    ];
  },
  "advice-stepped"(state) {
    if (!state.hint || state.hint === "thinking") return [state];
    const adviceAt = (state.adviceAt + 1) % state.hint.moves.length;
    return [
      { ...state, adviceAt },
      { type: "show-tile", tile: readMove(state.hint.moves[adviceAt].move).tile },
    ];
  },
  "hint-closed": (state) => [{ ...state, hint: null }],
  "arrange-wanted"(state) {
    const { view } = state;
    if (!view?.round || view.you === null) return [state];
    const { hand, hub, trains } = view.round;
    const { end } = trains[view.you];
    const fields = { tiles: hand.join(" "), end: String(end), set: String(view.rules.set) };
    return [
      state,
      {
        type: "request",
        method: "POST",
        path: "/plan",
        fields,
        reply: { type: "arranged", hub, end, seat: view.you },
      },
    ];
  },
  arranged(state, { hub, end, seat, answer, refusal }) {
    if (refusal) return refuse(state, refusal.text);
    if (state.view?.round?.hub !== hub || state.view.you !== seat || state.view.covered) return [state];
    const { train, left } = answer.tiles;
    return andThen(
      rearrange({ ...state, refusal: "" }, arrangeAs(state.arrangement, train, left)),
      (state) =>
        train.length
          ? [state, { type: "announce", text: handStory(train, left) }]
          : refuse(
              state,
              t("No tile in this hand has the number {number}, so no train can start.", { number: end }),
            ),
    );
  },
};
