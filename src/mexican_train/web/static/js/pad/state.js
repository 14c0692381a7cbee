// The pad as the server has it, and this device's changes that it has not confirmed. Those are kept on the device.
import { deliver, newId } from "../connection.js";
import { byId } from "../dom.js";
import { recall, remember } from "../storage.js";

/** @import { AddPlayer, Claim, PadView, SetCell } from "../messages.js" */
/** @typedef {Pick<SetCell, "what" | "slot" | "player">} Cell */
/** @typedef {{command: SetCell, text: string, raced: boolean}} Setback */

export const padId = byId("pad").dataset.pad ?? "";
const KEY = `pad ${padId}`;

export const state = {
  view: /** @type {PadView | null} */ (null),
  online: false,
  /** Changes on their way, oldest first. */
  unsent: /** @type {SetCell[]} */ ([]),
  /** Changes that were refused, until the person has said what to do with them. */
  setbacks: /** @type {Setback[]} */ ([]),
  ...recall(KEY, {}),
};

/** @type {Array<(view: PadView) => void>} */
export const drawers = [];

/** @param {Partial<typeof state>} changes */
export function change(changes = {}) {
  const { view, unsent, setbacks } = Object.assign(state, changes);
  if (changes.unsent || changes.setbacks)
    remember(KEY, unsent.length || setbacks.length ? { unsent, setbacks } : null);
  if (view) for (const draw of drawers) draw(view);
}

/** @param {Cell} one @param {Cell} other */
export const isSameCell = (one, other) =>
  one.what === other.what && one.slot === other.slot && one.player === other.player;

/** @param {Cell} cell */
export const unsentFor = (cell) => state.unsent.filter((command) => isSameCell(command, cell)).at(-1);

/** A cell with this device's changes on top. Somebody's absence counts as blank. @param {Cell} cell @returns {SetCell["value"]} */
export function cellValue(cell) {
  const [unsent, view] = [unsentFor(cell), state.view];
  if (unsent || !view) return unsent?.value ?? null;
  const [round, player] = [
    view.sheet.find(({ slot }) => slot === cell.slot),
    view.players[cell.player ?? -1],
  ];
  const score = round?.scores[cell.player ?? -1];
  const values = {
    score: score === "absent" ? null : score,
    outcome: round?.outcome,
    start: player?.start,
    name: player?.name,
    left: player?.left || null,
    ended: view.ended || null,
    sharing: view.sharing,
  };
  return values[cell.what] ?? null;
}

/** @param {Cell} cell @param {SetCell["value"]} value @param {SetCell["value"]} was what the person saw there */
export function setCell({ what, slot, player }, value, was = cellValue({ what, slot, player })) {
  if (value === was) return;
  /** @type {SetCell} */
  const command = { type: "set", id: newId(), what, slot, player, value, was };
  change({
    unsent: [...state.unsent, command],
    setbacks: state.setbacks.filter((each) => !isSameCell(each.command, command)),
  });
  sendChange(command);
}

/** @param {SetCell} command */
export async function sendChange(command) {
  const refused = await deliver(command);
  const others = state.setbacks.filter((each) => !isSameCell(each.command, command));
  const setbacks = refused
    ? [...others, { command, text: refused.text, raced: refused.code === "changed-meanwhile" }]
    : state.setbacks;
  change({ unsent: state.unsent.filter(({ id }) => id !== command.id), setbacks });
}

/** @param {Omit<AddPlayer, "id"> | Omit<Claim, "id">} command @returns {Promise<string>} the refusal, if any */
export const ask = async (command) => (await deliver({ ...command, id: newId() }))?.text ?? "";
