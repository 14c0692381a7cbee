"""A book's games, with each player under the name of the member that they are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books.state import Book
from mexican_train.logs.summaries import Scores
from mexican_train.scores.book import Played


class Kept(NamedTuple):
    """A game that has begun, as its own log has it."""

    id: str
    online: bool
    over: bool
    scores: Scores


def games_of(book: Book, kept: Iterable[Kept]) -> list[Played]:
    """Latest first."""
    # However a name's letters were cased, it is shown as it was first written.
    known, games = {name.casefold(): name for name in book.members} | book.aliases, []
    for log_id, online, over, scores in sorted(kept, key=lambda each: each.scores.started):
        written = scores.sheet.players
        names = tuple(
            name if place in scores.bots else known.setdefault(name.casefold(), name)
            for place, name in enumerate(written)
        )
        sheet = replace(scores.sheet, players=names if len(set(names)) == len(names) else written)
        day, rules = datetime.fromtimestamp(scores.started).date(), Rules.from_json(scores.rules)
        games.append(Played(log_id, online, day, rules, sheet, frozenset(scores.bots), over, scores.credits))
    return games[::-1]


def members_of(book: Book, games: Sequence[Played]) -> list[str]:
    players = (game.sheet.players[player] for game in reversed(games) for player in game.people)
    return list(dict.fromkeys((*book.members, *players)))
