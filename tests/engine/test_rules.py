"""Presets, hand sizes and the end of a game."""

from dataclasses import replace

import pytest

from mexican_train import Deal, InvalidRules, Result, Rules, Seeded, deal, new_game, shuffle
from mexican_train.engine.game import FinishedRound
from mexican_train.engine.rules import CHOICES, PRESETS


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [
        (Rules(), [15] * 3 + [9] * 4),
        (Rules(set=15), [15] * 5 + [9] * 6),
        (Rules("classic"), [16, 16, 15, 14, 12, 10, 9]),
        (Rules("classic", set=15), [15] * 5 + [9] * 6),
        (Rules("long-opening"), [15, 15, 15, 12, 12, 11, 11]),
    ],
)
def test_hand_sizes_from_two_players_up(rules, sizes):
    assert [rules.hand_size(players) for players in range(2, 2 + len(sizes))] == sizes


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("highest", CHOICES["set"])
def test_every_preset_deals_every_set_to_2_to_12_players_and_leaves_a_boneyard(preset, highest):
    for players in range(2, 13):
        game = new_game(["P"] * players, Rules(preset, set=highest))
        assert shuffle(game, Seeded(players)).boneyard
        assert game.rules.rounds == highest + 1


def test_a_hub_that_is_set_aside_cannot_be_dealt():
    assert Rules(set=6, hand=14).hand_size(2) == 14
    with pytest.raises(InvalidRules, match="need 28 tiles, but the set has 27"):
        Rules(set=6, hand=14, hub="countdown").hand_size(2)


@pytest.mark.parametrize(
    ("tie_break", "outs", "winners"),
    [
        ("shared", [0, 0, 1], (0, 1)),
        ("most-outs", [0, 0, 1], (0,)),
        ("most-outs", [0, None, 1], (0, 1)),
        ("most-outs", [2, 2, 1], (1,)),
    ],
)
def test_tie_break_decides_only_between_the_lowest_totals(tie_break, outs, winners):
    scores = [(0, 0, 0), (0, 0, 0), (0, 0, 5)]
    results = [Result(hub, out, scores[hub], ()) for hub, out in enumerate(outs)]
    history = tuple(FinishedRound(Deal((), ()), (), result) for result in results)
    game = new_game(["Ada", "Bo", "Cy"], Rules(rounds=3, tie_break=tie_break))
    assert replace(game, history=history[:2]).winners == ()
    assert replace(game, history=history).winners == winners


def test_no_deal_while_a_round_is_being_played():
    game = new_game(["Ada", "Bo"])
    with pytest.raises(InvalidRules, match="unfinished"):
        shuffle(deal(game, shuffle(game)))
