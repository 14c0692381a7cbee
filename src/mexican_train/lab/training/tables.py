"""The tables at which the network practises."""

from __future__ import annotations

import numpy as np

from mexican_train.bots.kernel.policies.inputs import INPUTS, Inputs
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.practice import practise
from mexican_train.bots.kernel.policies.workspace import new_workspace
from mexican_train.bots.kernel.rules.state import new_rounds
from mexican_train.engine.rules import CHOICES, PRESETS, Rules
from mexican_train.lab.training.learner import Examples

PLAYS_COMPARED = 3

_USUAL_TABLE, _HOUSE_RULE = 0.55, 0.08
_PLAYERS = (2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7, 8, 10, 12)
_SETS = (6, 9, 9, 12, 12, 12, 12, 12, 12, 15, 15, 18)
# Copies of itself teach it to meet good play. `planner` is many times quicker to play against.
_FIELDS = {("strong",): 0.15, ("planner",): 0.7, ("strong", "planner", "greedy"): 0.15}


def no_examples(count: int) -> Examples:
    shape = (count, PLAYS_COMPARED)
    return Examples(np.zeros((*shape, INPUTS), np.float32), np.zeros(shape, np.float32), np.ones(count, np.float32))


def fill_examples(examples: Examples, network: Network, chance: np.random.Generator) -> None:
    """Practise at one table, with random rules and opponents."""
    rules, players = Rules(), 4
    if chance.random() > _USUAL_TABLE:
        options = {
            name: values[chance.integers(len(values))]
            for name, values in CHOICES.items()
            if chance.random() < _HOUSE_RULE
        }
        rules = Rules(str(chance.choice(list(PRESETS))), **options | {"set": int(chance.choice(_SETS))})
        players = int(chance.choice(_PLAYERS))
    field = list(_FIELDS)[chance.choice(len(_FIELDS), p=list(_FIELDS.values()))]
    bots = chance.permutation(["strong", *chance.choice(field, players - 1)])
    work = new_workspace(list(bots), int(chance.integers(2**63)))
    inputs, margins, counts = examples
    practise(new_rounds(rules, players, 1 + PLAYS_COMPARED), network, work, Inputs.viewing(inputs), margins, counts)
