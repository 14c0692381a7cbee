"""What one device is shown of a score pad."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from pydantic import BaseModel

from mexican_train import Rules
from mexican_train.engine.tiles import full_set
from mexican_train.engine.transition import points
from mexican_train.pads.commands import may_set
from mexican_train.pads.state import NO_HUB, Changed, Joined, Pad, Value, What, settled_rules


class PadPlayer(BaseModel):
    name: str
    start: int
    left: bool
    #: Whether this device may enter this player's scores.
    editable: bool


class PadRound(BaseModel):
    slot: int
    hub: int | None
    #: Its place in the order played, from 1; null until it has a score.
    number: int | None
    scores: list[int | Literal["absent"] | None]
    outcome: int | Literal["blocked"] | None


class PadChange(BaseModel):
    seq: int
    at: float
    what: What | Literal["joined"]
    slot: int | None = None
    player: int | None = None
    value: Value = None
    was: Value = None
    by: int | None = None
    by_keeper: bool = False


class PadView(BaseModel):
    type: Literal["pad"] = "pad"
    seq: int
    set: int
    rounds: int
    hand: int
    counts_down: bool
    double_blank: int
    #: The most that a whole deal can score, and the most that the set can. A score past either is questioned.
    heaviest_deal: int
    heaviest_set: int
    players: list[PadPlayer]
    sheet: list[PadRound]
    totals: list[int]
    over: bool
    ended: bool
    leaders: list[int]
    sharing: str | None
    keeper: bool
    may_manage: bool
    you: int | None
    #: The latest changes, newest first.
    history: list[PadChange]


def pad_view(pad: Pad, device: str | None) -> PadView:
    sheet, rules = pad.sheet, settled_rules(pad)
    weights, sharing = _weights(rules), pad.get("sharing")
    return PadView(
        seq=pad.seq,
        set=rules.set,
        rounds=rules.rounds,
        hand=rules.hand or 0,
        counts_down=rules.hub != "highest-held",
        double_blank=rules.double_blank,
        heaviest_deal=sum(weights[: rules.hand]),
        heaviest_set=sum(weights),
        players=[
            PadPlayer(
                name=name,
                start=sheet.starts[player],
                left=bool(pad.get("left", player=player)),
                editable=may_set(pad, device, "score", player),
            )
            for player, name in enumerate(sheet.players)
        ],
        sheet=[
            PadRound(
                slot=slot,
                hub=slot if slot < NO_HUB else None,
                number=pad.order.index(slot) + 1 if slot in pad.order else None,
                scores=list(pad.row(slot).scores),
                outcome=pad.row(slot).outcome,
            )
            for slot in pad.slots
        ],
        totals=sheet.totals,
        over=pad.over,
        ended=bool(pad.get("ended")),
        leaders=sheet.leaders(most_outs=rules.tie_break == "most-outs"),
        sharing=sharing if isinstance(sharing, str) else None,
        keeper=device == pad.keeper,
        may_manage=may_set(pad, device, "name", None),
        you=pad.claims.get(device or ""),
        history=[_change(*each) for each in reversed(pad.history)],
    )


@lru_cache(maxsize=64)
def _weights(rules: Rules) -> list[int]:
    return sorted((points(tile, rules) for tile in full_set(rules.set)), reverse=True)


def _change(seq: int, at: float, entry: Changed | Joined) -> PadChange:
    if isinstance(entry, Joined):
        return PadChange(seq=seq, at=at, what="joined", value=entry.name, by=entry.by, by_keeper=entry.by_keeper)
    return PadChange(seq=seq, at=at, **entry.model_dump(exclude={"kind"}))
