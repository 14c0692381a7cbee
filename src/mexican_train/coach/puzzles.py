"""The puzzles that come with the game. `python -m scripts.puzzles` mines them."""

from __future__ import annotations

import gzip
import json
from collections.abc import Sequence
from functools import cache, reduce
from importlib.resources import files
from typing import Any, Final, NamedTuple

from mexican_train.coach.reasons import with_names
from mexican_train.coach.reviews import is_good
from mexican_train.engine.chance import Seeded
from mexican_train.engine.game import Game, apply, deal, new_game, shuffle
from mexican_train.phrases import Phrase

LEVELS: Final = 5
FILE: Final = files("mexican_train.coach") / "puzzles.jsonl.gz"
#: The solver's name and the rivals'.
_SOLVER, _RIVALS = "You", ("Rocket", "Dash", "Duchess", "Baron", "Tinker")


class Puzzle(NamedTuple):
    #: From 1.
    number: int
    theme: str
    #: From 1 to `LEVELS`.
    level: int
    #: Each legal move's cost in points, best first.
    costs: dict[str, float]
    #: The reason for the best move and against each wrong one, as `with_names` takes it.
    why: dict[str, dict[str, Any]]
    #: For each tip that has a say here, whether it holds.
    tips: dict[str, bool]
    #: The first round of a game under the default rules: what `dealt` takes, and the moves so far, parted by commas.
    players: int
    seed: int
    moves: str

    @property
    def answers(self) -> list[str]:
        return [move for move, cost in self.costs.items() if is_good(cost)]

    def game(self) -> Game:
        """It ends at the position, and holds the hidden tiles."""
        solver, names = int(self.answers[0].split()[0]), list(_RIVALS[: self.players - 1])
        names.insert(solver, _SOLVER)
        return reduce(apply, self.moves.split(",") if self.moves else (), dealt(names, self.seed))

    def reason(self, names: Sequence[str], move: str | None = None) -> Phrase:
        """What a wrong `move` gives up, or else what the best move gains over the best of the wrong ones."""
        return with_names(self.why.get(move or "") or self.why[self.answers[0]], names)


def dealt(names: Sequence[str], seed: int) -> Game:
    game = new_game(names)
    return deal(game, shuffle(game, Seeded(seed)))


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    lines = gzip.decompress(FILE.read_bytes()).splitlines()
    return tuple(Puzzle(number, **json.loads(line)) for number, line in enumerate(lines, 1))


def puzzle(number: int) -> Puzzle:
    """Raises `IndexError` unless `number` is from 1 to the number of puzzles."""
    if not 1 <= number <= len(all_puzzles()):
        raise IndexError(f"there is no puzzle {number}; they run from 1 to {len(all_puzzles())}")
    return all_puzzles()[number - 1]
