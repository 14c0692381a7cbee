"""A record book's own state: its name, its link, its keeper, and who is who. Its games are logs of their own."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date
from typing import Literal

from pydantic import Field

from mexican_train.books.figures.ladder import Measure
from mexican_train.logs.models import Frozen
from mexican_train.logs.person import Person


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
    #: The names in lower case that stood for `old`, and the persons who were tied to it.
    aliases: tuple[str, ...]
    persons: tuple[str, ...]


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
    #: How often it has been replaced.
    link_number: int = 0
    #: A private link makes others keepers too, with no entry here.
    keeper: str = ""
    #: Until `confirms_names`, anyone who has played is a member too.
    members: tuple[str, ...] = ()
    #: For a name in lower case, the member that it stands for.
    aliases: dict[str, str] = Field(default_factory=dict)
    confirms_names: bool = False
    #: Names in lower case that are known to be no member's.
    guests: tuple[str, ...] = ()
    merges: tuple[Merge, ...] = ()
    #: The member that a person has said they are.
    ties: dict[str, str] = Field(default_factory=dict)
    #: The tied persons who have the present link. Their home pages list the book.
    readers: tuple[str, ...] = ()
    ladder: Ladder = Ladder()
    seasons: tuple[Season, ...] = ()
    next_game: NextGame | None = None

    def changed(self, **changes: object) -> Book:
        return self.model_copy(update=changes)

    def member_of(self, person: Person) -> str | None:
        return next((member for tied, member in self.ties.items() if tied in person.ids), None)

    def without(self, gone: Collection[str]) -> Book:
        """Without persons who have been deleted. Members are the keeper's own words, and stay."""
        merges = (
            merge.model_copy(update={"persons": tuple(set(merge.persons).difference(gone))}) for merge in self.merges
        )
        return self.changed(
            keeper="" if self.keeper in gone else self.keeper,
            ties={person: member for person, member in self.ties.items() if person not in gone},
            readers=tuple(person for person in self.readers if person not in gone),
            merges=tuple(merges),
        )

    def member_called(self, name: str) -> str | None:
        folded = name.casefold()
        return self.aliases.get(folded) or next((own for own in self.members if own.casefold() == folded), None)


class BookSummary(Frozen):
    """Enough to list a book."""

    name: str = ""
    keeper: str = ""
    readers: tuple[str, ...] = ()
