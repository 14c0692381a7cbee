// The JSON that the coach's routes answer with. The socket's messages are in messages.d.ts.

/** POST /plan */
export interface Plans {
  hand: string[];
  tiles: Plan;
  pips: Plan;
  plain: Plan;
}
export interface Plan {
  train: string[];
  tiles: number;
  pips: number;
  left: string[];
}

/** POST /t/{table}/hint */
export interface Hint {
  position: number;
  moves: Advice[];
}
export interface Advice extends ShownMove {
  cost: number;
  error: number;
  why: string[];
}
export interface ShownMove {
  move: string;
  laid: string | null;
  text: string;
}

/** GET /review/{subject}/{round} */
export interface Replay {
  hub: number;
  steps: ReplayStep[];
}
export interface ReplayStep {
  move: ShownMove | null;
  turn: number | null;
  hands: string[][];
  trains: string[][];
  markers: number[];
  boneyard: number;
}

/** POST /review/{subject}/{round}/{seat} answers with `Progress` until the review is made. */
export interface Judged {
  answers: Answer[];
  score: number;
  moves: number;
  result: number;
  choices: number;
  luck: number;
}
export interface Progress {
  progress: number;
}
export interface Answer {
  number: number;
  played: ShownMove;
  best: ShownMove | null;
  expected: number;
  cost: number;
  error: number;
  verdict: string;
  label: string;
  why: string[];
  why_not: string[];
}
