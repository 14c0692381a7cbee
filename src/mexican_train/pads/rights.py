"""Who may write on a score pad."""

from __future__ import annotations

from typing import NamedTuple

from mexican_train.pads.entries import What
from mexican_train.pads.state import Pad


class Writer(NamedTuple):
    """A device, and what the pad's record book says of it."""

    device: str | None
    keeps_the_book: bool = False
    #: When the group's link was last replaced. That shuts everyone else out of the pads from before.
    link_since: float = 0.0

    def is_shut_out(self, pad: Pad) -> bool:
        return pad.kept_since < self.link_since and not self.keeps_the_book

    def keeps(self, pad: Pad) -> bool:
        return self.keeps_the_book or (self.device == pad.keeper and not self.is_shut_out(pad))

    def may_set(self, pad: Pad, what: What, player: int | None) -> bool:
        if self.keeps(pad):
            return True
        if self.device is None or self.is_shut_out(pad):
            return False
        if (sharing := pad.get("sharing")) == "own" and self.device in pad.claims:
            return what == "outcome" or (what, player) == ("score", pad.claims[self.device])
        return sharing == "all" and what != "sharing"
