"""The PettingZoo environment."""

from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from mexican_train import IllegalMove, Rules
from mexican_train.bots import make_bot
from mexican_train.env import env

TABLES = [
    {},
    {"players": 2, "preset": "long-opening", "set": 6, "rounds": 2},
    {"players": 12, "rules": Rules("classic", set=9, rounds=1, free_draw=True, after_double="chain")},
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("options", TABLES)
def test_pettingzoos_own_tests(options):
    table = env(**options)
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    api_test(table, num_cycles=150)
    seed_test(lambda: env(**options), num_cycles=300)


def test_masks_are_the_legal_moves_and_rewards_add_up_to_the_margin():
    table, earned, totals = env(3, set=6, render_mode="ansi"), {}, {}
    table.reset(seed=1)
    for agent in table.agent_iter():
        observation, reward, over, _, info = table.last()
        earned[agent] = earned.get(agent, 0) + reward
        view = table.unwrapped.view(agent)
        assert set(np.flatnonzero(observation["action_mask"])) == set(map(table.unwrapped.action_of, view.legal))
        assert not any(f" {tile} " in table.render() for tile in view.hand)
        totals[agent] = info.get("total")
        table.step(None if over else table.unwrapped.action_of(make_bot("planner").choose(view)))
    assert earned == pytest.approx({agent: (sum(totals.values()) - own) / 2 - own for agent, own in totals.items()})


def test_an_illegal_action_changes_nothing_and_hidden_tiles_change_no_observation():
    table = env()
    table.reset(seed=1)
    agent, inner = table.agent_selection, table.unwrapped
    before = table.observe(agent)
    with pytest.raises(IllegalMove):
        table.step(int(np.argmin(before["action_mask"])))
    round_, other = inner._game.round, (inner._game.turn + 1) % 4
    hands = tuple(round_.boneyard[:15] if seat == other else hand for seat, hand in enumerate(round_.hands))
    inner._game = replace(
        inner._game, round=replace(round_, hands=hands, boneyard=round_.hands[other] + round_.boneyard[15:])
    )
    assert all(np.array_equal(value, table.observe(agent)[key]) for key, value in before.items())


def test_a_wrong_kind_of_argument_is_named_and_a_move_may_be_text():
    with pytest.raises(TypeError, match="preset='classic'"):
        env(3, rules="classic")
    inner = env().unwrapped
    with pytest.raises(ValueError, match="player_0"):
        inner.view(0)
    move = inner.view(inner.agent_selection).legal[0]
    assert inner.action_of(str(move)) == inner.action_of(move)
