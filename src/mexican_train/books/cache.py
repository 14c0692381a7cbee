"""What has been worked out of the books that were read last. Only a game that has changed is read again."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from mexican_train.books import members
from mexican_train.books.evenings.seating import Evening
from mexican_train.books.figures.periods import Periods
from mexican_train.books.figures.played import Played
from mexican_train.books.games import Kept, games_of
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.roster import Member, Name, Roster
from mexican_train.books.state import Book
from mexican_train.logs.summaries import GameSummary
from mexican_train.store import Listing, Store

#: A game takes about 10 KB.
_MOST_GAMES = 10_000


@dataclass(slots=True)
class Reading:
    """One book. Its lists are replaced, and never changed."""

    #: As its page shows it; see `members.settled`.
    book: Book = field(default_factory=Book)
    #: These three are latest first. A game is there once it has begun.
    kept: list[Kept] = field(default_factory=list)
    games: list[Played] = field(default_factory=list)
    evenings: dict[str, Evening] = field(default_factory=dict)
    #: The names in each lobby.
    lobbies: dict[str, list[str]] = field(default_factory=dict)
    periods: Periods = field(default_factory=Periods)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    #: What it was made from: each log's `seq`, the book as stored, and the member's key for each tied person.
    seqs: Mapping[str, int] = field(default_factory=dict)
    stored: Book | None = None
    ties: Mapping[str, str] = field(default_factory=dict)

    @property
    def waiting(self) -> set[str]:
        return {name.casefold() for names in self.lobbies.values() for name in names}

    def updated(self, stored: Book, ties: Mapping[str, str], seqs: Mapping[str, int], changed: list[Listing]) -> None:
        same = seqs.keys() - {row.id for row in changed}
        kept = [game for game in self.kept if game.id in same]
        evenings = {key: evening for key, evening in self.evenings.items() if key in same}
        self.lobbies = {key: names for key, names in self.lobbies.items() if key in same}
        for row in changed:
            if row.kind == LiveEvening.kind:
                evenings[row.id] = Evening.model_validate_json(row.summary)
            elif (summary := GameSummary.model_validate_json(row.summary)).scores:
                kept.append(Kept(row.id, row.kind == "table", summary, summary.scores))
            else:
                self.lobbies = self.lobbies | {row.id: summary.names}
        kept.sort(key=lambda game: game.scores.started, reverse=True)
        book = members.settled(stored, kept, self.waiting)
        games = {game.id: game for game in self.games if game.id in same and book.zone == self.book.zone}
        names, has_new_ties = _names_that_differ(self.book.roster, book.roster), ties != self.ties
        if names or has_new_ties:
            # At an online table a tied person may have played under any name.
            games = {key: game for key, game in games.items() if not _is_touched(game, names, bool(ties or self.ties))}
        games |= {game.id: game for game in games_of(book, [game for game in kept if game.id not in games], ties)}
        self.games = sorted(games.values(), key=lambda game: (game.day, game.started, game.id), reverse=True)
        self.evenings = dict(sorted(evenings.items(), key=lambda evening: -evening[1].started))
        self.book, self.kept, self.seqs, self.stored, self.ties = book, kept, seqs, stored, ties


def _names_that_differ(before: Sequence[Member], after: Sequence[Member]) -> set[str]:
    """Those that may stand for another member than they did, or for one who has changed. They are in lower case."""

    def meanings(entries: Sequence[Member]) -> set[tuple[Name, str, str, str, str]]:
        roster = Roster(entries)
        meant = ((member, roster.with_key(member.key)) for member in entries)
        return {(name, member.key, who.key, who.name, who.status) for member, who in meant for name in member.names}

    return set() if before == after else {name.text for name, *_ in meanings(before) ^ meanings(after)}


def _is_touched(game: Played, names: set[str], has_ties: bool) -> bool:
    return (game.online and has_ties) or not names.isdisjoint(map(str.casefold, game.written))


class Readings:
    def __init__(self, store: Store) -> None:
        self._store, self._readings = store, dict[str, Reading]()

    async def of(self, live: LiveBook) -> Reading:
        """As the store has it now, whichever server wrote it."""
        reading = self._readings[live.id] = self._readings.pop(live.id, Reading())
        async with reading.lock:
            stored, seqs = live.state, await self._store.listings.seqs_in_book(live.id)
            mains = await self._store.persons.main_ids(stored.ties) if stored.ties else {}
            by_main = {mains.get(person, person): key for person, key in stored.ties.items()}
            ties = {own: by_main[main] for own, main in mains.items()} | stored.ties
            if (stored, ties, seqs) != (reading.stored, reading.ties, reading.seqs):
                changed = await self._store.listings.with_ids(
                    [key for key in seqs if seqs[key] != reading.seqs.get(key)]
                )
                await asyncio.to_thread(reading.updated, stored, ties, seqs, changed)
                self._forget_the_oldest()
        return reading

    def _forget_the_oldest(self) -> None:
        while len(self._readings) > 1 and sum(10 + len(kept.seqs) for kept in self._readings.values()) > _MOST_GAMES:
            del self._readings[next(iter(self._readings))]

    async def largest(self) -> list[str]:
        """The books that are slow to read for the first time, as many as are kept."""
        found, room = [], _MOST_GAMES
        for book_id, games in await self._store.listings.books_by_size(at_least=100):
            if (room := room - games - 10) >= 0:
                found.append(book_id)
        return found
