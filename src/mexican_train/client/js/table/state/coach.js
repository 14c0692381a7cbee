// Hints, and "Arrange for me".
import { t } from "../../lib/i18n.js";
import { andThen } from "../../lib/store.js";
import { arrangeAs } from "../arrangement.js";
import { handStory } from "../words/story.js";
import { refuse, send } from "./commands.js";
import { closeDialog, openDialog } from "./dialogs.js";
import { rearrange } from "./hand.js";

/** @import { Handlers } from "../types.js" */

/** @satisfies {Partial<Handlers>} */
export const COACH = {
  "hint-wanted": (state) => [
    ...openDialog({ ...state, hint: "thinking" }, "hint"),
    { type: "request", method: "POST", path: `/t/${state.tableId}/hint`, reply: { type: "hint-given" } },
  ],
  "hint-given": (state, { answer, refusal }) =>
    refusal
      ? refuse({ ...state, hint: null }, refusal.text)
      : [{ ...state, hint: state.view?.covered ? null : answer }],
  "advice-taken": (state, { move, position }) =>
    andThen(closeDialog(state), (state) =>
      state.view?.position === position
        ? send(state, { command: { type: "move", move }, once: true })
        : [state],
    ),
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
