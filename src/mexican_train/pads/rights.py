"""Who may write on a score pad."""

from __future__ import annotations

from typing import NamedTuple

from mexican_train.logs.person import Person
from mexican_train.pads.entries import What
from mexican_train.pads.state import Pad


class Writer(NamedTuple):
    """A person, and what the pad's record book says of it."""

    person: Person
    keeps_the_book: bool = False
    #: How often the group's link has been replaced. That shuts everyone else out of the pads from before.
    link_number: int = 0

    def is_shut_out(self, pad: Pad) -> bool:
        return pad.link_number < self.link_number and not self.keeps_the_book

    def keeps(self, pad: Pad) -> bool:
        return self.keeps_the_book or (pad.keeper in self.person.ids and not self.is_shut_out(pad))

    def claimant_on(self, pad: Pad) -> str | None:
        """The id under which they have said who they are."""
        own = (person for person in pad.claims if person in self.person.ids)
        return self.person.id if self.person.id in pad.claims else next(own, None)

    def player_on(self, pad: Pad) -> int | None:
        """The one that they have said they are, unless the scorekeeper denies it."""
        person = self.claimant_on(pad)
        return None if person is None or pad.is_denied(person) else pad.claims[person]

    def may_set(self, pad: Pad, what: What, player: int | None) -> bool:
        if self.keeps(pad):
            return True
        if not self.person.id or self.is_shut_out(pad):
            return False
        if (sharing := pad.get("sharing")) == "own" and (own := self.player_on(pad)) is not None:
            return what == "outcome" or (what, player) == ("score", own)
        return sharing == "all" and what not in ("sharing", "denied")
