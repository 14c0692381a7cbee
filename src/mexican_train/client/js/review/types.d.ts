import type * as lib from "../lib/types.js";
import type { Review, ReviewedRound, ReviewProgress } from "../messages.js";

export interface Game {
  subject: string;
  names: string[];
  you: number | null;
  rounds: number;
  /** For the whole game, and then for each round. */
  seats: Array<Array<{ colour: string; bot: string | null; you: boolean }>>;
}

export interface Player {
  name: string;
  /** The name, or "You". */
  called: string;
  colour: string;
  bot: string | null;
}

export interface State {
  game: Game;
  /** 0 is the whole game. */
  round: number;
  seat: number;
  /** The round that is on the board, and how many of its moves have been made. */
  shown: number;
  step: number;
  /** What the arrows go through. Until the person has stepped, the first turning point is shown when it is known. */
  stepping: "waiting" | "turning-points" | "moves";
  /** The train that is shown whole. */
  trainInDialog: number;
  /** By "round/seat". */
  judged: Record<string, Review | undefined>;
  replays: Record<number, ReviewedRound | undefined>;
  /** How far the review that is being made has come, from 0 to 1. */
  progress: number;
  trouble: string;
}

export type Event =
  | { type: "opened" }
  | { type: "resized" }
  | { type: "round-chosen"; round: number }
  | { type: "seat-chosen"; seat: number }
  | { type: "step-chosen"; step: number }
  | { type: "stepped"; by: number }
  | { type: "stepping-toggled" }
  | { type: "slip-tapped"; step: number }
  | { type: "lane-tapped"; train: number }
  | { type: "fetch-next" }
  | ({ type: "replay-fetched"; round: number } & lib.Outcome<ReviewedRound>)
  | ({ type: "review-fetched"; round: number; seat: number } & lib.Outcome<Review | ReviewProgress>);

export type Effect = lib.CommonEffect<Event> | { type: "set-query"; query: string };
export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Runners = lib.Runners<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
