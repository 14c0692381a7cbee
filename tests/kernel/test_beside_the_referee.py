"""The kernel and the referee, move by move, under any rules."""

from collections import Counter
from dataclasses import fields

import numba
import numpy as np
import pytest

from mexican_train import MEXICAN, Rules, Seeded, apply, deal, legal_moves, shuffle, view
from mexican_train.bots import make_bot
from mexican_train.bots.kernel import layout, rounds
from mexican_train.bots.kernel.bridge import OUTSIDE_A_ROUND, move_code, move_from, new_desk, new_rounds
from mexican_train.bots.kernel.sight import Sight
from mexican_train.engine.rules import CHOICES
from mexican_train.lab.series import Series
from tests.engine.random_games import pick, random_game


@numba.njit
def step(round_, desk, move, used_hubs):
    """Deal if there is no move. Gives the number of legal plays."""
    if move:
        rounds.advance(round_[0], move)
    else:
        rounds.deal(round_[0], used_hubs, desk[0])
    board = round_[0].board
    return 0 if board.over or board.knock_due else rounds.list_plays(board, round_[0].hands[board.turn], desk[0])


def walk(seed):
    """Random legal moves of every kind. Yields the game, the kernel's round, and its legal plays."""
    chance, shuffles = Seeded(seed, 1), Seeded(seed)
    game = random_game(chance)
    round_, desk = new_rounds(game.rules, len(game.players)), new_desk(seed=seed).base
    while not game.finished:
        if game.turn is None:
            count = step(round_, desk, 0, sum(1 << hub for hub in game.used_hubs))
            game = deal(game, shuffle(game, shuffles))
        else:
            move = pick(legal_moves(game), chance)
            count, game = step(round_, desk, move_code(move, game.rules), 0), apply(game, move)
        yield game, round_[0], desk["plays"][0, :count].tolist()


def situations(game):
    round_, rules = game.round, game.rules
    last = round_.moves[-1] if round_.moves else None
    yield from (f"{name}={getattr(rules, name)}" for name in CHOICES if not last)
    yield last.action if last else "laps" if round_.hub_laps else "deal"
    rare = {
        "dead double": last and last.tile and last.tile.is_double and round_.is_dead(last.tile.high),
        "blocked": round_.result and round_.result.out is None,
        "empty boneyard": not round_.boneyard,
        "two open doubles": len(round_.open_doubles) > 1,
        "last double to cover": not round_.result and not round_.hands[round_.turn.seat],
        "out in a run": round_.result and round_.runs_left,
    }
    yield from (name for name, happened in rare.items() if happened)


def test_every_position_is_the_same_in_both():
    met = Counter()
    for seed in range(150):
        for game, kernel, plays in walk(seed):
            round_, board, seats = game.round, kernel["board"], range(len(game.players))
            trains = {**{seat: seat for seat in seats}, MEXICAN: layout.MEXICAN}
            hands = kernel["hands"]["partners"].tolist()
            for seat in seats:
                assert all(hands[seat][high] >> low & 1 for high, low in round_.hands[seat])
            assert board["sizes"][: len(seats)].tolist() == list(map(len, round_.hands))
            assert board["ends"][list(trains.values())].tolist() == list(map(round_.end, trains))
            assert board["open_doubles"][: board["open_count"]].tolist() == [
                trains[each] for each in round_.open_doubles
            ]
            assert (board["boneyard"], board["markers"]) == (
                len(round_.boneyard),
                sum(1 << each for each in round_.markers),
            )
            assert (board["over"], board["knock_due"]) == (bool(round_.result), round_.turn.knock_due)
            if round_.result:
                assert board["out"] == (-1 if round_.result.out is None else round_.result.out)
                assert tuple(kernel["hands"]["points"][: len(seats)]) == round_.result.scores
            else:
                legal = [move for move in legal_moves(game) if move.tile]
                assert sorted(plays) == sorted(move_code(move, game.rules) for move in legal)
                assert {move_from(code, int(board["turn"])) for code in plays} == set(legal)
                assert board["turn"] == game.turn
            met.update(situations(game))
    wanted = {f"{name}={value}" for name, values in CHOICES.items() for value in values}
    wanted |= {"dead double", "blocked", "empty boneyard", "two open doubles", "last double to cover"}
    assert (wanted | {"out in a run", "laps", "stop", "miss", "knock"}) - met.keys() == set()


def test_the_board_rebuilt_from_a_view_is_the_kernels_own():
    """So `strong` knows no more inside the kernel than a view tells it. A view can hide when a marker went on."""
    same = Counter()
    for seed in range(60):
        for game, kernel, plays in walk(seed):
            if len(plays) > 1 and len(game.round.moves) % 3 == 0:
                rebuilt, board = Sight(view(game, game.turn)).rounds[0]["board"], kernel["board"]
                rebuilt["open_doubles"][board["open_count"] :] = board["open_doubles"][board["open_count"] :]
                differs = {name for name in layout.BOARD.names if not np.array_equal(rebuilt[name], board[name])}
                assert differs <= {"lacked_at", "passed_over"}
                assert (rebuilt["lacked_at"] <= board["lacked_at"]).all()
                same[not differs, game.rules.free_draw] += 1
    assert same[True, False] > 10 * max(same[False, False], 1)


def test_every_option_is_played_by_the_kernel_or_declared_to_be_outside_a_round():
    played = set(layout.OPTIONS.names) - {"players"}
    assert sorted([*played, *OUTSIDE_A_ROUND]) == sorted(field.name for field in fields(Rules))
    worded = {name: CHOICES[name] for name in played if name in CHOICES and isinstance(CHOICES[name][0], str)}
    for values in worded.values():
        for place, value in enumerate(values):
            constant = {"own-train": "ON_NO_FIT", "pass": "ON_PASS"}.get(value, value.upper().replace("-", "_"))
            assert getattr(layout, constant) == place


@pytest.mark.parametrize("seed", range(40))
def test_the_rule_based_bots_play_the_same_games_in_both(seed):
    chance = Seeded(seed, 2)
    game = random_game(chance)
    bots = tuple(pick(["random", "greedy", "planner", "planner"], chance) for _ in game.players)
    kernel, referee = (
        Series(bots, game.rules, -seed, game.rules.rounds, len(bots) < 4, recorded=True, prefers_referee=slow)
        for slow in (False, True)
    )
    assert (kernel.in_kernel, referee.in_kernel) == (True, False)
    for fast, slow in zip(kernel.play(range(5, 6)), referee.play(range(5, 6)), strict=True):
        assert np.array_equal(fast, slow)


def test_strong_plays_the_same_in_the_kernel_as_from_a_view():
    from mexican_train import read_record

    agreed = Counter()
    for text in Series(("strong",) * 4, Rules(rounds=1), 1, 1, recorded=True).play(range(12)).records:
        played = read_record(text)
        game = deal(type(played)(played.rules, played.players), played.round.deal)
        for move in played.round.moves:
            agreed[make_bot("strong").choose(view(game, game.turn)) == move] += 1
            game = apply(game, move)
    assert agreed[True] > 300 * max(agreed[False], 1)
