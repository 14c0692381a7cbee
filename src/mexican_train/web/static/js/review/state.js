// What the review page shows, and fetching it.
import { pageData } from "../dom.js";
import { get, post, Refused, refusalText } from "../requests.js";

/** @typedef {{move: string, laid: string | null, text: string}} ShownMove */
/** @typedef {{move: ShownMove | null, turn: number | null, hands: string[][], trains: string[][], markers: number[], boneyard: number}} Step */
/**
 * @typedef {{number: number, played: ShownMove, best: ShownMove | null, expected: number, cost: number, error: number,
 *   verdict: string, label: string, why: string[], why_not: string[]}} Answer
 */
/** @typedef {{answers: Answer[], score: number, moves: number, result: number, choices: number, luck: number}} Judged */

const POLL_MS = 400;
const RETRY_MS = 3000;

/** @type {{subject: string, names: string[], you: number | null, rounds: number}} */
export const game = pageData("review-data");
const query = new URLSearchParams(location.search);
/** @param {string} name @param {number} most @param {number} otherwise */
const asked = (name, most, otherwise) =>
  /^\d+$/.test(query.get(name) ?? "") && Number(query.get(name)) <= most
    ? Number(query.get(name))
    : otherwise;

export const state = {
  /** 0 is the whole game. */
  round: asked("round", game.rounds, game.rounds > 1 ? 0 : 1),
  seat: asked("seat", game.names.length - 1, game.you ?? 0),
  /** How many moves have been made on the table that is shown. */
  step: 0,
  /** How far the review that is being made has come, from 0 to 1. */
  progress: 0,
  trouble: "",
};

/** @type {Map<string, Judged>} */
const judged = new Map();
/** @type {Map<number, {hub: number, steps: Step[]}>} */
export const tables = new Map();

/** @param {number} round @param {number} seat */
export const judgedFor = (round, seat) => judged.get(`${round}/${seat}`);
export const shownRounds = () =>
  state.round ? [state.round] : Array.from({ length: game.rounds }, (_, index) => index + 1);

/** Every review that the page needs, the chosen player's first. */
export const needed = () =>
  [...new Set([state.seat, ...game.names.keys()])].flatMap((seat) =>
    shownRounds().map((round) => ({ round, seat })),
  );

let fetching = false;

/** Fetch one thing after another until nothing is missing. @param {() => void} draw */
export async function fetchWhatIsMissing(draw) {
  if (fetching) return;
  fetching = true;
  for (let wait = await fetchNext(); wait !== null; wait = await fetchNext()) {
    draw();
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  fetching = false;
  draw();
}

/** @returns {Promise<number | null>} how long to wait before the next, or null to stop */
async function fetchNext() {
  const { round } = state;
  const next = needed().find((each) => !judgedFor(each.round, each.seat));
  try {
    if (round && !tables.has(round)) tables.set(round, await get(`/review/${game.subject}/${round}`));
    else if (!next) return null;
    else {
      const answer = await post(`/review/${game.subject}/${next.round}/${next.seat}`);
      Object.assign(state, { progress: answer.answers ? 0 : answer.progress, trouble: "" });
      if (!answer.answers) return POLL_MS;
      judged.set(`${next.round}/${next.seat}`, answer);
    }
    return 0;
  } catch (error) {
    state.trouble = refusalText(error);
    return error instanceof Refused && ["offline", "coach-busy", "too-fast"].includes(error.code)
      ? RETRY_MS
      : null;
  }
}
