"""A record book's evenings: drawing seats, opening a score pad for each table, and adding them up."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books.evenings import seating
from mexican_train.books.evenings.seating import Evening, SeatedTable, Total
from mexican_train.books.figures.played import Played
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.members import MAX_MEMBERS
from mexican_train.books.shelf import Books
from mexican_train.books.state import Book
from mexican_train.engine.rules import rules_for
from mexican_train.hosting.pads import LivePad
from mexican_train.hosting.registry import Registry
from mexican_train.logs.ids import id_from, new_id
from mexican_train.logs.models import InBook
from mexican_train.logs.person import Person
from mexican_train.logs.text import clean_name, require_distinct
from mexican_train.pads.entries import Changed
from mexican_train.pads.opening import blank_sheet, opening
from mexican_train.refusals import Refusal
from mexican_train.store import Append

_ENDED = Changed(what="ended", slot=None, player=None, value=True, was=None, by=None, by_keeper=True)
_RESUMED = _ENDED.model_copy(update={"value": None, "was": True})


class Tonight(NamedTuple):
    id: str
    book_id: str
    book: Book
    evening: Evening
    #: By id. One that the keeper has deleted is not there.
    pads: dict[str, Played]
    totals: list[Total]

    def game(self, number: int) -> list[Played]:
        """The tables of one game, from 0 or back from -1."""
        tables = self.evening.games[number] if -len(self.evening.games) <= number < len(self.evening.games) else ()
        return [self.pads[table.pad] for table in tables if table.pad in self.pads]

    @property
    def extra_rounds(self) -> dict[int, int]:
        """For each game, from 1, in which a table played more rounds than count: how many do."""
        games = {number + 1: self.game(number) for number in range(len(self.evening.games))}
        lengths = {number: seating.rounds_that_count(tables) for number, tables in games.items()}
        return {
            at: length for at, length in lengths.items() if any(len(pad.sheet.rounds) > length for pad in games[at])
        }

    @property
    def present(self) -> list[str]:
        """Those who were still playing in the latest game."""
        columns = ((pad.sheet, player) for pad in self.game(-1) for player in pad.people)
        return [sheet.players[player] for sheet, player in columns if not sheet.rounds or sheet.places()[player]]

    @property
    def unfinished(self) -> list[Played]:
        return [pad for pad in self.game(-1) if not pad.over]

    @property
    def is_untouched(self) -> bool:
        """The latest game has no score yet."""
        return not any(pad.sheet.rounds for pad in self.game(-1))


class Draw(NamedTuple):
    """A request for new seats."""

    #: The evening's `draws` as the form had it.
    after: int
    present: Sequence[str]
    table_size: int
    winners_up: bool = False
    ends_unfinished: bool = False


def _present(book: Book, draw: Draw) -> list[str]:
    typed = {name.casefold(): name for name in (clean_name(name) for name in draw.present if name.strip())}
    return [book.member_called(name) or name for name in typed.values()]


class Evenings:
    def __init__(self, registry: Registry, books: Books) -> None:
        self._registry, self._books = registry, books

    async def open(self, link: str, person: Person, rules: Rules, draw: Draw, key: str) -> str:
        """A form that is changed and sent again draws its evening anew, or opens another once that has a score."""
        book, key = await self._books.at(link), key or new_id()
        await self._books.admit(link)

        def is_as_asked(tonight: Tonight) -> bool:
            evening = tonight.evening
            seated = {name for tables in evening.games[:1] for table in tables for name in table.names}
            is_same = seated == set(_present(tonight.book, draw)) and evening.table_size == draw.table_size
            return is_same and Rules.from_json(evening.rules) == rules

        def anew(tonight: Tonight) -> tuple[Evening, list[Append]] | None:
            evening = tonight.evening
            if is_as_asked(tonight) or evening.ended or len(evening.games) > 1 or not tonight.is_untouched:
                return None
            empty = evening.model_copy(update={"games": (), "rules": rules.to_json()})
            return self._seated(tonight.id, empty, tonight.book, person, draw, [])

        evening_id = await self._opened(book, person, rules, draw, key)
        await self._close_the_game(link, evening_id, anew, ends_unfinished=False)
        if is_as_asked(await self.tonight(link, evening_id)):
            return evening_id
        return await self._opened(book, person, rules, draw, key, *draw.present)

    async def _opened(self, book: LiveBook, person: Person, rules: Rules, draw: Draw, *key: str) -> str:
        ids = [id_from(own, *key) for own in (person.id, *person.ids)]
        while not (found := await self._registry.store.listings.with_ids(ids)):
            day = book.state.day_at(time.time()) if book.state.zone else None
            empty = Evening(book=book.id, started=time.time(), day=day, rules=rules.to_json())
            first, pads = self._seated(ids[0], empty, book.state, person, draw, [])
            await self._registry.commit([*LiveEvening(ids[0], self._registry.host).planned([first]), *pads])
        return found[0].id

    async def tonight(self, link: str, evening_id: str) -> Tonight:
        return await self._read(*await self._found(link, evening_id))

    async def draw(self, link: str, evening_id: str, person: Person, draw: Draw) -> None:
        """The next game; or the same one again, if it has no score yet."""

        def drawn(tonight: Tonight) -> tuple[Evening, list[Append]] | None:
            evening, again = tonight.evening, tonight.is_untouched
            if evening.ended:
                raise Refusal("evening-over")
            if draw.after != evening.draws:
                return None
            if not again and len(evening.games) >= seating.MOST_GAMES:
                raise Refusal("too-many-games", most=seating.MOST_GAMES)
            before = evening.model_copy(update={"games": evening.games[:-1]}) if again else evening
            return self._seated(evening_id, before, tonight.book, person, draw, tonight.game(-2 if again else -1))

        await self._close_the_game(link, evening_id, drawn, ends_unfinished=draw.ends_unfinished)

    async def end(self, link: str, evening_id: str, *, ends_unfinished: bool) -> None:
        def ended(tonight: Tonight) -> tuple[Evening, list[Append]] | None:
            games = tonight.evening.games[:-1] if tonight.is_untouched else tonight.evening.games
            cut_short = () if tonight.is_untouched else tuple(pad.id for pad in tonight.unfinished)
            after = tonight.evening.model_copy(update={"ended": True, "games": games, "cut_short": cut_short})
            return None if tonight.evening.ended else (after, [])

        await self._close_the_game(link, evening_id, ended, ends_unfinished=ends_unfinished)

    async def _close_the_game(
        self,
        link: str,
        evening_id: str,
        next_step: Callable[[Tonight], tuple[Evening, list[Append]] | None],
        *,
        ends_unfinished: bool,
    ) -> None:
        """The latest game makes way, in one commit with what follows it. If it was never begun, its pads go."""
        while True:
            book, live = await self._found(link, evening_id)
            seen, latest = live.seq, [table.pad for tables in live.state.games[-1:] for table in tables]
            pads = await self._pads(latest)
            # Noted before the scores are read, so that the commit fails if one has come in since.
            seqs: dict[str, int | None] = {pad.id: pad.seq for pad in pads}
            tonight = await self._read(book, live)
            if live.seq != seen:
                continue
            if (step := next_step(tonight)) is None:
                return
            if not tonight.is_untouched and tonight.unfinished and not ends_unfinished:
                raise Refusal("games-unfinished")
            ending = (
                []
                if tonight.is_untouched
                else [row for pad in pads if not pad.state.over for row in pad.planned([_ENDED])]
            )
            if await self._registry.commit(
                [*live.planned([step[0]]), *step[1], *ending], seqs if tonight.is_untouched else None
            ):
                return

    async def go_on(self, link: str, evening_id: str) -> None:
        """With the games that ending it cut short."""
        while (live := (await self._found(link, evening_id))[1]).state.ended:
            evening = live.state
            resumed = live.planned([evening.model_copy(update={"ended": False, "cut_short": ()})])
            ended = [pad for pad in await self._pads(evening.cut_short) if pad.state.get("ended")]
            await self._registry.commit([*resumed, *(row for pad in ended for row in pad.planned([_RESUMED]))])

    async def _pads(self, ids: Sequence[str]) -> list[LivePad]:
        """Without those that the keeper has deleted."""
        return [await self._registry.get(LivePad, pad.id) for pad in await self._registry.store.listings.with_ids(ids)]

    async def _found(self, link: str, evening_id: str) -> tuple[LiveBook, LiveEvening]:
        book, live = await self._books.at(link), await self._registry.get(LiveEvening, evening_id)
        if live.state.book != book.id:
            raise Refusal("no-such-evening")
        return book, live

    async def _read(self, book: LiveBook, live: LiveEvening) -> Tonight:
        evening = live.state
        own, reading = evening.pads, await self._books.read(book)
        pads = {game.id: game for game in reading.games if game.id in own}
        return Tonight(live.id, book.id, reading.book, evening, pads, seating.totals(evening, pads))

    def _seated(
        self, evening_id: str, evening: Evening, book: Book, person: Person, draw: Draw, last: Sequence[Played]
    ) -> tuple[Evening, list[Append]]:
        """With one more game, and what opens its pads."""
        require_distinct(present := _present(book, draw))
        if draw.table_size not in seating.TABLE_SIZES or len(present) > MAX_MEMBERS:
            raise Refusal("unreadable")
        chance, rules = random.Random(f"{evening_id} {evening.draws}"), Rules.from_json(evening.rules)
        order = seating.winners_up(present, last, chance) if draw.winners_up else seating.at_random(present, chance)
        tables = [SeatedTable(pad=new_id(), names=names) for names in seating.tables_of(order, draw.table_size)]
        # Tables of three and of four would usually get different deals, and their points could not be added up.
        largest = max(len(table.names) for table in tables)
        rules = (
            rules if rules.hand else rules_for(replace(rules, hand=evening.hand if evening.games else None), largest)
        )
        in_book, pads = InBook(id=evening.book, link_number=book.link_number), []
        for table in tables:
            sheet = blank_sheet(table.names, rules)
            first = opening(
                person.id,
                rules,
                sheet,
                time.time(),
                in_book,
                evening.day,
                shared=True,
            )
            pads += LivePad(table.pad, self._registry.host).planned(first)
        games = (*evening.games, tuple(tables))
        return evening.model_copy(
            update={"games": games, "draws": evening.draws + 1, "table_size": draw.table_size, "hand": rules.hand}
        ), pads
