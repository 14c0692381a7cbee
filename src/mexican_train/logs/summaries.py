"""What the store keeps beside a game's log, so that lists and record books need not read it."""

from datetime import date
from typing import Any, Literal, NamedTuple

from pydantic import Field

from mexican_train.logs.models import Frozen
from mexican_train.logs.person import Person
from mexican_train.sheets.sheets import Credits, Sheet

Phase = Literal["lobby", "playing", "between-rounds", "over"]
UNFINISHED: tuple[Phase, ...] = ("lobby", "playing", "between-rounds")


class Scores(Frozen):
    """All that a record book needs of a game."""

    started: float
    #: A score pad's own. Without it, the record book's time zone says on which day the game started.
    day: date | None = None
    rules: dict[str, Any]
    sheet: Sheet
    bots: list[int] = Field(default_factory=list)
    #: None for a score pad.
    credits: Credits | None = None


class SeatOwners(NamedTuple):
    place: str
    #: Its own person first. Empty for a bot's.
    owners: tuple[str, ...]


class TableFacts(Frozen):
    """What a list shows of a table, beyond what it has in common with a score pad. Lists are by seat."""

    purpose: str
    is_practice: bool = False
    preset: str
    set: int
    colours: list[str]
    bots: list[str | None]
    seats: list[SeatOwners] = Field(default_factory=list)
    #: Empty until the game is over, and if no round was played.
    totals: list[int]
    winners: list[int]
    ended_early: bool
    #: In a slow game, when the turn runs out.
    deadline: float | None = None
    slow: bool = False
    #: The persons whose seat has been given to another, and who may dispute that.
    moved_from: list[str] = Field(default_factory=list)
    #: The people's seats that somebody else asks for.
    asked_for: list[int] = Field(default_factory=list)
    #: When it ended, if it was played by people on more than one screen.
    ended_at: float | None = None
    #: In a slow game, when each seat's latest holiday ends, or 0.
    paused_until: list[float] = Field(default_factory=list)


class GameSummary(Frozen):
    """Of a table or a score pad."""

    phase: Phase
    names: list[str]
    round: int
    rounds: int
    awaited: list[int] = Field(default_factory=list)
    #: For a score pad, and a table in a record book.
    scores: Scores | None = None
    #: None for a score pad.
    table: TableFacts | None = None

    @property
    def has_a_finished_round(self) -> bool:
        """Of a table."""
        return bool(self.table and (self.round > 1 or self.phase == "between-rounds" or self.table.totals))

    def seats_of(self, person: Person) -> list[int]:
        return [number for number, seat in enumerate(self.table.seats if self.table else ()) if person.holds(*seat)]

    def waits_for(self, person: Person) -> bool:
        """Practice waits for nobody."""
        return bool(self.table and not self.table.is_practice and set(self.awaited) & set(self.seats_of(person)))


class Listed(NamedTuple):
    id: str
    kind: str
    updated: float
    summary: GameSummary


class GameList(NamedTuple):
    #: All of them, so that whoever shows a few can pick the most pressing.
    unfinished: list[Listed]
    finished: list[Listed]
    removed: list[Listed]
