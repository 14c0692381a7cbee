import type * as lib from "../lib/types.js";
import type {
  ChatLine,
  ClientMessage,
  Hint,
  Me,
  Ping,
  Plans,
  ReplayStep,
  RoundEnd,
  SeatView,
  TableView,
} from "../messages.js";
import type { Settings } from "../page/settings.js";
import type { SoundName } from "./effects/sound.js";
import type { Move } from "./notation.js";

export type Group = "train" | "spares";
export type Rule = "hub" | "knock";
export type Tool = "earlier" | "later" | "flip" | "regroup";

/** Tiles as they are turned. A played tile keeps its place, in case it is taken back. */
export interface Arrangement extends Record<Group, string[]> {
  round: number;
}

export type Colour = SeatView["colour"];

/** What each of the people who share a device has for themselves. */
export interface Kept {
  arrangement: Arrangement;
  /** The rounds in which Knock and "Lay my train" have been pressed ahead, or 0. */
  knockAheadIn: number;
  layAheadIn: number;
}

export interface Sharing {
  /** The key of the seat whose things are in the state. */
  person: string | null;
  /** By the seat's key, and by the person's name. */
  kept: Record<string, Kept>;
  sizes: Record<string, string>;
}

/** Something that has happened to this person's seat or request. It is told only while it is true. */
export type Change =
  | { what: "turned-down" | "seat-lost" | "now-host" | "timed-out" | "stood-in" }
  | { what: "left"; seat: number; name: string };

/** The part of the state that belongs to the person whose hand is shown. */
export interface Personal extends Kept {
  /** The tile that has been picked up. */
  chosen: string | null;
  offerAutoKnock: boolean;
  /** What has become of this person's seat or request, until they have read it. */
  told: Change | null;
  hint: Hint | "thinking" | null;
  /** Which of the hint's moves is shown. */
  adviceAt: number;
  privateLink: PrivateLink | null;
  /** The pace that the server is known to have for this seat. */
  paceSent: string;
}

/** What this browser has seen of the table. It outlives a reload. */
export interface Visit {
  /** The first seal that it saw of the latest two rounds, by their number. */
  seals: Record<number, string | undefined>;
  /** At a slow table: the moves of this round that have been shown, and the last round whose end has. */
  round: number;
  moves: number;
  endSeen: number;
  /** The time of the last handover that the person has been told of. */
  handoverSeen: number;
}

export interface CatchUp {
  showing: "end" | "moves";
  /** The server's latest view, and when it came. */
  live: TableView;
  liveAt: number;
  steps: ReplayStep[];
}

export type Verdict = "kept" | "broken" | "unseen";

export interface State extends Personal {
  tableId: string;
  /** This page is the big screen, which shows no hand. */
  isScreen: boolean;
  settings: Settings;
  sharing: Sharing;
  /** When a person's turn ended, and the cover came over their hand. */
  coveredAt: number;
  /** The rules that this device has been told of, and the one that is in the prompt now. */
  explained: Rule[];
  explaining: Rule | null;
  /** The tab is in the background, or the screen is off. */
  hidden: boolean;

  view: TableView | null;
  /** When the view arrived, which its `seconds_left` count from. */
  viewAt: number;
  visit: Visit;
  /** The steps that came ahead of a view. */
  replay: { round_number: number; steps: ReplayStep[] } | null;
  catchUp: CatchUp | null;
  /** The last finished round's leftovers, and how its seal held. */
  roundEnd: { number: number; left: RoundEnd["left"]; seal: Verdict } | null;
  /** The id of another table that waits for this player. */
  nextGame: string | null;
  /** The message to copy, where there is no share sheet. */
  nudge: string;
  online: boolean;
  /** Why the server would not have the socket. It is shown while there is no view. */
  turnedAway: string;
  /** A command that changes the position is on its way. */
  moving: boolean;
  /** Why the last thing that was tried did not work: on the table, or in the open dialog. */
  refusal: string;
  dialogRefusal: string;

