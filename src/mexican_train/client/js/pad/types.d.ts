import type * as lib from "../lib/types.js";
import type { AddPlayer, Claim, PadChange, PadView, Refused, SetCell, TakeOver } from "../messages.js";

export type Cell = Pick<SetCell, "what" | "slot" | "player">;
export type Value = SetCell["value"];
export type Change = Pick<PadChange, "what" | "slot" | "player" | "value" | "was">;

/** The commands that are kept on the device until the server has them. */
export type Kept = SetCell | AddPlayer;

export interface Setback {
  command: Kept;
  text: string;
  /** Somebody else changed the cell first. */
  raced: boolean;
}

/** As the device keeps a change. One that was refused has a text. */
export type Pending = Pick<Setback, "command"> & Partial<Setback>;

export interface Keypad {
  slot: number;
  player: number;
  /** What was in the cell when the keypad opened. */
  was: Value;
  text: string;
  /** The first key replaces an earlier score, as on a calculator. */
  untouched: boolean;
  /** The tiles that are picked, and the number whose tiles the picker shows. */
  tiles: string[];
  shown: number;
  /** Why the score was not saved, and how to save it anyway where that is allowed. */
  doubt: string;
  insist: { wentOut: boolean } | null;
  /** The score that the keypad has just saved by itself, which may yet turn out to be longer. */
  passed: { player: number; text: string } | null;
}

export interface State {
  padId: string;
  /** A command's id is this random text and a count, so a reducer can make one. */
  idPrefix: string;
  commandCount: number;
  /** What the server last sent, and that with the commands that are on their way. */
  confirmed: PadView | null;
  view: PadView | null;
  /** What this device saw of the pad on an earlier visit, for when there is no connection. */
  lastSeen: PadView | null;
  online: boolean;
  /** The server has deleted the pad. What was typed on it can still be read. */
  isGone: boolean;
  /** Why the server would not open a pad that was begun with no connection. */
  notOpened: string;
  /** Why the server would not have the socket. */
  turnedAway: string;
  /** Changes on their way, oldest first. */
  unsent: Kept[];
  /** The other commands on their way. They are not kept over a reload. */
  asked: Array<Claim | TakeOver>;
  /** Changes that were refused, until the person has said what to do with them. */
  setbacks: Setback[];
  dialog: string | null;
  keypad: Keypad | null;
  entry: "keys" | "tiles";
  /** The round whose outcome is being chosen, and what that was when the dialog opened. */
  marking: { slot: number; was: Value } | null;
  /** The scores that a latecomer is offered, and why they could not be added. */
  starts: { highest: number; mean: number } | null;
  joinRefusal: string;
}
export type Loaded = State & { view: PadView };

export type Event =
  | { type: "started" }
  | { type: "resized" }
  | { type: "view"; view: PadView }
  | { type: "turned-away"; text: string; isGone: boolean }
  | { type: "not-opened"; text: string }
  | { type: "opening-eased" }
  | { type: "forgotten" }
  | { type: "taken-over" }
  | { type: "place-chosen"; place: number }
  | { type: "did-not-play" }
  | { type: "connection-lost" }
  | { type: "answered"; command: Command; refused: Refused | null }
  | { type: "dialog-changed"; id: string | null }
  /** `was` is what the person saw there, if not what the cell holds now. */
  | { type: "cell-set"; cell: Cell; value: Value; was?: Value }
  | { type: "setback-dropped"; command: Kept }
  | { type: "kept-elsewhere"; id: string; change: Pending | null }
  | { type: "lengthened" }
  | { type: "setback-retried"; command: Kept }
  | { type: "round-opened"; slot: number }
  | { type: "outcome-chosen"; outcome: number | string | null }
  | { type: "end-toggled" }
  | { type: "claimed"; player: number }
  | { type: "start-chosen"; points: number }
  | { type: "player-added"; name: string; start: number }
  | { type: "keypad-opened"; slot: number; player: number }
  | { type: "entry-chosen"; entry: State["entry"] }
  | { type: "key-pressed"; key: string }
  | { type: "typed"; text: string }
  | { type: "number-shown"; number: number }
  | { type: "tile-toggled"; tile: string }
  /** null if the photo was given up. */
  | { type: "photo-closed"; tiles: string[] | null }
  | { type: "saved" }
  | { type: "went-out" }
  | { type: "insisted" };

export type Command = Kept | Claim | TakeOver;

export type Effect =
  | lib.CommonEffect<Event>
  | { type: "send"; command: Command }
  | { type: "keep-view"; key: string; view: PadView }
  | { type: "keep-change"; id: string; change: Pending | null }
  | { type: "open-keypad" }
  | { type: "show-round" }
  | { type: "open-plainly" }
  | { type: "mark-gone"; padId: string }
  | { type: "go-home" }
  | { type: "select-sum" }
  | { type: "focus-cell"; slot: number; player: number }
  | { type: "fill-start"; points: number }
  | { type: "reset-joining" };

export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Runners = lib.Runners<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
