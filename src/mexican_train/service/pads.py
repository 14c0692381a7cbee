"""Opening score pads, and finding them."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books.live import LiveBook
from mexican_train.logs.secrets import id_from, new_secret
from mexican_train.pads.commands import PadCommand
from mexican_train.pads.live import LivePad
from mexican_train.pads.opening import blank_sheet, noon_of, opening
from mexican_train.pads.rights import Writer
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.service.registry import Registry
from mexican_train.sheets.sheets import Sheet

#: A pad that claims to be older has come from a device whose clock is wrong.
_LONGEST_OFFLINE = 366 * 24 * 3600


class PadInUse(NamedTuple):
    """A pad, with the record book that has a say in who writes on it."""

    pad: LivePad
    book: LiveBook | None

    def writer(self, player: Player | None, device: str | None) -> Writer:
        if self.book is None:
            return Writer(device)
        book = self.book.state
        return Writer(device, player is not None and book.is_kept_by(player.devices), book.link_since)

    async def submit(self, player: Player, device: str, command: PadCommand) -> None:
        if self.book:  # Another server may just have shut this device out.
            await self.book.refresh()
        await self.pad.submit(self.writer(player, device), command)


class Pads:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    async def live(self, pad_id: str) -> LivePad:
        return await self._registry.get(LivePad, pad_id)

    async def in_use(self, pad_id: str) -> PadInUse:
        pad = await self.live(pad_id)
        return PadInUse(pad, await self._registry.get(LiveBook, pad.state.book) if pad.state.book else None)

    async def open(
        self, keeper: str, rules: Rules, players: Sequence[str], book: str | None, key: str = "", started: int = 0
    ) -> str:
        """A device that sends one `key` again gets the same pad. `started` is for one begun with no connection."""
        sheet, pad_id, now = blank_sheet(players, rules), id_from(keeper, key or new_secret()), time.time()
        began = started if now - _LONGEST_OFFLINE < started < now else now
        await self._registry.open_once(LivePad, pad_id, lambda: opening(keeper, rules, sheet, began, book))
        return pad_id

    async def open_imported(
        self, keeper: str, rules: Rules, sheets: Sequence[Sheet], days: Sequence[str], book: str | None, key: str = ""
    ) -> list[str]:
        """Nothing is opened unless all are sound. After a failure half-way, the same `key` opens only the rest."""
        if len(days) != len(sheets):
            raise Refusal("bad-day")
        # A second apart, so that the games of one day keep their order.
        games = [(sheet, noon_of(day) + place) for place, (sheet, day) in enumerate(zip(sheets, days, strict=True))]
        for sheet, started in games:
            if not sheet.rounds:
                raise Refusal("no-rounds")
            opening(keeper, rules, sheet, started, book)
        key = key or new_secret()
        return [await self._open_old(id_from(keeper, key, *game), keeper, rules, *game, book) for game in games]

    async def _open_old(
        self, pad_id: str, keeper: str, rules: Rules, sheet: Sheet, started: float, book: str | None
    ) -> str:
        await self._registry.open_once(LivePad, pad_id, lambda: opening(keeper, rules, sheet, started, book))
        return pad_id