  /** The round has ended, but its trains are shown rather than its scores. */
  lookingAtTable: boolean;
  /** The move that this device will make by itself: what it was planned for, and when it is made. */
  automatic: { plan: string; deadline: number };

  /** The id of the open dialog. */
  dialog: string | null;
  trainInDialog: string;
  /** The key of the seat, among those of a shared device, whose name and colour are being changed. */
  picked: string | null;
  confirming: Confirmation | null;
  /** The HTML of this table's rules page. */
  rulesPage: string;
  chat: Chat;
}

/** The state once a view has arrived. */
export type Loaded = State & { view: TableView };

export interface Chat {
  lines: Array<{ seq: number; at: number; name: string; text: string; mine: boolean }>;
  /** The newest line's `seq`; null until the history has come. */
  latest: number | null;
  /** The `seq` up to which the server knows that this player has read. */
  read: number;
  unread: number;
  /** The line that shows for a moment in the top bar. */
  bubble: string;
  /** What this person has said, until the server has it. */
  unsent: string[];
}

export interface PrivateLink {
  url: string;
  qr: string;
}

export interface Confirmation {
  question: string;
  yes: string;
  command: Command;
}

/** A socket command. Its id and position are added when it is sent. */
export type Command = lib.Without<Exclude<ClientMessage, Ping>, "id" | "position">;

export interface Sending {
  command: Command;
  /** It changes the position, so another such command is ignored until it is answered. */
  once?: boolean;
  ifDone?: Event;
  ifRefused?: Event;
}

/** One of the big buttons. */
export interface Action {
  key: string;
  label: string;
  /** Without one the button only keeps its place. */
  event?: Event;
  style?: string;
  symbol?: string;
  /** It counts down to this time. */
  deadline?: number;
}

/** A button in a notice or beside a seat. One with a symbol shows that in place of its label. */
export interface Offer {
  label: string;
  event: Event;
  symbol?: string;
}

export interface Notice {
  text: string;
  answers: Offer[];
  seconds?: number | null;
}

export type Event =
  // The socket and the browser
  | { type: "view"; view: TableView }
  | { type: "chat"; lines: ChatLine[]; read: number }
  | { type: "replay"; round_number: number; steps: ReplayStep[] }
  | { type: "turned-away"; text: string; code: string }
  | { type: "connection-lost" }
  | { type: "settings-changed"; settings: Settings }
  | { type: "visibility-changed"; hidden: boolean }
  | { type: "resized" }
  // Commands
  | ({ type: "command" } & Sending)
  | { type: "answered"; sending: Sending; refusal: string | null }
  | { type: "move"; move: string }
  | { type: "play"; tile: string; train: string }
  | { type: "knock" }
  | { type: "automatic-move"; move: string }
  // The big buttons
  | { type: "action-tapped"; key: string }
  | { type: "lay-toggled" }
  | { type: "sort-wanted" }
  | { type: "look-toggled" }
  | { type: "look-ended"; position: number }
  | { type: "leave"; to: Destination }
  // The hand and the lanes
  | { type: "tile-tapped"; tile: string; byKeyboard: boolean }
  | { type: "hand-tapped"; group: Group | undefined; byKeyboard: boolean }
  | { type: "put-down"; byKeyboard: boolean }
  | { type: "tool-used"; tool: Tool; tile: string }
  | { type: "drag-started"; tile: string }
  | { type: "dropped-in-hand"; tile: string; group: Group; before: string | null }
  | { type: "lane-tapped"; train: string }
  // Keys
  | { type: "read-out"; text: string }
  | { type: "focus-moved"; among: Row; step: number }
  // Dialogs and notices
  | { type: "open-dialog"; id: string }
  | { type: "close-dialog" }
  | { type: "dialog-changed"; id: string | null }
  | ({ type: "confirm" } & Confirmation)
  | { type: "confirmed" }
  | { type: "rules-wanted" }
  | { type: "rules-fetched"; page: string | null }
  | { type: "told-read" }
  | { type: "auto-knock-answered"; wanted: boolean }
  // Seats
  | { type: "take-over"; seat: string }
  | { type: "seat-asked"; seat: string; name: string }
  | { type: "name-given"; name: string; seat?: string | null }
  | { type: "colour-picked"; colour: Colour; seat: string | null }
  | { type: "person-picked"; seat: string | null }
  | { type: "end-game" }
  | { type: "link-wanted" }
  | ({ type: "link-made" } & lib.Outcome<PrivateLink>)
  | { type: "forget-devices" }
  | { type: "handover-read" }
  | { type: "nudge-wanted"; name: string }
  | { type: "nudge-unshared"; text: string }
  // Coming back
  | { type: "end-seen" }
  | { type: "replay-went-on" }
  | { type: "replay-skipped" }
  | ({ type: "round-end-told" } & lib.Outcome<RoundEnd>)
  | ({ type: "waiting-told" } & lib.Outcome<Me>)
  // Chat
  | { type: "say"; text: string }
  | { type: "said" }
  | { type: "say-refused"; text: string }
  | { type: "react"; reaction: NonNullable<ChatLine["reaction"]> }
  | { type: "bubble-expired" }
  // The coach
  | { type: "hint-wanted" }
  | ({ type: "hint-given" } & lib.Outcome<Hint>)
  | { type: "advice-stepped" }
  | { type: "hint-closed" }
  | { type: "arrange-wanted" }
  | ({ type: "arranged"; hub: number; end: number; seat: number } & lib.Outcome<Plans>);

