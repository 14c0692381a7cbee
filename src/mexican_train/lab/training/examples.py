"""Plays rounds under varied rules and against a varied field, for training examples."""

from __future__ import annotations

import math

import numpy as np

from mexican_train.bots.kernel.policies.inputs import INPUTS, NUMBER_INPUTS, POOLED, TABLE, Described
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.training_examples import make_play_examples, make_value_examples
from mexican_train.bots.kernel.policies.value_inputs import ValueInputs
from mexican_train.bots.kernel.policies.workspace import Workspace, new_workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.state import new_rounds
from mexican_train.engine.rules import CHOICES, PRESETS, Rules
from mexican_train.lab.training.learner import Examples, Floats, outputs

PLAYS_COMPARED = 3
_DESCRIBED = Described.layout.itemsize // 4
#: A play that trails the best by this many points has half the weight. It matters less by how much a bad play is bad.
_FAR_BEHIND = 4.0

_USUAL_TABLE, _HOUSE_RULE = 0.65, 0.1
_PLAYERS = (2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7, 8, 10, 12)
_SETS = (6, 9, 9, 12, 12, 12, 12, 12, 12, 15, 15, 18)
# The guest is a past self, which slips now and then. `strong-1` is left out, so that it is a fair judge.
_FIELDS = {
    ("strong",): 0.2,
    ("guest",): 0.3,
    ("planner",): 0.2,
    ("strong", "guest", "planner"): 0.2,
    ("guest", "planner", "planner", "greedy"): 0.1,
}
_MOST_SLIPS = 25


def play_examples(count: int, networks: Row[Network], chance: np.random.Generator) -> Examples:
    """The first of the networks compares its plays at one table."""
    rules, players, work = any_table(chance)
    described = np.zeros((count, PLAYS_COMPARED, _DESCRIBED), np.float32)
    margins, counts = np.zeros((count, PLAYS_COMPARED), np.float32), np.zeros(count, np.float32)
    rounds = new_rounds(rules, players, 1 + PLAYS_COMPARED)
    make_play_examples(rounds, networks, work, Described.viewing(described), margins, counts)
    examples = _examples(described, rules, margins)
    scores = np.where(np.arange(PLAYS_COMPARED) < counts[:, None], outputs(networks[0], examples), -np.inf)
    examples.weights[:] = _trust(players) / (1 + ((scores.max(1, keepdims=True) - scores) / _FAR_BEHIND) ** 2)
    return examples


def value_examples(count: int, networks: Row[Network], chance: np.random.Generator) -> Examples:
    """Only whole rounds teach, so the examples that are left over have a weight of 0."""
    rules, players, work = any_table(chance)
    inputs, described, targets = (np.zeros((count, size), np.float32) for size in (TABLE, _DESCRIBED, 3))
    rows = (ValueInputs.viewing(inputs), Described.viewing(described))
    made = make_value_examples(new_rounds(rules, players)[0], networks, work, *rows, targets)
    described[:, :TABLE] = inputs
    examples = _examples(described[:, None], rules, targets[:, :2])
    examples.weights[:made] = _trust(players)
    return examples


def _examples(described: Floats, rules: Rules, margins: Floats) -> Examples:
    numbers = described[..., INPUTS:].reshape(*described.shape[:2], -1, NUMBER_INPUTS)[:, :, : rules.set + 1]
    return Examples(described[..., : INPUTS - POOLED].copy(), numbers.copy(), margins, np.zeros_like(margins))


def _trust(players: int) -> float:
    """The results of a small table vary most, and their noise would drown the rest."""
    return math.pow(min(players / 4, 1), 1.5)


def any_table(chance: np.random.Generator) -> tuple[Rules, int, Workspace]:
    """Random rules, players and opponents."""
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
    work.lineup.slips[:players] = [int(chance.integers(_MOST_SLIPS)) * int(bot == "guest") for bot in bots]
    return rules, players, work
