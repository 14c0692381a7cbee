"""A reason is true, explains the difference between two moves, and leads nobody into a mistake."""

import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from mexican_train import Rules, Seeded, apply, deal, legal_moves, new_game, read_record, shuffle, view
from mexican_train.bots.kernel.deductions import Deductions
from mexican_train.bots.kernel.playouts import TO_THE_END, Playouts
from mexican_train.coach import hints, reviews
from mexican_train.coach.causes import causes_of
from mexican_train.coach.reasons import CLOSE, Cause, Outcome, compare, with_names
from mexican_train.engine.transition import points
from mexican_train.intervals import Estimate
from mexican_train.planner import best_train
from tests.engine.random_games import pick, random_game
from tests.support.seeding import actions, find_position

CASES = Path(__file__).parents[1] / "cases"
COSTLY = Estimate(9, 1)


def claims(game, better, worse):
    """For each thing that can be said for `better`, whether it is true of the real game, hidden tiles and all."""
    seat, before = better.seat, game.round
    good, bad = (apply(game, move) for move in (better, worse))

    def train(after, move):
        return len(best_train(after.round.hands[seat], after.round.end(seat)).train) + (move.train == seat)

    def lays_again(after):
        return after.turn == seat and any(move.tile for move in legal_moves(after))

    def lacks(name, number):
        hand = before.hands[game.players.index(name)]
        return number == good.round.end(better.train) and not any(number in tile for tile in hand)

    weights = tuple(points(move.tile, game.rules) for move in (better, worse))
    return {
        "Keeps a train": lambda this, other: (this, other) == (train(good, better), train(bad, worse)),
        "Takes the marker": lambda: seat in bad.round.markers - good.round.markers,
        "Lays two": lambda: lays_again(good) and not lays_again(bad),
        "Gets rid": lambda: better.tile.is_double and better.tile in bad.round.hands[seat],
        "Saves the double": lambda: worse.tile.is_double and worse.tile in good.round.hands[seat],
        "Plays a spare": lambda: train(good, better) == len(best_train(before.hands[seat], before.end(seat)).train),
        "{name} has no": lacks,
        "Sheds": lambda this, other: (this, other) == weights and this > other,
    }


def test_what_is_said_to_differ_on_the_table_is_true():
    met = Counter()
    for seed in range(60):
        chance = Seeded(seed, 5)
        game = random_game(chance) if seed % 2 else new_game("ABC", Rules(set=6, rounds=3))
        while not game.finished and len(game.players) < 6 and game.rules.hand < 20:
            game = deal(game, shuffle(game, chance)) if game.turn is None else game
            plays = [move for move in legal_moves(game) if move.tile]
            if len(plays) > 1 and len(game.round.hands[game.turn]) > 1:
                better, worse = pick(list(permutations(plays, 2)), chance)
                known, checks = Deductions(view(game, game.turn)), claims(game, better, worse)
                for outcome in (Outcome.GOING_OUT, Outcome.CAUGHT, Outcome.RIVAL_OUT):
                    gain = compare(known, better, worse, COSTLY, Cause(outcome, 1, 2, 0), game.players).gain
                    if fact := gain.params.get("fact"):
                        (kind,) = (kind for kind in checks if fact.text.startswith(kind))
                        assert checks[kind](**fact.params), (seed, str(fact))
                        met[kind] += 1
            game = apply(game, pick(legal_moves(game), chance))
    assert met.keys() == checks.keys()


def fates_of(game, move, deals=60):
    return Playouts(view(game, game.turn), 1).fates([move], deals)[:, 0].T


def test_a_fate_is_what_the_playout_led_to():
    game = find_position(lambda game: actions(game) == {"draw"})
    (draw,), seat = legal_moves(game), game.turn
    went_out, marked, drew, _, own, rivals = fates_of(game, draw)
    left = Playouts(view(game, seat), 1, laps=TO_THE_END).points([draw], 60)[:, 0]
    assert own.tolist() == left[:, seat].tolist()
    assert rivals == pytest.approx(np.delete(left, seat, 1).mean(1))
    assert drew.all()
    assert 0 < marked.mean() < 1
    assert not own[went_out == 1].any()

    game = find_position(lambda game: actions(game) == {"play"} and len(game.round.hands[game.turn]) == 1)
    assert fates_of(game, legal_moves(game)[0])[:5].mean(1).tolist() == [1, 0, 0, -1, 0]

    game = find_position(lambda game: actions(game) == {"pass"} and 1 in map(len, game.round.hands))
    _, marked, _, out_at_once, *_ = fates_of(game, legal_moves(game)[0])
    assert marked.all()
    assert list(map(len, game.round.hands)).index(1) in out_at_once


