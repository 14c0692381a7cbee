import type * as lib from "../lib/types.js";
import type { Review, ReviewedRound, ReviewProgress, Try } from "../messages.js";
import type { Choosing, PositionEvent } from "../position/types.js";

export interface Game {
  subject: string;
  names: string[];
  you: number | null;
  rounds: number;
  /** For the whole game, and then for each round. */
  seats: Array<Array<{ colour: string; bot: string | null; you: boolean }>>;
}

export interface State extends Choosing {
  game: Game;
  /** 0 is the whole game. */
  round: number;
  seat: number;
  /** The round that is on the board, and how many of its moves have been made. */
  shown: number;
  step: number;
  /** What the arrows go through. Until the person has stepped, the first turning point is shown when it is known. */
  stepping: "waiting" | "turning-points" | "moves";
  /** The places whose better move has been found or shown, and the latest answer at this place. */
  told: string[];
  tried: Try | null;
  /** By "round/seat". */
  judged: Record<string, Review | undefined>;
  replays: Record<number, ReviewedRound | undefined>;
  /** How far the review that is being made has come, from 0 to 1. */
  progress: number;
  trouble: string;
}

export type Event =
  | { type: "opened" }
  | PositionEvent
  | { type: "round-chosen"; round: number }
  | { type: "seat-chosen"; seat: number }
  | { type: "step-chosen"; step: number }
  | { type: "stepped"; by: number }
  | { type: "stepping-toggled" }
  | { type: "slip-tapped"; step: number }
  | { type: "answer-wanted" }
  | { type: "try-again" }
  | { type: "fetch-next" }
  | ({ type: "replay-fetched"; round: number } & lib.Outcome<ReviewedRound>)
  | ({ type: "review-fetched"; round: number; seat: number } & lib.Outcome<Review | ReviewProgress>);

export type Effect =
  lib.CommonEffect<Event> | { type: "set-query"; query: string } | { type: "focus"; on: "hand" | "next" };
export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Runners = lib.Runners<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
