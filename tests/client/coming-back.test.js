import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { sha256 } from "#client/lib/sha256.js";
import { actionsFor } from "#client/table/offers/actions.js";
import { table, view } from "./support/table.js";

const reference = (text) => createHash("sha256").update(text).digest("hex");
const slow = (changes) =>
  view({ options: { take_back: true, hints: true, turn_seconds: 86400 }, ...changes });
const offered = (page) => actionsFor(page.state).map(({ key }) => key);
const RESULT = { hub: 12, out: 1, scores: [9, 0, 4], players: ["Ada", "Bo", "Rocket"], stood_in_for: [] };
const MOVES = ["0 play 12-4 0", "1 play 12-3 1", "2 draw"];
const REPLAY = {
  type: "replay",
  round_number: 1,
  steps: [1, 2].map((made) => ({ turn: made, round: { moves: MOVES.slice(0, made) } })),
};

test("sha256 agrees with Node's at every length around a block's end", () => {
  for (let length = 0; length < 200; length++) {
    const text = "12-5 \n0".repeat(30).slice(0, length);
    assert.equal(sha256(text), reference(text));
  }
});

test("a finished deal is checked against the first seal that was seen of it", () => {
  const end = { number: 1, left: [], salt: "ab", hands: [["1-0", "2-0"], ["3-0"]], boneyard: ["4-0"] };
  const seal = reference("ab\n1-0 2-0\n3-0\n4-0");
  const over = view({ phase: "between-rounds", position: 20, results: [RESULT], round: { seal } });
  const verdict = (page) => page.show(over).answer({ answer: end }).state.roundEnd.seal;
  assert.equal(verdict(table(view({ round: { seal } }))), "kept");
  assert.equal(verdict(table(view({ round: { seal: "other" } })).show(view({ round: { seal } }))), "broken");
  assert.equal(verdict(table(null)), "unseen");
});

test("the moves since one's last turn are shown one by one, with nothing to play meanwhile, and only once", () => {
  const now = slow({ round: { moves: MOVES } });
  const page = table(null).dispatch(REPLAY).show(now);
  const shown = () => [page.state.view.round.moves.length, page.state.view.round.legal.length];
  assert.deepEqual([shown(), offered(page)], [[1, 0], ["skip"]]);
  page.wait(1200);
  assert.deepEqual(shown(), [2, 0]);
  page.wait(1200);
  assert.deepEqual(page.state.view, now);
  assert.deepEqual(page.dispatch(REPLAY).show(now).state.view, now);
});

test("skipping goes to the newest view, even one that came during the replay", () => {
  const newest = slow({ position: 11, round: { moves: [...MOVES, "2 pass"] } });
  const page = table(null)
    .dispatch(REPLAY)
    .show(slow({ round: { moves: MOVES } }))
    .show(newest);
  assert.deepEqual(page.tap("skip").wait(5000).state.view, newest);
});

test("the last round's end waits until it has been seen, unless one has since moved on another device", () => {
  const next = slow({ round_number: 2, results: [RESULT], round: { moves: ["0 draw"], forced: [0] } });
  const page = table(next);
  assert.deepEqual([page.state.view.phase, offered(page)], ["between-rounds", ["ready"]]);
  assert.deepEqual([page.tap("ready").state.view, page.sent()], [next, []]);
  assert.equal(table(next, { stored: { "visit T": page.state.visit } }).state.view.phase, "playing");
  assert.equal(table({ ...next, round: { ...next.round, forced: [] } }).state.view.phase, "playing");
});

test("after one's turn at a slow table the next game that waits is offered", () => {
  const page = table(slow()).show(slow({ position: 11, awaited: [1], round: { legal: [] } }));
  assert.ok(!offered(page.answer({ answer: { waiting: ["T"] } })).includes("next-game"));
  assert.ok(offered(page.answer({ answer: { waiting: ["T", "U"] } })).includes("next-game"));
});

test("chat that came since the last visit is unread until the chat is opened", () => {
  const lines = [3, 5, 8].map((seq) => ({ seq, at: 0, seat: "bo", name: "Bo", text: "Hi", reaction: null }));
  const page = table().dispatch({ type: "chat", lines, read: 3 });
  assert.equal(page.state.chat.unread, 2);
  assert.deepEqual(page.dispatch({ type: "open-dialog", id: "chat" }).sent(), [
    { type: "read-chat", seq: 8 },
  ]);
});

test("a hidden page says so, again after each reconnection", () => {
  const page = table().dispatch({ type: "visibility-changed", hidden: true });
  assert.deepEqual(page.sent(), [{ type: "look", on: false }]);
  assert.deepEqual(page.show(view()).sent(), []);
  assert.deepEqual(page.dispatch({ type: "connection-lost" }).show(view()).sent(), [
    { type: "look", on: false },
  ]);
});