def test_a_cause_holds_on_other_deals():
    game = read_record((CASES / "hint-names-a-bad-cover.json").read_bytes())
    seen = view(game, game.turn)
    best, *others = hints.hint(1, seen, game.players)
    costs = {option.move: Estimate(option.cost, option.error) for option in others}
    causes = causes_of(Playouts(seen, 2), best.move, costs, hints.EFFORT)
    assert causes.keys() == costs.keys()
    for move, (outcome, better, worse, _) in causes.items():
        went_out, marked, drew, _, own, rivals = Playouts(seen, 3).fates([best.move, move], 1500).T
        again = {
            Outcome.GOING_OUT: 100 * went_out.mean(1),
            Outcome.MARKER: 100 * marked.mean(1),
            Outcome.DRAWING: 100 * drew.mean(1),
            Outcome.CAUGHT: own.sum(1) / (1 - went_out).sum(1),
            Outcome.RIVALS_CAUGHT: rivals.mean(1),
        }[outcome]
        assert min(better - worse, again[0] - again[1], key=lambda gap: gap * outcome.sign) * outcome.sign > 0
        assert again == pytest.approx([better, worse], abs=8)


def test_a_small_or_unsure_difference_is_called_close():
    game = find_position(lambda game: len(legal_moves(game)) > 1 and actions(game) == {"play"})
    known, moves, cause = Deductions(view(game, game.turn)), legal_moves(game)[:2], Cause(Outcome.GOING_OUT, 40, 30)
    for cost, found in ((Estimate(0.8, 0.1), cause), (Estimate(3, 3), cause), (Estimate(1.8, 0.5), None)):
        assert compare(known, *moves, cost, found, game.players) == (CLOSE, CLOSE, None)


def test_a_kept_reason_gets_its_names_back():
    game = find_position(lambda game: len(legal_moves(game)) > 1 and actions(game) == {"play"})
    known, cause = Deductions(view(game, game.turn)), Cause(Outcome.RIVAL_OUT, 10, 30, rival=2)
    for moves in permutations(legal_moves(game), 2):
        kept = compare(known, *moves, COSTLY, cause, "0123").gain.to_json()
        assert str(with_names(kept, ["A", "B", "{Åse}", "D"])).endswith("{Åse} goes out at once: 10% against 30%.")


def follow_hints(game, choices):
    """A sentence names no move, so the whole of a hint is its first move, and then the next hint's."""
    while game.turn is not None and choices:
        seen = view(game, game.turn)
        if len(seen.legal) == 1:
            game = apply(game, seen.legal[0])
            continue
        advice = hints.hint(1, seen, game.players)
        assert not any(re.search(r"\d-\d|\byour?\b|\btip\b", str(option.why), re.IGNORECASE) for option in advice)
        if (question := reviews.Question(seen, advice[0].move)).is_choice:
            assert reviews.answer(question, game.players).verdict in ("fine", "inaccuracy")
            choices -= 1
        game = apply(game, advice[0].move)


@pytest.mark.parametrize("case", ["a-bad", "an-illegal"])
def test_a_hint_leads_through_a_double_and_its_cover(case):
    follow_hints(read_record((CASES / f"hint-names-{case}-cover.json").read_bytes()), 2)


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(4, 30))])
def test_following_hints_is_never_a_mistake_under_any_rules(seed):
    chance = Seeded(seed, 26)
    game = random_game(chance)
    game = deal(game, shuffle(game, chance))
    for _ in range(chance.randrange(25)):
        game = apply(game, pick(legal_moves(game), chance)) if game.turn is not None else game
    follow_hints(game, 3)
