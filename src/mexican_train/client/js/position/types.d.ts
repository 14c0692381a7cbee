import type { TrainView } from "../messages.js";

export interface Player {
  name: string;
  /** The name, or "You". */
  called: string;
  colour: string;
  bot: string | null;
}

/** One moment of a round, from one seat. */
export interface Position {
  hub: number;
  direction: string;
  players: Player[];
  /** Whose hand is shown, and who is to move. */
  seat: number;
  turn: number | null;
  hand: string[];
  hand_sizes: number[];
  /** By seat, and then the Mexican train. */
  trains: TrainView[];
  open_doubles: string[];
  /** The moves to choose from, such as "0 play 5-12 M". With none, the position is only looked at. */
  legal: string[];
}

/** The part of a page's state that `choosing` keeps. */
export interface Choosing {
  /** The tile that has been picked up. */
  chosen: string | null;
  /** The train that is shown whole. */
  trainInDialog: string;
}

/** Moves to ring: the coach's, the one that was made, and the one that led here. */
export interface Rings {
  better?: string | null;
  played?: string | null;
  latest?: string | null;
}

export type PositionEvent =
  | { type: "tile-tapped"; tile: string }
  | { type: "lane-tapped"; train: string }
  | { type: "move-chosen"; move: string }
  | { type: "put-down" }
  | { type: "resized" };