export type Destination =
  "rematch" | "rematch-screen" | "real-game" | "back" | "home" | "daily" | "next-game";

/** Things that the arrow keys move among. */
export type Row = "tile" | "playable" | "train" | "action";

export type MotionEffect =
  /** Note where these moves' tiles are before the new view is drawn. */
  | { type: "note-origins"; moves: Move[]; early: true }
  | { type: "fly-played"; move: Move }
  | { type: "fly-hub"; seat: number; afterMs: number }
  | { type: "roll-marker"; seat: number }
  | { type: "fly-drawn"; tile: string }
  | { type: "fly-face-down"; seat: number }
  | { type: "knock-on-table"; seat: number };

export type FocusEffect =
  | { type: "focus-tile"; tile: string }
  | { type: "show-tile"; tile: string }
  | { type: "focus-play" }
  | { type: "focus-next"; among: Row; step: number }
  | { type: "scroll-to"; place: "playable" | "history" | "chat" };

export type AttentionEffect =
  | { type: "announce"; text: string }
  | { type: "forget-announced"; early: true }
  | { type: "title"; prefix: string }
  | { type: "alert-turn" }
  | { type: "end-alert" };

export type Effect =
  | lib.CommonEffect<Event>
  | MotionEffect
  | FocusEffect
  | AttentionEffect
  | { type: "sound"; name: SoundName; afterMs?: number }
  | { type: "send"; sending: Sending; position: number; early: true }
  | { type: "change-settings"; changes: Partial<Settings> }
  | { type: "fetch-rules" }
  /** Hand this and the table's link to the share sheet. */
  | { type: "nudge"; text: string }
  | { type: "navigate"; to: Destination }
  /** Ask for this seat under the name in the field, if the browser accepts that. */
  | { type: "read-name"; seat: string }
  /** Put a chat line back in the field, unless another has been begun. */
  | { type: "restore-message"; text: string };

export type Step = lib.Step<State, Effect>;
export type Handlers = lib.Handlers<State, Event, Effect>;
export type Runners<F extends lib.Tagged = Effect> = lib.Runners<State, Event, F>;
export type Store = lib.Store<State, Event>;
export type Dispatch = (event: Event) => void;
