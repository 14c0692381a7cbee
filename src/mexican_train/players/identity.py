"""Who a device is. Logs name devices, and are never rewritten when two players become one."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple


class Player(NamedTuple):
    #: One of `devices`. Whatever is new is stored under it.
    id: str
    #: Every device that a log or a row may know this player by. Read with all of them.
    devices: frozenset[str]

    @staticmethod
    def alone(device: str) -> Player:
        return Player(device, frozenset({device}))

    def known_as(self, known: Collection[str], browser: str) -> str:
        """The device to act as in a log that knows these. Of two seats at one table, each browser keeps its own."""
        own = self.devices.intersection(known)
        if browser in own:
            return browser
        return self.id if self.id in own else min(own, default=self.id)
