"""Score pads in memory, and opening them."""

import asyncio
import time
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, date, datetime, tzinfo

from mexican_train import Rules
from mexican_train.hosting.live import LiveLog
from mexican_train.hosting.registry import Registry
from mexican_train.logs.days import day_at
from mexican_train.logs.ids import id_from, new_id
from mexican_train.logs.models import InBook
from mexican_train.logs.person import Person
from mexican_train.pads.entries import PadEntry, Withdrawn, read_entry
from mexican_train.pads.opening import blank_sheet, opening
from mexican_train.pads.state import Pad, evolve, summary_of
from mexican_train.sheets.sheets import Sheet
from mexican_train.store import Append, Row

#: A pad that claims to be older has come from a device whose clock is wrong.
_LONGEST_OFFLINE = 366 * 24 * 3600


class LivePad(LiveLog[Pad, PadEntry]):
    kind = "pad"

    @staticmethod
    def empty(log_id: str) -> Pad:
        return Pad()

    @staticmethod
    def replayed(state: Pad, rows: Sequence[Row]) -> Pad:
        for row in rows:
            state = evolve(state, read_entry(row.data), row.at)
        return state

    @staticmethod
    def append_of(log_id: str, before: Pad, after: Pad, rows: Sequence[Row]) -> Append:
        summary, persons = (
            summary_of(after),
            None if after.persons == before.persons else dict.fromkeys(after.persons, True),
        )
        return Append(
            log_id, after.code, rows, summary.phase, None, summary.model_dump_json(), persons, "pad", after.book
        )

    def _has_a_part(self, person: Person) -> bool:
        return not person.ids.isdisjoint(self.state.persons)

    def _after_erasing(self, state: Pad, gone: Collection[str]) -> Sequence[PadEntry]:
        return [Withdrawn(persons=tuple(gone))] if state.book or state.persons.difference(gone) else []


class Pads:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        registry.kinds[LivePad.kind] = LivePad

    async def live(self, pad_id: str) -> LivePad:
        return await self._registry.get(LivePad, pad_id)

    async def open(
        self,
        keeper: Person,
        rules: Rules,
        players: Sequence[str],
        book: InBook | None,
        key: str = "",
        started: int = 0,
        zone: tzinfo | None = None,
    ) -> str:
        """Whoever sends one `key` again gets the same pad. `started` is for one begun with no connection."""
        now = time.time()
        began = started if now - _LONGEST_OFFLINE < started < now else now
        game = (blank_sheet(players, rules), began, day_at(began, zone) if zone else None)
        return (await self._open_all(keeper, rules, book, {(key or new_id(),): game}))[0]

    async def open_imported(
        self,
        keeper: Person,
        rules: Rules,
        dated: Sequence[tuple[Sheet, date]],
        book: InBook | None,
        key: str = "",
    ) -> list[str]:
        # A second apart, so that the games of one day keep their order.
        games = [
            (sheet, datetime(day.year, day.month, day.day, 12, tzinfo=UTC).timestamp() + place, day)
            for place, (sheet, day) in enumerate(dated)
        ]
        key = key or new_id()
        return await self._open_all(keeper, rules, book, {(key, *game): game for game in games})

    async def _open_all(
        self,
        keeper: Person,
        rules: Rules,
        book: InBook | None,
        games: Mapping[tuple[object, ...], tuple[Sheet, float, date | None]],
    ) -> list[str]:
        """All or none. Each is opened once for its key, under whichever id the keeper had then."""

        def planned(ids: Sequence[str]) -> list[Append]:
            first = (opening(keeper.id, rules, sheet, at, book, day) for sheet, at, day in games.values())
            pads = (LivePad(pad_id, self._registry.host) for pad_id in ids)
            return [append for pad, entries in zip(pads, first, strict=True) for append in pad.planned(entries)]

        while True:
            for own in keeper.ids:
                ids = [id_from(own, *key) for key in games]
                if await self._registry.store.listings.with_ids(ids[:1]):
                    return ids
            ids = [id_from(keeper.id, *key) for key in games]
            if await self._registry.commit(await asyncio.to_thread(planned, ids)):
                return ids
