// Every effect of the table is run from here.
import { newId } from "../../lib/connection.js";
import { find } from "../../lib/dom.js";
import { commonRunners } from "../../lib/effects.js";
import { address, request } from "../../lib/host.js";
import { remember } from "../../lib/storage.js";
import { attentionRunners } from "./attention.js";
import { FOCUS } from "./focus.js";
import { motionRunners } from "./motion.js";

/** @import { Deliver } from "../../lib/connection.js" */
/** @import { Settings } from "../../page/settings.js" */
/** @import { Runners } from "../types.js" */
/** @import { SoundName } from "./sound.js" */

/**
 * @param {{deliver: Deliver, sound: (name: SoundName) => void, changeSettings: (changes: Partial<Settings>) => void}} page
 * @returns {Runners}
 */
export const createRunners = ({ deliver, sound, changeSettings }) => ({
  ...commonRunners(),
  ...attentionRunners(),
  ...motionRunners(),
  ...FOCUS,
  sound: ({ name, afterMs }) => (afterMs ? setTimeout(() => sound(name), afterMs) : sound(name)),
  "change-settings": ({ changes }) => changeSettings(changes),
  async send({ sending, position }, { dispatch }) {
    const refused = await deliver({ ...sending.command, id: newId(), position });
    dispatch({ type: "answered", sending, refusal: refused?.text ?? null });
  },
  async "fetch-rules"(_, { state, dispatch }) {
    const page = await request(`/t/${state.tableId}/rules`)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    dispatch({ type: "rules-fetched", page });
  },
  navigate({ to }, { state }) {
    if (to === "back") history.back();
    else if (to === "real-game") find("#play-now button", HTMLButtonElement).click();
    else if (to === "home") location.replace(address("/"));
    else if (to === "daily") location.assign(`/daily?table=${state.tableId}`);
    else if (to === "next-game") location.assign(`/t/${state.nextGame}`);
    else if (to === "rematch") location.assign(address(`/t/${state.view?.rematch}`));
    else location.replace(`/t/${state.view?.rematch}/screen`);
  },
  nudge({ text }, { dispatch }) {
    const message = `${text} ${find("#invite [data-link]", HTMLInputElement).value}`;
    // It rejects when the person closes the share sheet.
    if (navigator.share) navigator.share({ text: message }).catch(() => {});
    else dispatch({ type: "nudge-unshared", text: message });
  },
  "read-name"({ seat }, { dispatch }) {
    const input = find("#rename input", HTMLInputElement);
    if (!input.reportValidity()) return;
    remember("name", input.value);
    dispatch({ type: "seat-asked", seat, name: input.value });
  },
  "restore-message"({ text }) {
    find("#say input", HTMLInputElement).value ||= text;
  },
});
