"""Each refusal of a move names the rule that it breaks."""

import pytest

from mexican_train import MEXICAN, new_game
from mexican_train.engine.wording import ILLEGAL_MOVES
from tests.engine.positions import after, position, refusal


def start(**options):
    return position("6-1 6-2 1-1 2-2 1-3", "6-3 4-0 5-0", boneyard="6-4 0-0", **options)


def doubles(**options):
    game = start(trains={0: "6-5 5-1", MEXICAN: "6-0 0-2"}, **options)
    return after(game, "0 play 1-1 0")


STUCK = position("1-2 3-4", "6-3 4-0", boneyard="6-4 0-0")
ONE_LEFT = after(position("6-1 3-4", "6-3 4-0"), "0 play 6-1 0")

CASES = {
    "no-round": (new_game(["Ada", "Bo"]), "0 draw", "no round"),
    "not-your-turn": (start(), "1 play 6-3 1", "turn of seat 0"),
    "knock-due": (ONE_LEFT, "0 pass", "a knock or a miss"),
    "no-knock-due": (start(), "0 knock", "one tile"),
    "no-such-train": (start(), "0 play 6-1 2", "no train 2"),
    "not-in-hand": (start(), "0 play 3-6 0", "6-3 is not in"),
    "drawn-tile-only": (after(start(free_draw=True), "0 draw"), "0 play 6-1 0", "only the drawn tile"),
    "run-own-train": (start(opening="run"), "0 play 6-1 M", "own train only"),
    "cover-double": (doubles(), "0 play 2-6 M", "1-1 on train 0 must be covered"),
    "oldest-double": (after(doubles(after_double="chain"), "0 play 2-2 M"), "0 play 2-6 M", "1-1 on train 0"),
    "two-trains": (start(open_play="after-two-trains"), "0 play 6-1 M", "two players' trains"),
    "start-own-train": (start(open_play="after-own-train"), "0 play 6-1 M", "your own train has a tile"),
    "all-trains": (start(mexican_train="after-all-trains"), "0 play 6-1 M", "every player's train has a tile"),
    "train-closed": (start(), "0 play 6-1 1", "train 1 has no marker"),
    "does-not-fit": (start(), "0 play 1-3 M", "3-1 does not fit the end of train M, which is 6"),
    "second-double": (doubles(after_double="anywhere"), "0 play 2-2 M", "may not be a double"),
    "own-train-first": (start(own_train_first=True), "0 play 6-1 M", "on your own train when you can"),
    "must-play": (start(), "0 draw", "must play"),
    "must-draw": (STUCK, "0 pass", "must draw"),
    "already-drew": (after(STUCK, "0 draw"), "0 draw", "only once"),
    "boneyard-empty": (position("1-2 3-4", "6-3 4-0"), "0 draw", "boneyard is empty"),
    "play-or-stop": (after(start(opening="run"), "0 play 6-1 0"), "0 pass", "ends with stop"),
    "nothing-to-stop": (start(opening="run"), "0 stop", "at least one tile"),
}


@pytest.mark.parametrize("rule", ILLEGAL_MOVES)
def test_refusal_names_the_rule(rule):
    game, move, words = CASES[rule]
    refused = refusal(game, move)
    assert refused.code == rule
    assert words in str(refused)


def test_no_move_follows_the_end_of_a_round():
    game = after(position("6-1", "6-3 4-0"), "0 play 6-1 0")
    assert refusal(game, "1 play 6-3 1").code == "no-round"
