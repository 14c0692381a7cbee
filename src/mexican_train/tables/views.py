"""What one device is shown of a table. Like the referee's view, it is built from a list of allowed fields."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from pydantic import BaseModel

from mexican_train import MEXICAN, Game, Laid, Move, Refusal, Tile, View, view
from mexican_train.coach import lesson
from mexican_train.engine.legality import broken_rule
from mexican_train.engine.moves import train_name
from mexican_train.engine.state import Round
from mexican_train.engine.transition import points
from mexican_train.phrases import Phrase
from mexican_train.tables import claims
from mexican_train.tables.entries import Options, Pace, Purpose, Reaction
from mexican_train.tables.play import moves_kept_by_take_back
from mexican_train.tables.table import Phase, Table
from mexican_train.tables.timers import Presence, Timing, request_deadline, turn_deadline

_text: Callable[[Tile | Laid], str] = lru_cache(maxsize=None, typed=True)(str)


class SeatView(BaseModel):
    key: str
    name: str
    bot: str | None
    connected: bool
    stand_in: bool
    pace: Pace
    total: int


class RequestView(BaseModel):
    key: str
    seat: int
    #: The latecomer's name; null when the seat's owner asks for it back.
    name: str | None
    yours: bool
    agreed: bool
    seconds_left: float | None
    may_agree: bool
    may_refuse: bool


class LeftTile(BaseModel):
    tile: str
    points: int


class ResultView(BaseModel):
    hub: int
    out: int | None
    scores: list[int]


class TrainView(BaseModel):
    name: str
    tiles: list[str]
    end: int
    marker: bool


class WhyNot(BaseModel):
    train: str
    code: str
    text: str


class HintView(BaseModel):
    seat: int
    #: How many moves had been made.
    after: int


class RoundView(BaseModel):
    hub: int
    starter: int
    hub_laps: int
    #: The doubles that could have become this round's hub.
    hub_candidates: int
    boneyard: int
    hand_sizes: list[int]
    trains: list[TrainView]
    open_doubles: list[str]
    moves: list[str]
    took_back: int | None
    hints: list[HintView]
    hand: list[str]
    #: Your tiles that came from the boneyard since your last turn began.
    drawn: list[str]
    legal: list[str]
    #: On your turn: why each tile that fits some end still cannot be played.
    why_not: dict[str, WhyNot]
    may_take_back: bool


class RulesView(BaseModel):
    set: int
    rounds: int
    hub: str
    direction: Literal["right", "left"]
    after_double: str
    knock_penalty: int
    #: The rules in a few plain sentences. Sent in the lobby only.
    words: list[str]


class TableView(BaseModel):
    type: Literal["view"] = "view"
    seq: int
    position: int
    phase: Phase
    purpose: Purpose
    #: What the guide says now, in a lesson.
    guide: str | None
    rules: RulesView
    options: Options
    seats: list[SeatView]
    you: int | None
    host: int
    awaited: list[int]
    turn_seconds_left: float | None
    knock_seconds: float
    requests: list[RequestView]
    round_number: int
    round: RoundView | None
    results: list[ResultView]
    #: Once a round has ended: everyone's leftover tiles.
    left: list[list[LeftTile]]
    winners: list[int]
    ended_early: bool
    rematch: str | None


class ChatLine(BaseModel):
    seq: int
    seat: str
    name: str
    text: str | None
    reaction: Reaction | None


class Wording(NamedTuple):
    """The edge's words, in the viewer's language."""

    refusal: Callable[[Refusal], str]
    rules: Callable[[Table], list[str]]
    phrase: Callable[[Phrase], str] = str


def public_view(table: Table, presence: Presence, timing: Timing) -> TableView:
    """What is the same for everyone. It is made once for each change, and `personal_view` adds to it."""
    game, rules, phase = table.game, table.rules, table.phase
    results = game.results if game else ()
    totals = game.totals if game else (0,) * len(table.seats)
    left = results[-1].left if results and table.rounds_scored == table.rounds_dealt else ()
    return TableView(
        seq=table.seq,
        position=table.position,
        phase=phase,
        purpose=table.purpose,
        guide=None,
        rules=RulesView(
            set=rules.set,
            rounds=rules.rounds,
            hub=rules.hub,
            direction=rules.direction,
            after_double=rules.after_double,
            knock_penalty=rules.knock_penalty,
            words=[],
        ),
        options=table.options,
        seats=[
            SeatView(
                key=seat.key,
                name=seat.name,
                bot=seat.bot,
                connected=any(each in presence.here for each in seat.devices),
                stand_in=seat.stand_in,
                pace=seat.pace,
                total=total,
            )
            for seat, total in zip(table.seats, totals, strict=True)
        ],
        you=None,
        host=table.numbered(table.host),
        awaited=table.awaited,
        turn_seconds_left=None,
        knock_seconds=timing.knock,
        requests=[],
        round_number=table.rounds_dealt,
        round=_public_round(table, game, game.round) if game and game.round else None,
        results=[ResultView(hub=each.hub, out=each.out, scores=list(each.scores)) for each in results],
        left=[
            [LeftTile(tile=str(tile), points=points(tile, rules)) for tile in sorted(hand, reverse=True)]
            for hand in left
        ],
        winners=list(game.leaders) if game and results and phase == "over" else [],
        ended_early=table.ended_early,
        rematch=table.rematch,
    )


def personal_view(
    public: TableView,
    table: Table,
    device: str | None,
    presence: Presence,
    timing: Timing,
    now: float,
    wording: Wording,
) -> TableView:
    you, game = table.seat_of(device), table.game
    own: dict[str, object] = {
        "you": you,
        "turn_seconds_left": _seconds_left(turn_deadline(table, presence, timing), now),
        "requests": [
            RequestView(
                key=request.key,
                seat=table.numbered(request.seat),
                name=request.name,
                yours=request.device == device,
                agreed=request.agreed_at is not None,
                seconds_left=_seconds_left(request_deadline(request, presence, timing), now),
                may_agree=claims.may_agree(table, request, device),
                may_refuse=claims.may_refuse(table, request, device),
            )
            for request in table.requests
        ],
    }
    if public.phase == "lobby":
        own["rules"] = public.rules.model_copy(update={"words": wording.rules(table)})
    if table.purpose == "lesson":
        own["guide"] = wording.phrase(_guide(table))
    if you is not None and public.round and game and game.round:
        own["round"] = public.round.model_copy(update=_own_round(table, game, game.round, you, wording))
    return public.model_copy(update=own)


def chat_since(table: Table, seq: int) -> list[ChatLine]:
    return [
        ChatLine(seq=at, seat=said.seat, name=said.name, text=said.text, reaction=said.reaction)
        for at, said in table.chat
        if at > seq
    ]


def _guide(table: Table) -> Phrase:
    return Phrase(lesson.STEPS[len(table.moves)].text if table.scripted else lesson.ENDING, name=table.seats[1].name)


def _seconds_left(deadline: float | None, now: float) -> float | None:
    return None if deadline is None else round(max(deadline - now, 0.0), 1)


def _own_round(table: Table, game: Game, round_: Round, you: int, wording: Wording) -> dict[str, object]:
    seen, drawn = view(game, you), _lately_drawn(round_, you)
    legal = [move for move in seen.legal if table.phase == "playing" and table.scripted in (None, move)]
    return {
        "hand": list(map(_text, seen.hand)),
        "drawn": [_text(tile) for tile in seen.hand if tile in drawn],
        "legal": list(map(str, legal)),
        "why_not": _why_not(round_, seen, wording) if legal else {},
        "may_take_back": moves_kept_by_take_back(table, you) is not None,
    }


def _public_round(table: Table, game: Game, round_: Round) -> RoundView:
    seen = view(game, None)
    return RoundView(
        hub=seen.hub,
        starter=round_.starter,
        hub_laps=round_.hub_laps,
        hub_candidates=game.rules.set + 1 - len(seen.used_hubs) if game.rules.hub == "highest-held" else 1,
        boneyard=seen.boneyard,
        hand_sizes=list(seen.hand_sizes),
        trains=[
            TrainView(
                name=train_name(train),
                tiles=list(map(_text, seen.trains[train])),
                end=seen.end(train),
                marker=train in seen.markers,
            )
            for train in _trains(seen)
        ],
        open_doubles=[train_name(train) for train in seen.open_doubles],
        moves=list(table.move_texts),
        took_back=table.took_back,
        hints=[HintView(seat=seat, after=after) for after, seat in table.hints],
        hand=[],
        drawn=[],
        legal=[],
        why_not={},
        may_take_back=False,
    )


def _trains(seen: View) -> tuple[int, ...]:
    return (*range(len(seen.hand_sizes)), MEXICAN)


def _lately_drawn(round_: Round, seat: int) -> set[Tile]:
    players, boneyard = len(round_.hands), round_.deal.boneyard
    taken = round_.hub_laps * players
    drawn = set(boneyard[seat:taken:players])
    previous, takes = None, {"draw": 1, "miss": round_.rules.knock_penalty}
    for move in round_.moves:
        if move.seat == seat != previous:
            drawn = set()
        if count := takes.get(move.action):
            if move.seat == seat:
                drawn.update(boneyard[taken : taken + count])
            taken += count
        previous = move.seat
    return drawn


def _why_not(round_: Round, seen: View, wording: Wording) -> dict[str, WhyNot]:
    seat = round_.turn.seat
    playable = {move.tile for move in seen.legal}
    # The nearest miss is the most useful reason, so the trains that are usually open come first.
    trains = sorted(_trains(seen), key=lambda train: train not in (seat, MEXICAN, *seen.markers))
    reasons = {}
    for tile in seen.hand:
        train = next((train for train in trains if seen.end(train) in tile), None)
        if tile not in playable and train is not None:
            rule = broken_rule(round_, Move(seat, "play", tile, train))
            reasons[str(tile)] = WhyNot(train=train_name(train), code=rule.code, text=wording.refusal(rule))
    return reasons
