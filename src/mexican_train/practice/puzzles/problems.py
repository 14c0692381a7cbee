"""A position to solve, whether it came with the game or from a person's own round."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from mexican_train import Game, View, view
from mexican_train.coach.puzzles import Puzzle, all_puzzles
from mexican_train.coach.reviews import is_good
from mexican_train.coach.themes import THEMES
from mexican_train.coach.tips import TIPS
from mexican_train.phrases import Phrase
from mexican_train.practice.puzzles.progress import Progress, Try, Wanted, key_of, puzzle_of
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import COLOURS

TODAY = "today"


class Source(NamedTuple):
    """The round in which a mistake was made."""

    table_id: str
    round: int
    day: date
    played: str


class Problem(NamedTuple):
    #: The last part of its address.
    id: str
    key: str
    #: The solver's view, so no hidden tile can be sent.
    seen: View
    names: Sequence[str]
    colours: Sequence[str]
    bots: Sequence[str | None]
    best: str
    costs: Mapping[str, float]
    #: What the best move gains.
    why: Phrase | None
    theme: str | None
    #: A mistake has a source, and none of the other three. `against` has what each wrong move gives up.
    against: Mapping[str, Phrase] = {}
    level: int | None = None
    tips: Mapping[str, bool] = {}
    source: Source | None = None

    def is_right(self, move: str) -> bool:
        """No move is a wish to be shown."""
        if move and move not in map(str, self.seen.legal):
            raise Refusal("unreadable")
        return move in self.costs and is_good(self.costs[move])

    def new_try(self, move: str, progress: Progress, now: float) -> Try | None:
        return progress.new_try(self.key, self.level, now, right=self.is_right(move))


def solvers_view(game: Game) -> View:
    assert game.turn is not None
    return view(game, game.turn)


def wanted_of(theme: str, tip: str, *, mistakes: bool) -> Wanted:
    if theme not in ("", *THEMES) or tip not in ("", *(known.name for known in TIPS)):
        raise Refusal("no-such-puzzle")
    return Wanted(theme, tip, mistakes)


def _shipped(puzzle: Puzzle) -> Problem:
    game = puzzle.game()
    seen, names = solvers_view(game), game.players
    return Problem(
        id=str(puzzle.number),
        key=key_of(puzzle),
        seen=seen,
        names=names,
        # The solver has the first colour, as at a table.
        colours=[COLOURS[(seat - (game.turn or 0)) % len(names)] for seat in range(len(names))],
        bots=[None] * len(names),
        best=puzzle.answers[0],
        costs=puzzle.costs,
        why=puzzle.reason(names),
        theme=puzzle.theme,
        against={move: puzzle.reason(names, move) for move in puzzle.why.keys() - puzzle.answers},
        level=puzzle.level,
        tips=puzzle.tips,
    )


def shipped_at(address: str, today: date) -> Problem:
    """By a number, or `TODAY`."""
    if address == TODAY:
        return _shipped(puzzle_of(today, all_puzzles()))._replace(id=TODAY)
    return _only([puzzle for puzzle in all_puzzles() if str(puzzle.number) == address])


def shipped_with(key: str) -> Problem:
    return _only([puzzle for puzzle in all_puzzles() if key_of(puzzle) == key])


def _only(found: Sequence[Puzzle]) -> Problem:
    if not found:
        raise Refusal("no-such-puzzle")
    return _shipped(found[0])


def next_shipped(progress: Progress, wanted: Wanted, after: str) -> tuple[Problem, Wanted]:
    """With the stream that it is of, which is that of all puzzles when the wanted one has none."""
    for stream in (wanted, Wanted()):
        if puzzle := progress.next_puzzle(all_puzzles(), stream, after):
            return _shipped(puzzle), stream
    raise Refusal("no-such-puzzle")
