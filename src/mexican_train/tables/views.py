"""What one device is shown of a table. Like the referee's view, it is built from a list of allowed fields."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from pydantic_core import to_json

from mexican_train import MEXICAN, Event, Game, Laid, Move, Result, Rules, Tile, View, view
from mexican_train.coach import lesson
from mexican_train.engine.dealing import hub_candidates
from mexican_train.engine.events import draws_for_hub
from mexican_train.engine.legality import broken_rule, legal_in
from mexican_train.engine.moves import train_name
from mexican_train.engine.state import Round
from mexican_train.engine.transition import points
from mexican_train.phrases import Phrase
from mexican_train.refusals import Refusal
from mexican_train.tables import slow
from mexican_train.tables.commands import claims
from mexican_train.tables.commands.play import moves_kept_by_take_back
from mexican_train.tables.commands.seating import seat_colours
from mexican_train.tables.entries import LossCause, Seat
from mexican_train.tables.state import Lineup, Table
from mexican_train.tables.timers import Presence, Timing, host_deadline, request_deadline, turn_deadline
from mexican_train.tables.view_models import (
    ChatLine,
    EventView,
    HandoverView,
    HintView,
    LeftTile,
    OwnRound,
    OwnTable,
    RemovedView,
    ReplayStep,
    RequestView,
    ResultView,
    RoundEnd,
    RulesView,
    SeatView,
    SharedRound,
    SharedTable,
    TrainView,
    WhyNot,
)

_NUMBERS = range(32)
_text: Callable[[Tile | Laid], str] = {
    (one, other): f"{one}-{other}" for one in _NUMBERS for other in _NUMBERS
}.__getitem__
_event = cast("Callable[[Event], EventView]", lru_cache(maxsize=1 << 14)(Event.to_json))


class Wording(NamedTuple):
    """The edge's words, in the viewer's language."""

    refusal: Callable[[Refusal], str]
    rules: Callable[[Table], list[str]]
    phrase: Callable[[Phrase], str] = str


class Viewer(NamedTuple):
    device: str | None
    #: On a shared device, no hand is shown until its person asks for it.
    covered: bool = False


class Shared(NamedTuple):
    """The JSON that is the same for everyone. It is made once for each change."""

    table: bytes
    round: bytes | None


def shared_parts(table: Table, presence: Presence, timing: Timing) -> Shared:
    game = table.game
    round_ = to_json(_shared_round(table, game)) if game and game.round else None
    return Shared(to_json(_shared_table(table, presence, timing)), round_)


def view_text(
    shared: Shared, table: Table, viewer: Viewer, presence: Presence, timing: Timing, wording: Wording
) -> str:
    """The JSON of this device's `TableView`."""
    you = table.seat_of(viewer.device)
    own = to_json(_own_table(table, viewer, you, presence, timing, wording))
    round_ = _joined(shared.round, to_json(_own_round(table, viewer, you, wording))) if shared.round else b"null"
    return _joined(shared.table, b'%b,"round":%b}' % (own[:-1], round_)).decode()


def _joined(one: bytes, other: bytes) -> bytes:
    """Two JSON objects as one."""
    return b"%b,%b" % (one[:-1], other[1:])


