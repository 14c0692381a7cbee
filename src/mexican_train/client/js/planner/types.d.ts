import type * as lib from "../lib/types.js";
import type { Plans } from "../messages.js";

export interface State {
  /** The typed text is the hand; tapping a tile edits it. */
  text: string;
  set: string;
  /** The number that the train needs, or null for any. */
  end: number | null;
  /** The one that was chosen. A set that is too small for it lowers `end`, and a larger one brings it back. */
  wantedEnd: number | null;
  /** The number whose tiles the picker shows. */
  shown: number;
  /** The hand has changed since `solved`, which stays in view until the answer comes. */
  waiting: boolean;
  solved: { end: number | null; plans: Plans } | null;
  trouble: string;
}

export type Event =
  | { type: "set-chosen"; set: string }
  | { type: "end-chosen"; end: number | null }
  | { type: "number-shown"; number: number }
  | { type: "tile-toggled"; tile: string }
  | { type: "typed"; text: string }
  | { type: "typing-paused" }
  | { type: "photographed"; tiles: string[] }
  | { type: "cleared" }
  | ({ type: "solved" } & lib.Outcome<Plans>);

export type Effect = lib.CommonEffect<Event>;
export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
