"""Decisions for the places where options meet and the rules are silent."""

from dataclasses import replace

import pytest

from mexican_train import MEXICAN, Rules
from tests.engine.positions import FIVES, after, legal, position, refusal

OTHER = "6-3 4-0"


def test_free_draw_is_allowed_at_the_start_of_a_run_but_not_in_the_middle():
    game = position("6-1 1-2 3-4", OTHER, boneyard="6-4", opening="run", free_draw=True)
    assert legal(game) == {"0 play 6-1 0", "0 draw"}
    assert legal(after(game, "0 play 6-1 0")) == {"0 play 1-2 0", "0 stop"}


def test_a_run_that_starts_with_a_drawn_tile_goes_on_from_the_hand():
    game = position("1-2 4-3", OTHER, boneyard="6-4 0-0", opening="run")
    assert legal(after(game, "0 draw", "0 play 6-4 0")) == {"0 play 4-3 0", "0 stop"}


def test_after_a_free_draw_own_train_first_looks_only_at_the_drawn_tile():
    game = position("1-2 3-4", OTHER, boneyard="6-4", trains={0: "6-1"}, free_draw=True, own_train_first=True)
    assert legal(game) == {"0 play 1-2 0", "0 draw"}
    assert legal(after(game, "0 draw")) == {"0 play 6-4 M"}


def test_a_pass_after_a_free_draw_puts_the_marker_on():
    game = position("6-1 3-4", OTHER, boneyard="0-0 1-1", free_draw=True)
    assert after(game, "0 draw", "0 pass").round.markers == {0}


def test_free_draw_is_allowed_after_a_dead_double_but_not_after_a_live_one():
    def after_double(train):
        options = {"free_draw": True, "after_double": "anywhere"}
        return after(position("5-5 6-1 3-3", OTHER, boneyard="0-0", trains=train, **options), "0 play 5-5 0")

    assert "0 draw" in legal(after_double({0: FIVES, 1: "6-0 0-5"}))
    assert "0 draw" not in legal(after_double({0: FIVES}))


@pytest.mark.parametrize("after_double", ["anywhere", "chain"])
def test_the_tile_drawn_for_a_last_double_goes_wherever_a_tile_after_a_double_may(after_double):
    game = position("1-1", OTHER, boneyard="6-4", trains={0: "6-1"}, out_on_double=False, after_double=after_double)
    game = after(game, "0 play 1-1 0", "0 draw")
    assert legal(game) == {"0 play 6-4 M"}
    assert after(game, "0 play 6-4 M").results[0].out == 0


def test_a_last_double_that_is_not_covered_leaves_one_tile_and_needs_a_knock():
    game = position("1-1", OTHER, boneyard="3-2 0-0", trains={0: "6-1"}, out_on_double=False)
    assert legal(after(game, "0 play 1-1 0", "0 draw", "0 pass")) == {"0 knock", "0 miss"}


@pytest.mark.parametrize(("trains", "markers"), [({0: FIVES}, set()), ({0: FIVES, 1: "6-0 0-5"}, {0})])
def test_the_tile_after_a_double_puts_the_marker_on_only_if_the_double_is_dead(trains, markers):
    game = position("5-5 6-1 3-3 2-2", OTHER, boneyard="0-0", trains=trains, after_double="anywhere")
    assert after(game, "0 play 5-5 0", "0 play 6-1 M").round.markers == markers


def test_a_double_that_binds_nobody_else_still_binds_its_layer():
    game = position("1-1 6-2 3-3", OTHER, boneyard="4-4 0-0", trains={0: "6-1"}, doubles_bind=False)
    game = after(game, "0 play 1-1 0")
    assert legal(game) == {"0 draw"}
    assert legal(after(game, "0 draw", "0 pass")) == {"1 play 6-3 1", "1 play 6-3 M"}


@pytest.mark.parametrize(("hand", "ending"), [("6-1 1-2 3-4", []), ("6-1 1-2 2-4", ["0 stop"])])
def test_a_run_that_ends_with_one_tile_left_needs_a_knock(hand, ending):
    game = after(position(hand, OTHER, opening="run"), "0 play 6-1 0", "0 play 1-2 0", *ending)
    assert legal(game) == {"0 knock", "0 miss"}


