"""What a person has tried, and which puzzle comes next. It is pure, and a server and the site both run it."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from mexican_train.coach.puzzles import LEVELS, Puzzle

#: A puzzle rests after a try, until so many others have been tried or so long has passed. No try counts meanwhile.
REST_TRIES, REST_SECONDS = 5, 3600
#: One puzzle in so many is an own mistake, while any is due.
MISTAKE_EVERY = 3
#: In levels. The stream settles where two first answers in three are right.
_UP, _DOWN = 0.5, 1.0


class Try(NamedTuple):
    """A first answer. Asking to be shown is a wrong one."""

    at: float
    #: Its key.
    puzzle: str
    #: How many tries at this puzzle came before. Two that are sent at once get the same number, and one is kept.
    number: int
    right: bool
    #: None for an own mistake.
    level: int | None

    @property
    def name(self) -> str:
        return f"{self.puzzle} {self.number}"

    def to_json(self) -> str:
        return json.dumps(self._asdict())


class Wanted(NamedTuple):
    """What a stream is of. With nothing set it has every puzzle."""

    theme: str = ""
    tip: str = ""
    mistakes: bool = False

    def takes(self, puzzle: Puzzle) -> bool:
        return not self.mistakes and self.theme in ("", puzzle.theme) and (not self.tip or self.tip in puzzle.tips)

    def takes_mistake(self, theme: str | None) -> bool:
        return self.theme in ("", theme)


def key_of(puzzle: Puzzle) -> str:
    """It names the position, so it holds when a new release numbers the puzzles anew."""
    return _digest(puzzle.players, puzzle.seed, puzzle.moves)


@cache
def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def puzzle_of(day: date, puzzles: Sequence[Puzzle]) -> Puzzle:
    """The same for everyone, and neither of the easiest nor of the hardest."""
    middling = sorted([puzzle for puzzle in puzzles if 1 < puzzle.level < LEVELS] or puzzles, key=key_of)
    return middling[day.toordinal() % len(middling)]


class Progress:
    """It is worked out from the tries alone, so two persons who are joined need only pool theirs."""

    def __init__(self, tries: Iterable[Try] = ()) -> None:
        self.tries = sorted(tries)
        self._counts = Counter(made.puzzle for made in self.tries)
        self._latest = {made.puzzle: made for made in self.tries}
        #: The keys of those that have had a right first answer.
        self.solved = {made.puzzle for made in self.tries if made.right}

    @staticmethod
    def read(stored: Iterable[str]) -> Progress:
        return Progress(Try(**json.loads(text)) for text in stored)

    @property
    def level(self) -> int:
        skill = 1.0
        for made in self.tries:
            if made.level is not None:
                skill = min(max(skill + (_UP if made.right else -_DOWN), 1), LEVELS + _UP)
        return int(skill)

    def is_resting(self, key: str, now: float) -> bool:
        return any(made.puzzle == key and now - made.at < REST_SECONDS for made in self.tries[-REST_TRIES:])

    def new_try(self, key: str, level: int | None, now: float, *, right: bool) -> Try | None:
        """None for an answer that is not a first one: another go, a reload or a double tap."""
        if self.is_resting(key, now):
            return None
        # A clock that is set back must not put it among the old ones.
        at = max(now, self.tries[-1].at + 0.001) if self.tries else now
        return Try(at, key, self._counts[key], right, level)

    def takes_a_mistake(self, wanted: Wanted) -> bool:
        """Whether an own mistake may come next."""
        is_time = all(made.level is not None for made in self.tries[1 - MISTAKE_EVERY :])
        return not wanted.tip and (wanted.mistakes or is_time)

    def due_mistakes(self, keys: Iterable[str], is_among_them: Callable[[str], bool], now: float) -> Iterator[str]:
        """One that was wrong again does not wait behind a backlog. `keys` are gone through only as far as is needed."""
        unsolved = (made for made in sorted(self._latest.values()) if made.puzzle not in self.solved)
        yield from (
            made.puzzle for made in unsolved if is_among_them(made.puzzle) and not self.is_resting(made.puzzle, now)
        )
        yield from (key for key in keys if key not in self._latest)

    def next_puzzle(self, puzzles: Sequence[Puzzle], wanted: Wanted, after: str = "") -> Puzzle | None:
        """Of those that have been tried least, the nearest to the person's level. `after` has just been shown."""
        offered, level = [puzzle for puzzle in puzzles if wanted.takes(puzzle)], self.level
        # A tip is shown to hold as often as to fail.
        kinds = Counter(puzzle.tips.get(wanted.tip) for puzzle in offered if key_of(puzzle) in self._counts)

        def rank(puzzle: Puzzle) -> tuple[bool, int, int, int, str]:
            key = key_of(puzzle)
            return key == after, self._counts[key], kinds[puzzle.tips.get(wanted.tip)], abs(puzzle.level - level), key

        return min(offered, key=rank, default=None)
