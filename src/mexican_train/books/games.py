"""A book's games, with each player under the name of the member that they are."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from mexican_train import Rules
from mexican_train.books.figures.played import Played
from mexican_train.books.roster import Roster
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


@lru_cache(256)
def _rules(options: tuple[tuple[str, Any], ...]) -> Rules:
    return Rules.from_json(dict(options))


def games_of(book: Book, kept: Sequence[Kept], ties: Mapping[str, str]) -> list[Played]:
    """`ties` has the member's key for every id of each tied person."""
    roster, games = Roster(book.roster), []
    for log_id, online, summary, scores in kept:
        written, bots = scores.sheet.players, frozenset(scores.bots)
        seats = zip(summary.names, summary.table.seats if summary.table else (), strict=False)
        tied = {name: ties[seat.owners[0]] for name, seat in seats if seat.owners and seat.owners[0] in ties}
        meant = {}
        for place, name in enumerate(written):
            member = roster.called(name, scores.started, log_id)
            # A person who is tied to a member is them under any name but one that only another member has had.
            if name in tied and (member is None or member.status == "guest" or roster.has_had(tied[name], name)):
                member = roster.with_key(tied[name])
            if member and place not in bots:
                meant[place] = member
        # Of two in one game who stand for one member, one may bear that very name, and the other a newcomer's.
        times, unclear = Counter(member.key for member in meant.values()), {}
        for place, member in list(meant.items()):
            if times[member.key] > 1 and member.name.casefold() != written[place].casefold():
                if (newcomer := roster.called(written[place])) and newcomer.key not in times:
                    meant[place] = newcomer
                else:
                    unclear[place] = meant.pop(place).name
        ranked = {place for place, member in meant.items() if member.status == "member"}
        renamed = {
            at: who.name for at, who in meant.items() if at in ranked or who.name.casefold() != written[at].casefold()
        }
        names = tuple(renamed.get(place, name) for place, name in enumerate(written))
        games.append(
            Played(
                *(log_id, online, scores.day or book.day_at(scores.started), _rules(tuple(scores.rules.items()))),
                *(replace(scores.sheet, players=names), bots, summary.phase == "over", scores.credits),
                guests=frozenset(range(len(written))) - bots - ranked,
                doubles=unclear,
                started=scores.started,
                written=written,
            )
        )
    return games


def new_names(book: Book, games: Sequence[Played], most: int) -> list[NewName]:
    roster, members = Roster(book.roster), book.members
    beside: dict[str, tuple[str, set[str]]] = {}
    for game in games:
        for name in (game.written[player] for player in sorted(game.guests)):
            if not roster.called(name):
                beside.setdefault(name.casefold(), (name, set()))[1].update(game.sheet.players)
    found = []
    for name, others in list(beside.values())[:most]:
        free = {member.casefold(): member for member in members if member not in others}
        alike = [free[folded] for folded in get_close_matches(name.casefold(), free, n=1)]
        found.append(NewName(name, list(dict.fromkeys((*alike, *free.values()))), bool(alike)))
    return found