def test_the_blocked_test_keeps_a_player_to_their_own_train_until_their_run():
    def first_turn(opening):
        return after(position("6-1 3-3 4-4", "1-2 0-0", opening=opening), "0 play 6-1 0")

    assert first_turn("run").results[0].out is None
    assert legal(first_turn("single")) == {"1 pass"}


def test_own_train_that_ends_in_a_newer_open_double_does_not_count_as_playable():
    trains = {0: "6-1", 1: "6-3", MEXICAN: "6-2"}
    options = {"after_double": "chain", "own_train_first": True, "free_draw": True}
    game = position("1-1 1-0 3-4", "5-0 4-4", boneyard="2-2", trains=trains, markers=[1], **options)
    game = after(game, "0 draw", "0 play 2-2 M", "0 play 1-1 0")
    assert game.round.open_doubles == (MEXICAN, 0)
    assert legal(game) == {"0 play 3-4 1"}


def test_the_tile_after_a_double_keeps_to_own_train_first():
    options = {"after_double": "anywhere", "own_train_first": True}
    game = after(position("1-1 1-2 6-4", OTHER, trains={0: "6-1"}, **options), "0 play 1-1 0")
    assert refusal(game, "0 play 6-4 M").code == "own-train-first"


def test_covering_another_players_double_earns_no_tile_after_it():
    game = position("1-1 6-2 3-3 4-4", "1-3 6-3 4-0", trains={0: "6-1"}, after_double="anywhere")
    assert after(game, "0 play 1-1 0", "0 play 6-2 M", "1 play 1-3 0").turn == 0


def test_a_penalty_of_two_takes_the_one_tile_that_is_left():
    game = position("6-1 3-4", OTHER, boneyard="0-0", knock_penalty=2)
    assert len(after(game, "0 play 6-1 0", "0 miss").round.hands[0]) == 2


AFTER_ALL = {"opening": "run", "out_in_run": "after-all", "out_bonus": 20}


def test_everyone_who_empties_a_hand_in_a_run_gets_the_bonus_and_out_is_the_first():
    game = after(position("6-1 1-2", "6-3 3-3", "6-4 5-5 5-0", **AFTER_ALL), "0 play 6-1 0", "0 play 1-2 0")
    assert game.turn == 1
    result = after(game, "1 play 6-3 1", "1 play 3-3 1", "2 play 6-4 2").round.result
    assert (result.out, result.scores) == (0, (-20, -20, 15))


def test_the_runs_after_somebody_is_out_are_never_blocked_and_still_knock():
    game = after(position("6-1", "5-4 3-2", "6-4 5-5", **AFTER_ALL), "0 play 6-1 0")
    assert legal(game) == {"1 pass"}
    game = after(game, "1 pass", "2 play 6-4 2")
    assert after(game, "2 knock").round.result.scores == (-20, 14, 10)
    assert after(position("6-1", "5-4 3-2", **AFTER_ALL), "0 play 6-1 0", "1 pass").round.result.out == 0


def test_a_mexican_train_that_waits_for_every_train_is_shut_where_open_play_would_allow_it():
    options = {"trains": {0: "6-1"}, "mexican_train": "after-all-trains"}
    game = position("6-2 1-4 5-5", "3-3 0-0", **options)
    assert refusal(game, "0 play 6-2 M").code == "all-trains"
    assert "0 play 6-2 M" in legal(position("6-2 1-4", "3-3", **options | {"trains": {0: "6-1", 1: "6-5"}}))


def test_an_option_that_means_nothing_under_the_others_is_accepted_and_changes_no_kind_of_game():
    idle = Rules("classic", hub_draw="in-turn", out_in_run="after-all")
    assert idle.in_effect() == Rules("classic", first_hub=12) != Rules("classic", starter="winner").in_effect()
    assert replace(Rules(), set=9, rounds=3).top_hub == 9
