"""Opening score pads, and finding them."""

from __future__ import annotations

import time
from collections.abc import Sequence

from mexican_train import Rules
from mexican_train.pads.live import LivePad
from mexican_train.pads.opening import blank_sheet, noon_of, opening
from mexican_train.scores.sheets import Sheet
from mexican_train.service.registry import Registry


class Pads:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    async def live(self, pad_id: str) -> LivePad:
        return await self._registry.get(LivePad, pad_id)

    async def open(self, keeper: str, rules: Rules, players: Sequence[str], book: str | None) -> str:
        return await self._open(keeper, rules, blank_sheet(players, rules), time.time(), book)

    async def open_imported(self, keeper: str, rules: Rules, sheet: Sheet, day: str, book: str | None) -> str:
        return await self._open(keeper, rules, sheet, noon_of(day), book)

    async def _open(self, keeper: str, rules: Rules, sheet: Sheet, started: float, book: str | None) -> str:
        return (await self._registry.open(LivePad, lambda: opening(keeper, rules, sheet, started, book))).id
