"""Plays rounds under varied rules, to fill a batch of training examples."""

from __future__ import annotations

from typing import cast

import numpy as np

from mexican_train.bots.kernel.policies.inputs import INPUTS, Inputs
from mexican_train.bots.kernel.policies.network import Network
from mexican_train.bots.kernel.policies.training_examples import make_play_examples, make_value_examples
from mexican_train.bots.kernel.policies.value_inputs import ValueInputs
from mexican_train.bots.kernel.policies.workspace import Workspace, new_workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules.state import new_rounds
from mexican_train.engine.rules import CHOICES, PRESETS, Rules
from mexican_train.lab.training.learner import Examples, outputs

PLAYS_COMPARED = 3
#: A play that trails the best by this many points has half the weight. It matters less by how much a bad play is bad.
_FAR_BEHIND = 4.0

_USUAL_TABLE, _HOUSE_RULE = 0.65, 0.08
_PLAYERS = (2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 6, 7, 8, 10, 12)
_SETS = (6, 9, 9, 12, 12, 12, 12, 12, 12, 15, 15, 18)
# The league. The guest is a past self, which slips now and then.
_FIELDS = {
    ("strong",): 0.45,
    ("strong", "strong-1"): 0.3,
    ("strong", "planner", "planner"): 0.15,
    ("strong", "guest", "planner", "greedy"): 0.1,
}
_SLIPS = 15


def no_examples(count: int, plays: int = PLAYS_COMPARED) -> Examples:
    shape = (count, plays)
    return Examples(np.zeros((*shape, INPUTS), np.float32), np.zeros(shape, np.float32), np.zeros(shape, np.float32))


def fill_examples(examples: Examples, networks: Row[Network], chance: np.random.Generator) -> None:
    """The first of the networks compares its plays at one table."""
    (rules, players, work), (inputs, margins, weights) = any_table(chance), examples
    rounds, counts = new_rounds(rules, players, 1 + PLAYS_COMPARED), np.zeros(len(inputs), np.float32)
    make_play_examples(rounds, networks, work, Inputs.viewing(inputs), margins, counts)
    scores = np.where(np.arange(PLAYS_COMPARED) < counts[:, None], outputs(networks[0], inputs), -np.inf)
    weights[:] = 1 / (1 + ((scores.max(1, keepdims=True) - scores) / _FAR_BEHIND) ** 2)


def fill_values(examples: Examples, networks: Row[Network], chance: np.random.Generator) -> None:
    """Only whole rounds teach, so the examples that are left over have a weight of 0."""
    (rules, players, work), (inputs, points, weights) = any_table(chance), examples
    targets = cast("Row[float]", points[:, 0])
    count = make_value_examples(new_rounds(rules, players)[0], networks, work, ValueInputs.viewing(inputs), targets)
    weights[:, 0] = np.arange(len(weights)) < count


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
    work.lineup.slips[:players] = [_SLIPS * int(bot == "guest") for bot in bots]
    return rules, players, work
