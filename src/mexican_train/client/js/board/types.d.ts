/** All that the board shows. A game, a hint and a review each make one of these from their own state. */
export interface Board {
  /** The Mexican train first, and the one that is nearest the hand last. */
  trains: Train[];
  /** Null for somebody who has none. */
  hand: Hand | null;
  /** The trains run out from the hub, if there is room for that. */
  star?: boolean;
}

/** Where the chosen tile may go; or, of a tile and its place, the coach's move and the one that was made. */
export type Mark = "target" | "better" | "played";

export interface Train {
  name: string;
  tiles: string[];
  end: number;
  marker: boolean;
  /** Null for the Mexican train. */
  owner: Owner | null;
  toMove: boolean;
  openDouble: boolean;
  /** For each tile, the colour of who has lately laid it, if anybody has. */
  rings: Array<string | undefined>;
  mark?: Mark;
  /** What a screen reader says. */
  story: string;
}

export interface Owner {
  name: string;
  /** The name, or "You". */
  called: string;
  colour: string;
  bot: string | null;
  absent?: "bot" | "away";
  held: number;
  /** Ways to word the line under the name, the longest first. */
  captions: string[];
}

export interface Hand {
  /** The tiles that there is room for, which is more than are shown while a shared device changes hands. */
  size: number;
  /** The plan, and the spares. */
  train: Held[];
  spares: Held[];
  /** Two short lines that stand between them, and whether they take the chosen tile. */
  tally: string[];
  tallyOpen?: boolean;
}

export interface Held {
  /** The tile as it is turned. */
  turned: string;
  playable?: boolean;
  lifted?: boolean;
  isNew?: boolean;
  chosen?: boolean;
  leaving?: boolean;
  mark?: Mark;
}

/** What the coach says, on the card between the trains and the hand. */
export interface Said {
  title: string;
  /** A few words beside the title, and how grave they are. */
  tag?: { text: string; verdict: string };
  text: string;
}

export interface Box {
  width: number;
  height: number;
}

/** What one train has to be drawn in, in pixels. `u` is the short side of a tile. */
export interface Room {
  style: "roomy" | "snug" | "stacked" | "tight" | "star";
  u: number;
  font: number;
  /** The widths of the owner and of the track. */
  who: number;
  track: number;
}

export interface LaneFit extends Room {
  columns: number;
  rows: number;
  /** The Mexican train has the whole top row when the others leave it free. */
  mexicanTrack: number;
  /** A lane's height. */
  lane: number;
}

export interface RackFit {
  u: number;
  /** Tiles in a row, and a row's height. */
  across: number;
  row: number;
  height: number;
}

/** The owner stands at `x`, `y` from the hub, and the train lies between `start` and `reach`. */
export interface Spoke {
  angle: number;
  x: number;
  y: number;
  start: number;
  reach: number;
}

export interface StarFit {
  u: number;
  font: number;
  owner: Box;
  spokes: Spoke[];
}

export interface Fit {
  star?: StarFit;
  lanes?: LaneFit;
  rack?: RackFit;
}
