"""Seeded streams."""

from mexican_train import Rules
from mexican_train.lab.lineup import lineup
from mexican_train.lab.simulation import Simulation


def last_game(bots, numbers, seed=1):
    simulation = Simulation(bots, Rules("classic", set=6, rounds=3), seed)
    with lineup(bots, 1) as makers:
        return [simulation.play(number, makers) for number in numbers][-1]


def deals(game):
    return [past.deal for past in game.history]


def test_a_game_does_not_depend_on_the_games_before_it():
    assert last_game(["random", "random"], [1, 2, 3]) == last_game(["random", "random"], [3])


def test_the_deals_depend_on_the_seed_and_the_game_but_not_on_the_bots():
    dealt = deals(last_game(["random", "random"], [1]))
    assert dealt == deals(last_game(["planner", "greedy"], [1]))
    assert dealt != deals(last_game(["random", "random"], [2]))
    assert dealt != deals(last_game(["random", "random"], [1], seed=2))
