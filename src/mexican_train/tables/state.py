"""A table at one moment: what its log adds up to."""

from __future__ import annotations

from collections.abc import Container
from itertools import chain
from typing import Literal, NamedTuple

from mexican_train import Deal, Game, Move, Rules
from mexican_train.coach.lesson import DEAL, STEPS
from mexican_train.logs.summaries import Phase
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Handover, Loss, Options, Purpose, Request, Said, Seat, Seated

BotWait = Literal["starting", "busy"]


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


class Table(NamedTuple):
    id: str
    code: str = ""
    purpose: Purpose = "game"
    self_paced: bool = False
    book: str | None = None
    opened_at: float = 0.0
    #: The `seq` of the last entry.
    seq: int = 0
    #: The `seq` of the last entry that changed the game. Chat and seating never make a move stale.
    position: int = 0
    #: The `seq` of the last entry that did more than make a move. Since then, much that is derived has stayed the same.
    only_moves_since: int = 0
    #: When the wait for the next move began.
    clock: float = 0.0
    #: When the latest round was scored, or the game was ended.
    scored_at: float = 0.0
    #: Of the wait that began at `clock`: whether its person has been reminded, and the end of any grace.
    reminded: bool = False
    extended_to: float = 0.0
    #: The seat whose one turn a bot is playing, and how many turns have run out since any person moved.
    timed_out: int | None = None
    turns_missed: int = 0
    #: Its people cannot be expected to be near, even if the host has since shortened the turns.
    has_been_slow: bool = False
    rules: Rules = Rules()
    options: Options = Options()
    seats: tuple[Seat, ...] = ()
    host: str = ""
    requests: tuple[Request, ...] = ()
    losses: tuple[Loss, ...] = ()
    handovers: tuple[Handover, ...] = ()
    game: Game | None = None
    #: The latest round as the log has it, whether or not the referee has replayed it.
    rounds_dealt: int = 0
    rounds_scored: int = 0
    #: One for each round dealt.
    lineups: tuple[Lineup, ...] = ()
    deal: Deal = Deal((), ())
    seal: str | None = None
    moves: tuple[Move, ...] = ()
    move_texts: tuple[str, ...] = ()
    #: The places in `moves` of those that a stand-in made.
    stood_in: tuple[int, ...] = ()
    #: And of those that a slow table made for a person who had no choice.
    forced: tuple[int, ...] = ()
    #: The seat whose take-back is the latest thing that happened in the round.
    took_back: int | None = None
    #: Each hint of this round: how many moves had been made, and the seat.
    hints: tuple[tuple[int, int], ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    ready: frozenset[int] = frozenset()
    ended_early: bool = False
    rematch: str | None = None
    #: The latest lines.
    chat: tuple[Line, ...] = ()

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
        return STEPS[len(self.moves)].move if self.is_guided and self.turn is not None else None

    @property
    def is_guided(self) -> bool:
        """A lesson on an earlier script's deal is played freely."""
        return self.purpose == "lesson" and self.deal == DEAL

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def devices(self) -> frozenset[str]:
        return frozenset(device for seat in self.seats for device in seat.devices)

    @property
    def known_devices(self) -> frozenset[str]:
        """Those that have a seat, and those that have lost one."""
        return self.devices.union(loss.device for loss in self.losses)

    def loss_of(self, device: str | None) -> Loss | None:
        return next((loss for loss in reversed(self.losses) if loss.device == device), None)

    def bot_plays(self, seat: int) -> bool:
        return self.seats[seat].bot is not None or self.seats[seat].stand_in or self.timed_out == seat

    def waiting_from(self, at: float) -> Table:
        return self._replace(clock=at, reminded=False, extended_to=0.0)

    @property
    def awaited(self) -> list[int]:
        """The seats that the table is waiting for."""
        if (turn := self.turn) is not None:
            return [turn]
        waiting = self.people if self.phase == "between-rounds" else []
        return [seat for seat in waiting if seat not in self.ready and not self.seats[seat].stand_in]

    def seats_of(self, device: str | None) -> list[int]:
        """More than one when people pass the device between them."""
        return [number for number, seat in enumerate(self.seats) if device in seat.devices]

    def seat_of(self, device: str | None) -> int | None:
        """Of several, the one to move, or else the one that moved last."""
        seats = self.seats_of(device)
        if len(seats) < 2:
            return seats[0] if seats else None
        latest_first = chain([self.turn], (move.seat for move in reversed(self.moves)), seats)
        return next(seat for seat in latest_first if seat in seats)

    def is_shared(self, device: str | None) -> bool:
        return len(self.seats_of(device)) > 1

    def is_hosted_by(self, device: str | None) -> bool:
        return device in self.seats[self.numbered(self.host)].devices

    def own_seat(self, device: str | None) -> int:
        seat = self.seat_of(device)
        if seat is None:
            raise Refusal("not-seated")
        return seat

    def numbered(self, key: str) -> int:
        for number, seat in enumerate(self.seats):
            if seat.key == key:
                return number
        raise Refusal("no-such-seat")

    def require_host(self, device: str | None) -> None:
        self.own_seat(device)
        if not self.is_hosted_by(device):
            raise Refusal("host-only")

    def require_lobby(self) -> None:
        if self.phase != "lobby":
            raise Refusal("game-over" if self.phase == "over" else "already-started")

    def require_not_daily(self) -> None:
        if self.purpose == "daily":
            raise Refusal("daily-is-fixed")

    def require_unfinished(self) -> None:
        if self.phase == "over":
            raise Refusal("game-over")

    def seating(self, **changes: object) -> Seated:
        """The entry for this seating with some of its fields changed."""
        now = Seated(
            seats=self.seats, host=self.host, requests=self.requests, losses=self.losses, handovers=self.handovers
        )
        return now.model_copy(update=changes)

    def seats_with(self, number: int, **changes: object) -> tuple[Seat, ...]:
        return self.each_seat_with((number,), **changes)

    def each_seat_with(self, numbers: Container[int], **changes: object) -> tuple[Seat, ...]:
        return tuple(
            seat.model_copy(update=changes) if number in numbers else seat for number, seat in enumerate(self.seats)
        )
