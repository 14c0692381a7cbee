"""A book's games, with each player under the name of the member that they are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books.figures.statistics import Played
from mexican_train.books.state import Book
from mexican_train.logs.summaries import GameSummary, Scores


class Kept(NamedTuple):
    """A game that has begun, as its own log has it."""

    id: str
    online: bool
    summary: GameSummary
    scores: Scores


class NewName(NamedTuple):
    """Somebody who has played, and of whom nobody has said who they are."""

    name: str
    #: The members that they could be, since the two never played together; the most alike first.
    could_be: list[str]
    #: Whether the first of those is much like it.
    is_alike: bool


def games_of(book: Book, kept: Iterable[Kept], ties: Mapping[str, str]) -> list[Played]:
    """Latest first. `ties` has the member for every id of each tied person."""
    # However a name's letters were cased, it is shown as it was first written.
    known, games = {name.casefold(): name for name in book.members} | book.aliases, []
    members = set(book.members)
    for log_id, online, summary, scores in sorted(kept, key=lambda game: game.scores.started):
        written, tied = scores.sheet.players, _tied_names(book, summary, ties)
        meant = [
            name if place in scores.bots else tied.get(name) or known.setdefault(name.casefold(), name)
            for place, name in enumerate(written)
        ]
        # Of two in one game who stand for one member, only one who bears that very name is taken for them.
        times = Counter(name for place, name in enumerate(meant) if place not in scores.bots)
        unclear = {at for at, name in enumerate(meant) if times[name] > 1 and name.casefold() != written[at].casefold()}
        names = tuple(written[place] if place in unclear else name for place, name in enumerate(meant))
        strangers = {place for place, name in enumerate(meant) if book.confirms_names and name not in members}
        day, rules = datetime.fromtimestamp(scores.started).date(), Rules.from_json(scores.rules)
        sheet, over = replace(scores.sheet, players=names), summary.phase == "over"
        bots = frozenset(scores.bots)
        games.append(
            Played(log_id, online, day, rules, sheet, bots, over, scores.credits, frozenset(unclear | strangers) - bots)
        )
    return games[::-1]


def _tied_names(book: Book, summary: GameSummary, ties: Mapping[str, str]) -> dict[str, str]:
    """A person who is tied to a member is them under any name that is not another member's."""
    seats = zip(summary.names, summary.table.seats if summary.table else (), strict=False)
    seated = ((name, seat.owners[0]) for name, seat in seats if seat.owners)
    return {name: ties[person] for name, person in seated if person in ties and not book.member_called(name)}


def names_in(book: Book, games: Sequence[Played]) -> list[str]:
    """The members, and everyone else who has played."""
    players = (game.sheet.players[player] for game in reversed(games) for player in game.people)
    return list(dict.fromkeys((*book.members, *(book.aliases.get(name.casefold(), name) for name in players))))


def new_names(book: Book, games: Sequence[Played]) -> list[NewName]:
    beside: dict[str, set[str]] = {}
    for game in games:
        for name in (game.sheet.players[player] for player in sorted(game.guests)):
            if book.member_called(name) not in book.members and name.casefold() not in book.guests:
                beside.setdefault(name, set()).update(game.sheet.players)
    found = []
    for name, others in beside.items():
        free = {member.casefold(): member for member in book.members if member not in others}
        alike = [free[folded] for folded in get_close_matches(name.casefold(), free, n=1)]
        found.append(NewName(name, list(dict.fromkeys((*alike, *free.values()))), bool(alike)))
    return found