def _shared_table(table: Table, presence: Presence, timing: Timing) -> SharedTable:
    game, rules, phase = table.game, table.rules, table.phase
    results = game.results if game else ()
    totals = game.totals if game else (0,) * len(table.seats)
    left = results[-1].left if results and table.rounds_scored == table.rounds_dealt else ()
    return SharedTable(
        type="view",
        seq=table.seq,
        position=table.position,
        phase=phase,
        purpose=table.purpose,
        rules=RulesView(
            set=rules.set,
            rounds=rules.rounds,
            hub=rules.hub,
            first_hub=rules.top_hub,
            hub_draw=rules.hub_draw,
            direction=rules.direction,
            after_double=rules.after_double,
            knock_penalty=rules.knock_penalty,
        ),
        options=table.options,
        seats=[
            SeatView(
                key=seat.key,
                name=seat.name,
                bot=seat.bot,
                connected=not presence.here.keys().isdisjoint(seat.devices),
                away_since=_away_since(seat, presence),
                stand_in=seat.stand_in,
                pace=seat.pace,
                total=total,
                colour=colour,
            )
            for seat, total, colour in zip(table.seats, totals, seat_colours(table.seats), strict=True)
        ],
        host=table.numbered(table.host),
        awaited=table.awaited,
        knock_seconds=timing.knock,
        bot_waits=presence.bot_waits if table.turn is not None and table.seats[table.turn].bot else None,
        self_paced=table.self_paced and table.scripted is not None,
        round_number=table.rounds_dealt,
        round_is_void=table.round_is_void,
        results=list(map(_result, results, table.lineups)),
        left=_left(left, rules),
        winners=list(game.leaders) if game and results and phase == "over" else [],
        ended_early=table.ended_early,
        rematch=table.rematch,
        handovers=[
            HandoverView(seat=number, at=int(each.at), back=each.back)
            for each in table.handovers
            for number, seat in enumerate(table.seats)
            if seat.key == each.seat
        ],
        removed=[
            RemovedView(key=key, name=name)
            for key, name in {loss.seat: loss.name for loss in table.losses if loss.cause == "removed"}.items()
        ],
    )


def _away_since(seat: Seat, presence: Presence) -> int | None:
    if any(device in presence.here for device in seat.devices):
        return None
    return int(max((presence.left.get(device, 0) for device in seat.devices), default=0)) or None


def _left(hands: Sequence[Sequence[Tile]], rules: Rules) -> list[list[LeftTile]]:
    return [
        [LeftTile(tile=str(tile), points=points(tile, rules)) for tile in sorted(hand, reverse=True)] for hand in hands
    ]


def round_end(table: Table, number: int) -> RoundEnd:
    if table.game is None or not 1 <= number <= table.rounds_scored:
        raise Refusal("no-such-round")
    past = table.game.history[number - 1]
    return RoundEnd(
        number=number,
        left=_left(past.result.left, table.rules),
        salt=past.deal.salt,
        hands=[list(map(_text, hand)) for hand in past.deal.hands],
        boneyard=list(map(_text, past.deal.boneyard)),
    )


def replay_for(table: Table, seat: int) -> list[ReplayStep]:
    """What a spectator saw since this seat's last turn, before each move."""
    return [
        ReplayStep(turn=then.turn, round=_shared_round(then, then.game))
        for then in slow.since_last_turn(table, seat)
        if then.game and then.turn is not None
    ]


def _lost(table: Table, device: str | None) -> LossCause | None:
    loss = table.loss_of(device)
    return None if loss is None or (loss.cause == "moved" and not claims.loss_to_undo(table, device)) else loss.cause


def _result(result: Result, lineup: Lineup) -> ResultView:
    return ResultView(
        hub=result.hub,
        out=result.out,
        emptied=[seat for seat, hand in enumerate(result.left) if not hand],
        scores=list(result.scores),
        players=[seat.name for seat in lineup.seats],
        stood_in_for=sorted(lineup.stood_in_for),
    )


def _own_table(
    table: Table, viewer: Viewer, you: int | None, presence: Presence, timing: Timing, wording: Wording
) -> OwnTable:
    device = viewer.device
    return OwnTable(
        you=you,
        yours=table.seats_of(device),
        covered=viewer.covered,
        turn_seconds_left=_seconds_left(turn_deadline(table, presence, timing)),
        host_seconds_left=_seconds_left(host_deadline(table, presence, timing)),
        lost=_lost(table, device),
        requests=[
            RequestView(
                key=request.key,
                seat=table.numbered(request.seat),
                name=request.name,
                word=request.word,
                yours=request.device == device,
                agreed=request.agreed_at is not None,
                seconds_left=_seconds_left(request_deadline(table, request, presence, timing)),
                may_agree=claims.may_agree(table, request, device),
                may_refuse=claims.may_refuse(table, request, device),
            )
            for request in table.requests
        ],
        rule_words=wording.rules(table) if table.game is None else [],
        guide=wording.phrase(_guide(table)) if table.is_guided else None,
    )


