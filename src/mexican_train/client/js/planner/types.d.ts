import type * as lib from "../lib/types.js";
import type { Plans, Told, ToldAdvice, ToldFacts, ToldHint } from "../messages.js";

/** What is kept over a reload. */
export interface Kept {
  told: Told;
  /** The key of one of `facts.offered`. */
  rules: string;
  set: number;
  /** The best train may start from any number. */
  anywhere: boolean;
  /** Typed tiles that are not in the hand yet. Only the server reads them, and no tap changes them. */
  text: string;
}

export interface State extends Kept {
  /** What the server makes of the position. It may be of an earlier one, until the next answer comes. */
  facts: ToldFacts;
  hint: ToldAdvice[] | "thinking" | null;
  adviceAt: number;
  /** What the last move left to do, and the position before it or before it was cleared. An edit ends both. */
  next: ToldAdvice["next"] | null;
  before: Told | null;
  /** The position in which the next tile that is picked has been drawn. */
  drawing: Told | null;
  /** The number whose tiles the picker shows, and the train whose dialog is open. */
  shown: number;
  lane: string;
  /** Why there are no facts, why there is no hint, and why the text was not read. */
  trouble: string;
  refused: string;
  misread: string;
}

export type Event =
  | { type: "started" }
  | { type: "resized" }
  | { type: "dialog-changed"; id: string | null }
  | { type: "rules-chosen"; rules: string }
  | { type: "set-chosen"; set: number }
  | { type: "players-chosen"; players: number }
  | { type: "hub-chosen"; hub: number }
  | { type: "boneyard-told"; count: number | null }
  | { type: "round-begun" }
  | { type: "lane-tapped"; train: string }
  | { type: "lane-stepped" }
  | { type: "end-chosen"; end: number | null }
  | { type: "double-told"; open: boolean }
  | { type: "marker-told"; marker: boolean }
  | { type: "count-told"; count: number }
  | { type: "so-far-told"; soFar: Told["so_far"] }
  | { type: "number-shown"; number: number }
  | { type: "tile-toggled"; tile: string }
  | { type: "tile-tapped"; tile: string }
  | { type: "typed"; text: string }
  | { type: "text-sent" }
  | ({ type: "text-read"; text: string } & lib.Outcome<Plans>)
  | { type: "photographed"; tiles: string[] }
  | { type: "cleared" }
  | { type: "anywhere-chosen"; anywhere: boolean }
  | ({ type: "facts-given" } & lib.Outcome<ToldFacts>)
  | { type: "aside-pressed" }
  | { type: "go-pressed" }
  | ({ type: "hint-given" } & lib.Outcome<ToldHint>);

export type Effect = lib.CommonEffect<Event>;
export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
