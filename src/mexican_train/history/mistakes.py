"""A person's mistakes and blunders, in the rounds that have been studied of the games that are kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mexican_train.history.games import PastGame


class Mistake(NamedTuple):
    table_id: str
    round: int
    seat: int
    #: The move's number in its round, from 1.
    number: int
    theme: str | None
    cost: float


class Mistakes(Mapping[str, Mistake]):
    """By their keys as puzzles, newest first. There may be tens of thousands, so each is made when it is asked for."""

    def __init__(self, games: Sequence[PastGame]) -> None:
        self._slips = {game.row.table_id: game.slips for game in games if game.row.is_kept}

    def __getitem__(self, key: str) -> Mistake:
        table_id = key.partition("-")[0]
        for slip in self._slips.get(table_id, ()):
            if _key(table_id, *slip[:3]) == key:
                return Mistake(table_id, *slip)
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return self.keys_with(lambda _theme: True)

    def __len__(self) -> int:
        return sum(map(len, self._slips.values()))

    def keys_with(self, takes_theme: Callable[[str | None], bool]) -> Iterator[str]:
        for table_id, slips in self._slips.items():
            for round_, seat, number, theme, _ in slips:
                if takes_theme(theme):
                    yield _key(table_id, round_, seat, number)


def _key(table_id: str, round_: int, seat: int, number: int) -> str:
    return f"{table_id}-{round_}-{seat}-{number}"
