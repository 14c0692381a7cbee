"""A record book's own state: its name, its link, its keeper, and who is who. Its games are logs of their own."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic import Field

from mexican_train.books.figures.ladder import Measure
from mexican_train.books.roster import Member, Name, Roster
from mexican_train.logs.days import day_at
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


class NextGame(Frozen):
    at: float
    #: The organiser's, in which a weekly game keeps its hour when the clocks change.
    zone: str
    weekly: bool
    place: str
    #: A calendar knows the game by it, however it is moved.
    key: str = ""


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
    #: Where its days begin and end. Until one is known, that is UTC.
    zone: str = ""
    roster: tuple[Member, ...] = ()
    #: Until then, anyone who has played is a member too.
    confirms_names: bool = False
    #: The key of the member that a person has said they are.
    ties: dict[str, str] = Field(default_factory=dict)
    #: The tied persons who have the present link. Their home pages list the book.
    readers: tuple[str, ...] = ()
    ladder: Ladder = Ladder()
    seasons: tuple[Season, ...] = ()
    next_game: NextGame | None = None

    def changed(self, **changes: object) -> Book:
        return self.model_copy(update=changes)

    def day_at(self, moment: float) -> date:
        return day_at(moment, ZoneInfo(self.zone) if self.zone else None)

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.roster if member.status == "member" and not member.merged_into)

    @property
    def names_in_use(self) -> list[str]:
        """In lower case, those that nobody is asked about. A member's earlier name may mean a newcomer."""
        present = (member for member in self.roster if not member.merged_into or member.status == "nickname")
        return [name.text for member in present for name in member.names if name == Name(text=member.name.casefold())]

    @property
    def merges(self) -> list[tuple[Member, str]]:
        """The latest first, each with the name of whoever they were merged into."""
        names = {member.key: member.name for member in self.roster}
        return [(member, names[member.merged_into]) for member in reversed(self.roster) if member.merged_into]

    @property
    def tied(self) -> dict[str, str]:
        """The member's name for each tied person."""
        roster = Roster(self.roster)
        found = {person: roster.with_key(key) for person, key in self.ties.items()}
        return {person: member.name for person, member in found.items() if member.status == "member"}

    def member_of(self, person: Person) -> str | None:
        return next((member for tied, member in self.tied.items() if tied in person.ids), None)

    def without(self, gone: Collection[str]) -> Book:
        """Without persons who have been deleted. Members are the keeper's own words, and stay."""
        return self.changed(
            keeper="" if self.keeper in gone else self.keeper,
            ties={person: member for person, member in self.ties.items() if person not in gone},
            readers=tuple(person for person in self.readers if person not in gone),
        )

    def member_called(self, name: str) -> str | None:
        return member.name if (member := Roster(self.roster).called(name)) else None


class BookSummary(Frozen):
    """Enough to list a book."""

    name: str = ""
    keeper: str = ""
    readers: tuple[str, ...] = ()
