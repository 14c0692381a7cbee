"""Limits on size and rate. docs/hosting.md states them."""

from __future__ import annotations

import ipaddress
import math
import time
from dataclasses import dataclass, field

from mexican_train.tables.errors import Denied
from mexican_train.web.addresses import ip_address

MAX_MESSAGE_BYTES = 16 * 1024
_MOST_SENDERS_REMEMBERED = 50_000


@dataclass(slots=True)
class Rate:
    """Each sender may act `burst` times at once, and earns one more go every `seconds`."""

    code: str
    burst: int
    seconds: float
    #: When each sender's allowance will be whole again, longest idle first.
    _whole_at: dict[str, float] = field(default_factory=dict)

    def spend(self, sender: str) -> None:
        now = time.monotonic()
        whole_at = max(self._whole_at.get(sender, now), now) + self.seconds
        wait = whole_at - now - self.burst * self.seconds
        if wait > 1e-6:
            raise Denied(self.code, seconds=math.ceil(wait))
        self._whole_at.pop(sender, None)
        self._whole_at[sender] = whole_at
        if len(self._whole_at) > _MOST_SENDERS_REMEMBERED:
            del self._whole_at[next(iter(self._whole_at))]

    def refund(self, sender: str) -> None:
        if sender in self._whole_at:
            self._whole_at[sender] -= self.seconds


class Limits:
    def __init__(self) -> None:
        self.commands = Rate("too-fast", burst=200, seconds=1 / 50)
        self.chat = Rate("too-fast", burst=15, seconds=1)
        self.asking = Rate("too-fast", burst=100, seconds=1)
        self.new_tables = Rate("too-many-tables", burst=120, seconds=30)
        self.wrong_codes = Rate("too-many-guesses", burst=20, seconds=30)


def sender_of(address: str) -> str:
    """One household has a whole /64 of IPv6 addresses, so they count as one."""
    parsed = ip_address(address)
    if not isinstance(parsed, ipaddress.IPv6Address):
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
