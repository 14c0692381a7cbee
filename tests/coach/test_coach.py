"""Hints, their reasons, and reviews."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from mexican_train import Laid, Rules, Seeded, Tile, apply, deal, legal_moves, new_game, shuffle, view
from mexican_train.bots import make_bot
from mexican_train.bots.kernel.playouts import Playouts
from mexican_train.coach import hints, lesson, reviews
from mexican_train.coach.reasons import leading_reason, reasons_for
from mexican_train.coach.weighing import Weighing
from mexican_train.engine.transition import points
from mexican_train.intervals import students_t
from mexican_train.phrases import Phrase
from mexican_train.planner import best_train
from tests.engine.random_games import pick, random_game
from tests.support.seeding import actions, find_position


def claims(game, move):
    """For each reason, whether it is true of the real game, hidden tiles and all."""
    after, seat = apply(game, move).round, move.seat
    before, far = game.round, after.end(move.train)
    plan, own = best_train(before.hands[seat], before.end(seat)), move.train == seat
    planned, longest = (
        [str(laid) for laid in plan.train],
        len(best_train(after.hands[seat], after.end(seat)).train) + own,
    )
    opens, coverable = move.train in after.open_doubles, any(far in tile for tile in after.hands[seat])
    shed = points(move.tile, game.rules)
    heaviest = max(points(each.tile, game.rules) for each in legal_moves(game) if each.tile)

    def can_be_laid(train):
        """On the own train as it was, from the tiles that are left, and the one just played if it went there."""
        cars = list(map(Laid.parse, train.split()))
        ends, rest = [before.end(seat), *(laid.far for laid in cars)], {laid.tile for laid in cars[own:]}
        joined = all(laid.near == end for laid, end in zip(cars, ends, strict=False))
        whole = len(rest) + own == len(cars) == longest and rest <= set(after.hands[seat])
        return joined and whole and (not own or cars[0].tile == move.tile)

    def lacks(name, size=None):
        hand = before.hands[game.players.index(name)]
        return size in (None, len(hand)) and not any(far in tile for tile in hand)

    return {
        "It is your last": lambda: not after.hands[seat],
        "Cuts": lambda before, after, train: before == len(planned) > after == longest and can_be_laid(train),
        "Changes": lambda train: len(planned) == longest and can_be_laid(train) and train.split() != planned,
        "Follows": lambda train: own and train.split() == planned and can_be_laid(train),
        "It is a spare": lambda train: move.tile in plan.left and train.split() == planned and can_be_laid(train),
        "Leaves you no": lambda: planned and not longest,
        "You can cover": lambda tile: opens and far in Tile.parse(tile) and Tile.parse(tile) in after.hands[seat],
        "You have no tile": lambda: opens and not coverable,
        "Takes your marker": lambda: seat in before.markers - after.markers,
        "Leaves your marker": lambda: seat in before.markers & after.markers,
        "{name} has one tile and": lambda name, number: number == far and lacks(name, 1),
        "{name} has two": lambda name, number: number == far and lacks(name, 2),
        "{name} has no": lambda name, number: number == far and lacks(name),
        "{name} has one tile,": lambda name, number: len(before.hands[game.players.index(name)]) == 1,
        "Sheds {count} points,": lambda count: count == shed == heaviest,
        "Sheds {count} points.": lambda count: count == shed,
        "Your spare": lambda tile: after.end(-1) in Tile.parse(tile) and Tile.parse(tile) in {*plan.left} - {move.tile},
        "Sheds one": lambda count: shed == 1,
    }


def test_every_reason_is_true():
    met = Counter()
    for seed in range(60):
        chance = Seeded(seed, 5)
        game = random_game(chance) if seed % 2 else new_game("ABC", Rules(set=6, rounds=3))
        while not game.finished and len(game.players) < 6 and game.rules.hand < 20:
            game = deal(game, shuffle(game, chance)) if game.turn is None else game
            move = pick(legal_moves(game), chance)
            if move.tile and chance.randrange(3) == 0:
                checks = claims(game, move)
                for reason in reasons_for(move, Playouts(view(game, game.turn), 1), game.players):
                    (kind,) = (kind for kind in checks if reason.text.startswith(kind))
                    assert checks[kind](**reason.params), (seed, str(reason))
                    met[kind] += 1
            game = apply(game, move)
    assert met.keys() == checks.keys()


@pytest.mark.parametrize("wanted", [{"play"}, {"draw"}, {"knock", "miss"}, {"play", "stop"}])
def test_a_hint_ranks_every_legal_move_and_repeats(wanted):
    rules = Rules(opening="run", set=9)
    game = find_position(lambda game: actions(game) == wanted and game.round.boneyard, rules=rules)
    first, again = ([each.to_json() for each in hints.hint(0.1, view(game, game.turn), game.players)] for _ in "12")
    assert first == again
    assert sorted(each["move"] for each in first) == sorted(map(str, legal_moves(game)))
    assert [each["cost"] for each in first] == sorted(each["cost"] for each in first)
    assert first[0]["cost"] == 0
    assert first[0]["error"] == 0
    assert "miss" not in first[0]["move"]


@pytest.mark.parametrize(
    "wanted", [{"play"}, {"draw"}, {"pass"}, {"knock", "miss"}, {"play", "stop"}, {"play", "draw"}]
)
@pytest.mark.parametrize("changes", [{}, {"events": ()}], ids=["possible", "impossible"])
def test_the_networks_hint_ranks_every_legal_move_with_strongs_first(wanted, changes):
    rules = Rules(opening="run", set=9, free_draw=wanted == {"play", "draw"})
    game = find_position(lambda game: actions(game) == wanted and game.round.boneyard, rules=rules)
    seen = replace(view(game, game.turn), **changes)
    advice = hints.network_hint(seen, game.players)
    assert Counter(option.move for option in advice) == Counter(seen.legal)
    assert advice[0][:3] == (make_bot("strong").choose(seen), 0, 0)
    assert [option.cost for option in advice] == sorted(option.cost for option in advice)
    assert all(option.why for option in advice)


def test_the_networks_hint_has_the_reasons_of_a_full_one_and_the_networks_costs():
    for moves in range(10, 70, 3):
        game = find_position(lambda game, moves=moves: len(game.round.moves) >= moves and "play" in actions(game))
        playouts = Playouts(view(game, game.turn), 1)
        for option in hints.network_hint(playouts.view, game.players):
            reasons = list(map(str, reasons_for(option.move, playouts, game.players)))
            assert list(map(str, option.why[: len(reasons)])) == reasons
            assert option.cost == round(max(playouts.scores.values()) - playouts.scores[option.move], 1)


def best_hints():
    for moves in range(8, 20):
        game = find_position(lambda game, moves=moves: len(game.round.moves) >= moves and len(legal_moves(game)) > 2)
        yield hints.hint(0.1, view(game, game.turn), game.players)[0]


def test_a_hint_protects_a_long_train_and_says_which_tip_is_wrong():
    def wrecks(game):
        if len(legal_moves(game)) < 2 or actions(game) != {"play"}:
            return False
        seen, move = view(game, game.turn), make_bot("greedy").choose(view(game, game.turn))
        rest = apply(game, move).round
        lengths = [
            len(best_train(hand, end).train)
            for hand, end in ((seen.hand, seen.end(move.seat)), (rest.hands[move.seat], rest.end(move.seat)))
        ]
        return lengths[0] - lengths[1] > 8 and len({each.tile.pips for each in seen.legal}) == len(seen.legal)

    game = find_position(wrecks)
    heaviest = make_bot("greedy").choose(view(game, game.turn))
    best, *others = hints.hint(0.5, view(game, game.turn), game.players)
    (wrecker,) = (each.to_json() for each in others if each.move == heaviest)
    assert wrecker["cost"] - wrecker["error"] > 3
    assert re.search("Cuts your train.*wrong here: “Shed heavy tiles early.”", wrecker["why"])
    assert "Cuts your train" not in best.to_json()["why"]
    assert any("applies here" in each.to_json()["why"] for each in best_hints())


def test_a_review_asks_about_every_choice_between_plays_from_the_seats_view():
    game = find_position(lambda game: len(game.history) == 2, 3, Rules(set=9), bot="random")
    asked = [each for each in reviews.questions(game, 2, 1) if each.is_choice]
    before = list(reviews.positions(game, 2))
    assert [len(each.view.moves) for each in asked] == [
        index
        for index, now in enumerate(before)
        if now.turn == 1 and sum(bool(move.tile) for move in legal_moves(now)) > 1
    ]
    answers = [reviews.answer(each._replace(share=0.2), game.players) for each in asked]
    assert all(each.view == view(before[len(each.view.moves)], 1) for each in asked)
    assert all((each.best == each.played) == (each.cost == 0) for each in answers)
    assert sum(each.cost for each in answers) > 2
    result, choices, luck = reviews.split(game.results[1].scores, 1, answers)
    assert choices + luck == pytest.approx(result)


@pytest.mark.parametrize(
    ("cost", "error", "verdict"),
    [(1.9, 0.1, "fine"), (2, 1.9, "inaccuracy"), (5, 1, "mistake"), (10, 1, "blunder"), (12, 12, "fine")],
)
def test_a_verdict_needs_a_cost_beyond_its_error(cost, error, verdict):
    assert reviews.Answer(1, "", 0, "", cost, error).verdict == verdict


def test_the_factor_of_an_interval_is_students():
    from scipy.stats import t

    counts = [2, 3, 4, 5, 6, 10, 80, 10**6]
    assert list(map(students_t, counts)) == pytest.approx([t.ppf(0.975, count - 1) for count in counts], rel=1e-3)


def test_the_lesson_is_a_legal_round_that_the_learner_wins_with_good_moves():
    game = deal(new_game("AB", lesson.RULES), lesson.DEAL)
    for step in lesson.STEPS:
        game = apply(game, step.move)
    assert game.winners == (0,)
    costs = [reviews.answer(each, game.players).cost for each in reviews.questions(game, 1, 0) if each.is_choice]
    assert len(costs) > 3
    assert max(costs) < 1


def test_a_verdict_in_doubt_gets_more_playouts():
    assert [reviews.is_in_doubt(*each) for each in ((2.9, 3.0), (8.8, 4.0), (8.8, 2.4), (1, 2))] == [
        True,
        True,
        False,
        False,
    ]
    game = find_position(lambda game: len(game.round.moves) > 12 and len(legal_moves(game)) > 1)
    moves = list(legal_moves(game))[:2]
    weighing = Weighing(Playouts(view(game, game.turn), 1), moves, 2e6, drops=False)
    first = weighing.cost(*moves).error
    weighing.go_on(12e6)
    assert 0 < weighing.cost(*moves).error < first


def test_the_reason_on_the_board_never_argues_against_its_verdict():
    cuts = Phrase(
        "Cuts your train from {before} tiles to {after}: {train}.", before=6, after=4, train="1-2 2-3 3-4 4-5"
    )
    sheds = Phrase("Sheds {count} points.", count=9)
    assert leading_reason([cuts, sheds], in_favour=True) is sheds
    assert "to 4: 1-2 2-3 3-4 …" in str(leading_reason([sheds, cuts], in_favour=False))