def chat_since(table: Table, seq: int) -> list[ChatLine]:
    if not table.chat or table.chat[-1].seq <= seq:
        return []
    return [
        ChatLine(seq=number, at=int(at), seat=said.seat, name=said.name, text=said.text, reaction=said.reaction)
        for number, at, said in table.chat
        if number > seq
    ]


def _guide(table: Table) -> Phrase:
    return Phrase(lesson.STEPS[len(table.moves)].text if table.scripted else lesson.ENDING, name=table.seats[1].name)


def _seconds_left(deadline: float | None) -> float | None:
    return None if deadline is None else round(max(deadline - time.time(), 0.0), 1)


def _own_round(table: Table, viewer: Viewer, you: int | None, wording: Wording) -> OwnRound:
    game = table.game
    may_take_back = any(moves_kept_by_take_back(table, seat) is not None for seat in table.seats_of(viewer.device))
    if you is None or viewer.covered or game is None or game.round is None:
        return OwnRound(hand=[], drawn=[], legal=[], why_not={}, may_take_back=may_take_back)
    round_, seen = game.round, view(game, you)
    hand, drawn = seen.hand, _lately_drawn(seen)
    legal = [move for move in legal_in(round_) if table.scripted in (None, move)] if table.turn == you else []
    return OwnRound(
        hand=list(map(_text, hand)),
        drawn=[_text(tile) for tile in hand if tile in drawn] if drawn else [],
        legal=list(map(str, legal)),
        why_not=_why_not(round_, seen, wording) if legal else {},
        may_take_back=may_take_back,
    )


def _shared_round(table: Table, game: Game) -> SharedRound:
    seen = view(game, None)
    return SharedRound(
        seal=table.seal,
        hub=seen.hub,
        starter=next(event.seat or 0 for event in seen.events if event.kind == "hub-laid"),
        hub_laps=draws_for_hub(seen.events),
        hub_candidates=len(hub_candidates(game.rules, seen.used_hubs)),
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
        events=list(map(_event, seen.events)),
        stood_in=list(table.stood_in),
        forced=list(table.forced),
        runs=[seat for seat in range(len(game.players)) if game.round and game.round.in_run(seat)],
        took_back=None if table.self_paced else table.took_back,
        hints=[HintView(seat=seat, after=after) for after, seat in table.hints],
    )


def _trains(seen: View) -> tuple[int, ...]:
    return (*range(len(seen.hand_sizes)), MEXICAN)


def _lately_drawn(seen: View) -> Sequence[Tile | None]:
    """What the seat drew in its latest turn, or before its first for want of a hub."""
    moves, began = seen.moves, len(seen.moves)
    while began and moves[began - 1].seat != seen.seat:
        began -= 1
    while began > 1 and moves[began - 2].seat == seen.seat:
        began -= 1
    return [event.tile for event in seen.events if event.after >= began and event.kind == "drew" and event.tile]


def _why_not(round_: Round, seen: View, wording: Wording) -> dict[str, WhyNot]:
    seat = round_.turn.seat
    playable = {move.tile for move in seen.legal}
    # The nearest miss is the most useful reason, so the trains that are usually open come first.
    trains = sorted(_trains(seen), key=lambda train: train not in (seat, MEXICAN, *seen.markers))
    reasons: dict[str, WhyNot] = {}
    for train in trains:
        end = seen.end(train)
        for tile in seen.hand:
            if end in tile and tile not in playable and _text(tile) not in reasons:
                rule = broken_rule(round_, Move(seat, "play", tile, train))
                reasons[_text(tile)] = WhyNot(train=train_name(train), code=rule.code, text=wording.refusal(rule))
    return reasons
