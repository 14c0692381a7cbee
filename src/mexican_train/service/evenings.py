"""A record book's evenings: drawing seats, opening a score pad for each table, and adding them up."""

from __future__ import annotations

import random
import time
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books import evenings
from mexican_train.books.evenings import Evening, SeatedTable, Total
from mexican_train.books.live import LiveBook, LiveEvening
from mexican_train.books.members import MAX_MEMBERS
from mexican_train.books.state import Book
from mexican_train.books.statistics import Played
from mexican_train.logs.secrets import id_from, new_secret
from mexican_train.logs.text import clean_name
from mexican_train.pads.entries import Changed
from mexican_train.pads.live import LivePad
from mexican_train.pads.opening import blank_sheet, opening
from mexican_train.refusals import Refusal
from mexican_train.service.books import Books
from mexican_train.service.registry import Registry

_ENDED = Changed(what="ended", slot=None, player=None, value=True, was=None, by=None, by_keeper=True)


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


class Evenings:
    def __init__(self, registry: Registry, books: Books) -> None:
        self._registry, self._books = registry, books

    async def open(self, link: str, device: str, rules: Rules, draw: Draw, key: str) -> str:
        book, evening_id = await self._books.at(link), id_from(device, key or new_secret(), *draw.present)
        empty = Evening(book=book.id, started=time.time(), rules=rules.to_json())
        first = await self._seated(evening_id, empty, book.state, device, draw, [])
        await self._registry.open_once(LiveEvening, evening_id, lambda: [first])
        return evening_id

    async def tonight(self, link: str, evening_id: str) -> Tonight:
        return await self._read(*await self._found(link, evening_id))

    async def draw(self, link: str, evening_id: str, device: str, draw: Draw) -> None:
        """The next game; or the same one again, if it has no score yet."""
        book, live = await self._found(link, evening_id)
        tonight, evening = await self._read(book, live), live.state
        if evening.ended:
            raise Refusal("evening-over")
        if draw.after != evening.draws:
            return
        again = tonight.is_untouched
        if not again and len(evening.games) >= evenings.MOST_GAMES:
            raise Refusal("too-many-games", most=evenings.MOST_GAMES)
        if not again and tonight.unfinished and not draw.ends_unfinished:
            raise Refusal("games-unfinished")
        before = evening.model_copy(update={"games": evening.games[:-1]}) if again else evening
        after = await self._seated(evening_id, before, book.state, device, draw, tonight.game(-2 if again else -1))
        await live.change(lambda now: [after] if now.draws == draw.after else [])
        await self._close(tonight)

    async def end(self, link: str, evening_id: str, *, ends_unfinished: bool) -> None:
        book, live = await self._found(link, evening_id)
        tonight = await self._read(book, live)
        if tonight.evening.ended:
            return
        if not tonight.is_untouched and tonight.unfinished and not ends_unfinished:
            raise Refusal("games-unfinished")
        games = tonight.evening.games[:-1] if tonight.is_untouched else tonight.evening.games
        await live.change(lambda evening: [evening.model_copy(update={"ended": True, "games": games})])
        await self._close(tonight)

    async def go_on(self, link: str, evening_id: str) -> None:
        _, live = await self._found(link, evening_id)
        await live.change(lambda evening: [evening.model_copy(update={"ended": False})] if evening.ended else [])

    async def _found(self, link: str, evening_id: str) -> tuple[LiveBook, LiveEvening]:
        book, live = await self._books.at(link), await self._registry.get(LiveEvening, evening_id)
        if live.state.book != book.id:
            raise Refusal("no-such-evening")
        return book, live

    async def _read(self, book: LiveBook, live: LiveEvening) -> Tonight:
        evening = live.state
        listings = await self._registry.store.with_ids([table.pad for tables in evening.games for table in tables])
        pads = {game.id: game for game in await self._books.games_in(book, listings)}
        return Tonight(live.id, book.id, book.state, evening, pads, evenings.totals(evening, pads))

    async def _close(self, tonight: Tonight) -> None:
        """The latest game makes way. If it was never begun, its pads go."""
        for pad in tonight.unfinished:
            if tonight.is_untouched:
                await self._registry.store.delete(pad.id)
            else:
                live = await self._registry.get(LivePad, pad.id)
                await live.change(lambda state: [] if state.over else [_ENDED])

    async def _seated(
        self, evening_id: str, evening: Evening, book: Book, device: str, draw: Draw, last: Sequence[Played]
    ) -> Evening:
        """With one more game, whose pads are open. Asked twice, it draws the same seats and opens the same pads."""
        names = (clean_name(name) for name in draw.present if name.strip())
        present = list(
            {name.casefold(): name for name in (book.member_called(each) or each for each in names)}.values()
        )
        if draw.table_size not in evenings.TABLE_SIZES or len(present) > MAX_MEMBERS:
            raise Refusal("unreadable")
        chance, rules = random.Random(f"{evening_id} {evening.draws}"), Rules.from_json(evening.rules)
        order = evenings.winners_up(present, last, chance) if draw.winners_up else evenings.at_random(present, chance)
        tables = [
            SeatedTable(pad=id_from(evening_id, evening.draws, names), names=names)
            for names in evenings.tables_of(order, draw.table_size)
        ]
        sheets = [blank_sheet(table.names, rules) for table in tables]
        for table, sheet in zip(tables, sheets, strict=True):
            first_entries = partial(opening, device, rules, sheet, time.time(), evening.book, shared=True)
            await self._registry.open_once(LivePad, table.pad, first_entries)
        games = (*evening.games, tuple(tables))
        return evening.model_copy(update={"games": games, "draws": evening.draws + 1, "table_size": draw.table_size})
