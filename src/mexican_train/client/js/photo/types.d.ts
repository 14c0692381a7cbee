import type * as lib from "../lib/types.js";
import type { Counted } from "../messages.js";

/** What the page that uses the camera wants counted. */
export interface Purpose {
  title: string;
  set: number;
  hub: number | null;
}

/** Upright and shrunk. It is only ever in memory. */
export interface Picture {
  url: string;
  width: number;
  height: number;
}

/** One that was added by hand has no corners. */
export type Found = Counted["tiles"][number];

export interface State {
  /** null while the dialog is closed. */
  purpose: Purpose | null;
  picture: Picture | null;
  isWaiting: boolean;
  /** How much the site has of what it needs to read a photo, while that is being fetched. */
  downloaded: number | null;
  /** null until a photo has been read. */
  tiles: Found[] | null;
  /** Advice, or why there is no answer. */
  trouble: string;
  /** The same photo may do better next time. */
  mayRetry: boolean;
  /** The place in `tiles` of the one that is being chosen. A new one's is just past the end. */
  editing: number | null;
}

export type Event =
  | { type: "opened"; purpose: Purpose }
  | { type: "dialog-changed"; id: string | null }
  | { type: "source-chosen"; source: Source }
  | { type: "photo-taken" }
  | { type: "retried" }
  | { type: "shrunk"; picture: Picture }
  | { type: "downloaded"; progress: number }
  | ({ type: "counted" } & lib.Outcome<Counted>)
  | { type: "edited"; at: number | null }
  | { type: "tile-chosen"; tile: string | null }
  | { type: "accepted" };

export type Source = "camera" | "files";

export type Effect =
  | { type: "open-dialog" }
  | { type: "pick"; source: Source }
  /** The latest photo. It replaces any count that is on its way. */
  | { type: "count"; set: number; hub: number | null }
  | { type: "focus"; key: string }
  /** Close the dialog, forget the photo and tell the page. */
  | { type: "finish"; tiles: string[] | null };

export interface User {
  purpose: () => Purpose | null;
  /** For the button that accepts these tiles. */
  label: (tiles: string[]) => string;
  /** With null if the person closed the dialog. */
  done: (tiles: string[] | null) => void;
}

export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Runners = lib.Runners<State, Event, Effect>;
export type Dispatch = (event: Event) => void;
