"""A table at one moment: what its log adds up to."""

from __future__ import annotations

from typing import Literal, NamedTuple

from mexican_train import Deal, Game, Move, Rules
from mexican_train.logs.person import Person
from mexican_train.logs.summaries import Phase
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import LostSeat, Opened, Options, Request, Said, Seat, Seated
from mexican_train.tables.modes import MODES, Mode

BotWait = Literal["starting", "busy", "unable"]


class Lineup(NamedTuple):
    """Who played one round."""

    #: As they were when it was dealt.
    seats: tuple[Seat, ...]
    #: The people's seats for which a bot has moved.
    stood_in_for: frozenset[int] = frozenset()
    hinted: frozenset[int] = frozenset()
    took_back: frozenset[int] = frozenset()


class Takeover(NamedTuple):
    """A seat passed between a person and a bot, after so many of the round's moves."""

    after: int
    seat: int
    was: str
    name: str


class Line(NamedTuple):
    seq: int
    at: float
    said: Said


class Clock(NamedTuple):
    #: When the wait for the next move began; whether its person has been reminded, and the end of any grace.
    since: float = 0.0
    reminded: bool = False
    extended_to: float = 0.0
    #: The seat whose one turn a bot is playing, and how many turns have run out since any person moved.
    timed_out: int | None = None
    turns_missed: int = 0
    #: Its people cannot be expected to be near, even if the host has since shortened the turns.
    has_been_slow: bool = False

    def restarted(self, at: float) -> Clock:
        return self._replace(since=at, reminded=False, extended_to=0.0)


class LatestRound(NamedTuple):
    """As the log has it, whether or not the referee has replayed it."""

    deal: Deal = Deal((), ())
    seal: str | None = None
    moves: tuple[Move, ...] = ()
    move_texts: tuple[str, ...] = ()
    #: The places in `moves` of those that a stand-in made, and that a slow table made for somebody with no choice.
    stood_in: tuple[int, ...] = ()
    forced: tuple[int, ...] = ()
    #: The seat whose take-back is the latest thing that happened.
    took_back: int | None = None
    #: Each hint: how many moves had been made, and the seat.
    hints: tuple[tuple[int, int], ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    #: For the round after it.
    ready: frozenset[int] = frozenset()


class Table(NamedTuple):
    id: str
    opened: Opened = Opened(code="")
    opened_at: float = 0.0
    #: The `seq` of the last entry.
    seq: int = 0
    #: The `seq` of the last entry that changed the game. Chat and seating never make a move stale.
    position: int = 0
    #: The `position` since which only bots have moved.
    only_bots_since: int = 0
    #: The `seq` of the last entry that did more than make a move. Since then, much that is derived has stayed the same.
    only_moves_since: int = 0
    rules: Rules = Rules()
    options: Options = Options()
    seating: Seated = Seated(seats=(), host="")
    clock: Clock = Clock()
    game: Game | None = None
    #: One for each round dealt.
    lineups: tuple[Lineup, ...] = ()
    latest: LatestRound = LatestRound()
    rounds_scored: int = 0
    #: When the latest round was scored, or the game was ended.
    scored_at: float = 0.0
    ended_early: bool = False
    rematch: str | None = None
    #: The latest lines.
    chat: tuple[Line, ...] = ()

    @property
    def mode(self) -> Mode:
        return MODES[self.opened.purpose]

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.seating.seats

    @property
    def requests(self) -> tuple[Request, ...]:
        return self.seating.requests

    @property
    def host(self) -> int:
        return self.numbered(self.seating.host)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.latest.moves

    @property
    def rounds_dealt(self) -> int:
        return len(self.lineups)

    @property
    def phase(self) -> Phase:
        game = self.game
        if game and game.round and not game.round.result and not self.ended_early:
            return "playing"
        if self.ended_early or (game and game.finished):
            return "over"
        return "between-rounds" if game else "lobby"

    @property
    def turn(self) -> int | None:
        return self.game.turn if self.game and not self.ended_early else None

    @property
    def round_is_void(self) -> bool:
        """The referee no longer accepts the unfinished round, so it will be dealt again."""
        return self.phase == "between-rounds" and self.rounds_dealt > self.rounds_scored

    @property
    def scripted(self) -> Move | None:
        """In a lesson, the one move that may be made now."""
        guide = self.mode.guide(self.latest.deal, len(self.moves))
        return guide.move if guide and self.turn is not None else None

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    def place(self, seat: Seat) -> str:
        """What a private link is for: this seat, here and in the rematches, until it is handed over."""
        return f"{self.opened.series or self.id}/{seat.key}/{seat.handovers}"

    def seats_of(self, person: Person) -> list[int]:
        """More than one when people pass a screen between them."""
        return [number for number, seat in enumerate(self.seats) if person.holds(self.place(seat), seat.owners)]

    def is_shared(self, seat: int) -> bool:
        """Whether another seat is played on the same screen."""
        screen = self.seats[seat].owners[-1:]
        return bool(screen) and sum(other.owners[-1:] == screen for other in self.seats) > 1

    @property
    def has_friends(self) -> bool:
        """Whether people play on more than one screen."""
        return len({seat.owners[-1] for seat in self.seats if seat.owners}) > 1

    @property
    def lone_player(self) -> int | None:
        """The seat whose take-back also rewinds the replies, since everybody else in this round is a bot."""
        # Practice may begin in the middle of a round, with moves that are not its player's to undo.
        if not self.lineups or self.options.is_slow or self.mode.is_practice:
            return None
        people = [number for number, seat in enumerate(self.lineups[-1].seats) if seat.bot is None]
        return people[0] if len(people) == 1 else None

    @property
    def plays_on_to(self) -> int | None:
        """The rounds of the full game, if this is a short one that has been finished and can go on."""
        if self.phase != "over" or self.ended_early or self.rematch or not self.mode.can_be_lengthened:
            return None
        full = self.rules.top_hub + 1
        return full if self.rules.rounds < full and all(seat.bot or seat.person for seat in self.seats) else None

    def lost_by(self, person: Person) -> LostSeat | None:
        return next((lost for lost in reversed(self.seating.lost) if lost.person in person.ids), None)

    @property
    def hand_shown_to(self) -> tuple[int, int | None]:
        """The round, and the seat whose hand a shared screen may show. The cover comes back when it changes."""
        return self.rounds_dealt, None if self.turn is None or self.seats[self.turn].stand_in else self.turn

    def bot_plays(self, seat: int) -> bool:
        return self.seats[seat].bot is not None or self.seats[seat].stand_in or self.clock.timed_out == seat

    @property
    def awaited(self) -> list[int]:
        """The seats that the table is waiting for."""
        if (turn := self.turn) is not None:
            return [turn]
        waiting = self.people if self.phase == "between-rounds" else []
        return [seat for seat in waiting if seat not in self.latest.ready and not self.seats[seat].stand_in]

    def numbered(self, key: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.key == key:
                return number
        raise Refusal("no-such-seat")

    def require_lobby(self) -> None:
        if self.phase != "lobby":
            raise Refusal("game-over" if self.phase == "over" else "already-started")

    def require_changeable(self) -> None:
        if self.mode.is_fixed:
            raise Refusal("daily-is-fixed")

    def require_unfinished(self) -> None:
        if self.phase == "over":
            raise Refusal("game-over")

    def reseated(self, *numbers: int, **changes: object) -> Seated:
        """The entry for this seating with some fields of these seats changed."""
        seats = (seat.model_copy(update=changes) if at in numbers else seat for at, seat in enumerate(self.seats))
        return self.seating.changed(seats=tuple(seats))
