"""A record book's own state: its name, its two links, and who is who. Its games are logs of their own."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date
from typing import Literal

from pydantic import AliasChoices, AliasPath, Field

from mexican_train.books.ladder import Measure
from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal


class Ladder(Frozen):
    """How standings are ranked."""

    by: Measure = "wins"
    least_games: int = 1


class Season(Frozen):
    key: str
    name: str
    first: date
    last: date
    ladder: Ladder


class Merge(Frozen):
    """With what it takes to undo it."""

    old: str
    into: str
    was_member: bool
    #: The names in lower case that stood for `old`, and the devices that were tied to it.
    aliases: tuple[str, ...]
    devices: tuple[str, ...]


class NextGame(Frozen):
    at: float
    #: The organiser's, in which a weekly game keeps its hour when the clocks change.
    zone: str
    weekly: bool
    place: str


class Book(Frozen):
    """Each entry is the whole book after a change. It is stored, so a field may be added but never changed."""

    kind: Literal["book"] = "book"
    name: str = ""
    #: The end of the link that the group shares. It is also the log's code.
    link: str = ""
    #: Digests of the keeper's devices, and of the private link that adds one.
    keepers: tuple[str, ...] = ()
    keeper_link: str | None = None
    #: Until `confirms_names`, anyone who has played is a member too.
    members: tuple[str, ...] = ()
    #: For a name in lower case, the member that it stands for.
    aliases: dict[str, str] = Field(default_factory=dict)
    confirms_names: bool = False
    #: Names in lower case that are known to be no member's.
    guests: tuple[str, ...] = ()
    merges: tuple[Merge, ...] = ()
    #: The member that a device has said it is.
    ties: dict[str, str] = Field(default_factory=dict)
    #: The tied devices that have the present link. Their home pages list the book.
    readers: tuple[str, ...] = ()
    #: When the group's link was last replaced.
    link_since: float = 0.0
    ladder: Ladder = Ladder()
    seasons: tuple[Season, ...] = ()
    next_game: NextGame | None = None

    def changed(self, **changes: object) -> list[Book]:
        return [self.model_copy(update=changes)]

    def is_kept_by(self, devices: Collection[str]) -> bool:
        return any(keeper in devices for keeper in self.keepers)

    def member_at(self, devices: Collection[str]) -> str | None:
        return next((member for device, member in self.ties.items() if device in devices), None)

    def member_called(self, name: str) -> str | None:
        folded = name.casefold()
        return self.aliases.get(folded) or next((each for each in self.members if each.casefold() == folded), None)

    def require_keeper(self, devices: Collection[str]) -> Book:
        if not self.is_kept_by(devices):
            raise Refusal("book-keeper-only")
        return self


class BookSummary(Frozen):
    """Enough to list a book. Those that were stored with a game's summary have their name first in `names`."""

    name: str = Field(validation_alias=AliasChoices("name", AliasPath("names", 0)))
