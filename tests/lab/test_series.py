"""Seeded streams, and workers."""

import sys

import numpy as np
import pytest

from mexican_train import Rules, read_record
from mexican_train.lab.program_bots import BotFailure
from mexican_train.lab.series import Series
from mexican_train.lab.workers import playing

RULES = Rules("classic", set=6, rounds=3, tie_break="most-outs")


def last_game(bots, numbers, seed=1):
    return read_record(Series(bots, RULES, seed, 3, recorded=True).play(numbers).records[-1])


def deals(game):
    return [past.deal for past in game.history]


def test_a_game_does_not_depend_on_the_games_before_it():
    assert last_game(["random", "strong"], range(1, 4)) == last_game(["random", "strong"], range(3, 4))


def test_the_deals_depend_on_the_seed_and_the_game_but_not_on_the_bots():
    dealt = deals(last_game(["random", "random"], range(1, 2)))
    assert dealt == deals(last_game(["planner", "greedy"], range(1, 2)))
    assert dealt != deals(last_game(["random", "random"], range(2, 3)))
    assert dealt != deals(last_game(["random", "random"], range(1, 2), seed=2))


def test_the_winners_are_the_referees():
    played = Series(("random",) * 3, RULES, 1, 3, recorded=True).play(range(130))
    assert [tuple(np.flatnonzero(wins)) for wins in played.wins] == [
        read_record(text).winners for text in played.records
    ]


@pytest.mark.parametrize(("bots", "games"), [(("random", "strong"), 2000), (("expert:20", "random"), 4)])
def test_results_do_not_depend_on_the_number_of_workers(bots, games):
    def points(workers):
        with playing(Series(bots, RULES, 1, 3), range(games), workers) as batches:
            return [played.points.tolist() for played in batches]

    assert len(alone := points(1)) > 2
    assert alone == points(2)


def test_a_program_that_fails_in_a_worker_ends_the_run_with_its_cause():
    series = Series((f"exec:{sys.executable} -c print(7)", "greedy"), RULES, 1, 3)
    with (
        pytest.raises(BotFailure, match=r"game 0 of seed 1: the bot exec:"),
        playing(series, range(900), 2) as batches,
    ):
        list(batches)
