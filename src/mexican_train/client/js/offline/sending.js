// Sending what was typed on a pad with no connection, from any page. Only a device that has some loads this.
import { rememberedKeys } from "../lib/storage.js";
import { changesTo, keepChange } from "./changes.js";
import { CHANGES, UNOPENED, viewKey } from "./keys.js";
import { moveCopy, openOnServer, PASSING } from "./opening.js";
import { copyOf, keepView, markGone } from "./pads.js";

/** @import { PadServerMessage } from "../messages.js" */

const SILENCE_MS = 8000;

/** @param {string} padId */
const nextFor = (padId) => changesTo(padId).find(({ text }) => text === undefined)?.command;

/** One at a time, so that each is sent only if no other tab has had its answer. @param {string} padId @returns {Promise<void>} */
const sendTo = (padId) =>
  new Promise((done) => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/p/${padId}/socket`);
    let command = nextFor(padId);
    let silence = setTimeout(stop, SILENCE_MS);
    function stop() {
      socket.close();
      done();
    }
    function sendNext() {
      clearTimeout(silence);
      silence = setTimeout(stop, SILENCE_MS);
      command = nextFor(padId);
      // The answer to a ping comes after the last view.
      socket.send(JSON.stringify(command ?? { type: "ping" }));
    }
    socket.onopen = sendNext;
    socket.onclose = stop;
    socket.onmessage = ({ data }) => {
      /** @type {PadServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "pad")
        return keepView(viewKey(padId), { at: Date.now(), ...copyOf(padId), view: message });
      const refused = message.type === "refused" ? message : null;
      if (refused?.code === "no-such-table") markGone(padId);
      if (!command || (refused && (!refused.id || PASSING.includes(refused.code)))) return stop();
      const setback = refused && { command, text: refused.text, raced: refused.code === "changed-meanwhile" };
      if (nextFor(padId)?.id === command.id) keepChange(padId, command.id, setback);
      sendNext();
    };
  });

/** A refusal waits for the person on the pad's own page, to which the home page leads. @param {Set<string>} leftAlone pads not to send, to which this adds */
export async function sendUnsent(leftAlone) {
  const keys = [...rememberedKeys(viewKey(UNOPENED)), ...rememberedKeys(CHANGES)];
  for (let padId of new Set(keys.map((key) => key.split(" ")[1]))) {
    if (leftAlone.has(padId) || copyOf(padId)?.isGone) continue;
    if (padId.startsWith(UNOPENED)) {
      const { answer, refusal } = await openOnServer(padId);
      if (refusal && !PASSING.includes(refusal.code)) leftAlone.add(padId);
      if (!answer) continue;
      moveCopy(padId, answer.id);
      padId = answer.id;
    }
    if (nextFor(padId)) await sendTo(padId);
  }
}
