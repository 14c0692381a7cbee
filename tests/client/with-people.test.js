import assert from "node:assert/strict";
import { test } from "node:test";
import { noticesFor, ofRequests } from "#client/table/offers/notices.js";
import { request, table, view } from "./support/table.js";

const slow = (changes) =>
  view({ options: { take_back: true, hints: true, turn_seconds: 86400 }, ...changes });
const labels = ({ answers }) => answers.map(({ label }) => label);
const RESULT = { hub: 12, out: 1, scores: [9, 0, 4], players: ["Ada", "Bo", "Rocket"], stood_in_for: [] };
const MOVES = ["0 play 12-4 0", "1 play 12-3 1", "2 draw"];

/** The one that is drawn. */
function shown(current) {
  const notices = noticesFor(table(current).state);
  return notices.find(({ answers }) => answers.length) ?? notices[0];
}

test("a request that needs an answer comes before an older one that has been allowed", () => {
  const allowed = request({ key: "old", seat: 1, name: null, agreed: true, may_refuse: true });
  const requests = [allowed, request({ may_agree: true, may_refuse: true })];
  assert.deepEqual(labels(shown(view({ requests }))), ["Allow", "Refuse"]);
  assert.match(shown(view({ requests: [requests[1], { ...allowed, seat: 0 }] })).text, /your seat/);
});

test("letting a latecomer in can be withdrawn, and takes no room during a round", () => {
  const requests = [request({ agreed: true, may_refuse: true })];
  assert.equal(shown(view({ requests })), undefined);
  assert.deepEqual(labels(shown(view({ requests, phase: "between-rounds" }))), ["Withdraw"]);
  const [{ answers }] = ofRequests(view({ requests }), "admitted");
  assert.deepEqual(answers[0].event.command, { type: "answer", request: "r", agree: false });
});

test("a finished game promises no seat at its rematch", () =>
  assert.equal(shown(view({ phase: "over", rematch: "U" })).text, "There is a rematch."));

test("that a bot played one's turn is said after a forced move too, and beside an absence", () => {
  const round = { moves: [...MOVES, "0 draw", "0 pass"], stood_in: [0], forced: [3, 4] };
  assert.equal(shown(slow({ round })).text, "A bot played your last turn.");
  const waiting = slow({ round, awaited: [1], seats: { 1: { connected: false } } });
  assert.equal(shown(waiting).text, "A bot played your last turn. Bo is away.");
  assert.equal(shown(slow({ round: { ...round, forced: [] } })), undefined);
});

test("the others see a holiday while it lasts, and are not asked to nudge", () => {
  const until = (paused_until) =>
    shown(slow({ awaited: [1], seats: { 1: { connected: false, paused_until } } }));
  const away = until(Date.now() / 1000 + 86400);
  assert.deepEqual([away.text.startsWith("Bo is on holiday until"), labels(away)], [true, []]);
  assert.deepEqual(labels(until(1000)), ["Nudge"]);
});

test("a slow game's last moves are replayed before its result is shown, and only once", () => {
  const steps = [1, 2].map((made) => ({ turn: made, round: { moves: MOVES.slice(0, made) } }));
  const replay = { type: "replay", round_number: 1, steps };
  const ending = { phase: "over", awaited: [], results: [RESULT], winners: [1], seats: { 0: { total: 9 } } };
  const over = slow({ ...ending, round: { moves: MOVES, legal: [] } });
  const page = table(null).dispatch(replay).show(over);
  const { phase, results, winners, seats, round } = page.state.view;
  assert.deepEqual([phase, results, winners, seats[0].total, round.moves.length], ["playing", [], [], 0, 1]);
  assert.deepEqual(page.wait(5000).wait(5000).state.view, over);
  assert.deepEqual(page.dispatch(replay).show(over).state.view, over);
});

test("a big screen stays at a slow round's end for a while, and goes on by itself", () => {
  const watched = (changes) => slow({ you: null, ...changes });
  const next = watched({ position: 30, round_number: 2, results: [RESULT] });
  const page = table(watched(), { isScreen: true })
    .show(watched({ position: 20, phase: "between-rounds", results: [RESULT] }))
    .show(next);
  assert.equal(page.wait(20_000).state.view.phase, "between-rounds");
  assert.deepEqual(page.wait(11_000).state.view, next);
  assert.deepEqual(table(next, { isScreen: true }).state.view, next);
});
