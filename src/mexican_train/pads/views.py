"""What one person is shown of a score pad."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal

from mexican_train import Rules
from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS, rules_for
from mexican_train.engine.tiles import full_set
from mexican_train.engine.transition import points
from mexican_train.logs.models import Sent, command_keys
from mexican_train.pads.entries import Changed, Joined, Value, What
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import Pad, hub_of, settled_rules
from mexican_train.sheets.sheets import ABSENT


class PadPlayer(Sent):
    name: str
    start: int
    left: bool
    #: They were added by mistake, and are on no sheet.
    removed: bool
    #: Whether this person may enter this player's scores.
    editable: bool
    #: For a latecomer, the id of the command that added them.
    added_by: str | None


class PadRound(Sent):
    slot: int
    hub: int | None
    #: Its place in the order played, from 1; null until it has a score.
    number: int | None
    scores: list[int | Literal["absent"] | None]
    outcome: int | Literal["blocked"] | None
    #: The players for whom a blank means absent, as they had not come yet; and those who were entered as absent.
    missed: list[int]
    sat_out: list[int]


class PadPass(Sent):
    slot: int
    way: str


class PadClaim(Sent):
    guest: int
    player: int
    denied: bool


class PadChange(Sent):
    seq: int
    at: float
    what: What | Literal["joined"]
    slot: int | None = None
    player: int | None = None
    value: Value = None
    was: Value = None
    by: int | None = None
    by_keeper: bool = False


class PadView(Sent):
    type: Literal["pad"] = "pad"
    seq: int
    set: int
    top_hub: int
    rounds: int
    #: Those through the hubs after the first.
    passes: list[PadPass]
    started: float
    day: str | None
    hand: int
    #: The size of the deal for two players, three and so on.
    hands: list[int]
    counts_down: bool
    double_blank: int
    blank_half: int
    doubles_twice: bool
    out_bonus: int
    #: Whether more than one can go out in a round.
    several_out: bool
    tie_break: str
    #: The one round has a whole game's totals.
    totals_only: bool
    #: The most that a whole deal can score, and the most that the set can. A score past either is questioned.
    heaviest_deal: int
    heaviest_set: int
    players: list[PadPlayer]
    sheet: list[PadRound]
    #: The slots that have a place in the order played, blanked ones too.
    placed: list[int]
    totals: list[int]
    over: bool
    ended: bool
    #: Each player's, from 1; null for somebody who did not play the latest round.
    places: list[int | None]
    leaders: list[int]
    sharing: str | None
    keeper: bool
    may_manage: bool
    may_take_over: bool
    #: Only the record book's keepers can write, since its link has been replaced.
    closed: bool
    you: int | None
    #: Who says that they are which player. Only the scorekeeper is told of others.
    claims: list[PadClaim]
    #: The latest changes, newest first.
    history: list[PadChange]


def pad_view(pad: Pad, writer: Writer) -> PadView:
    rules, order, everyone = settled_rules(pad), pad.order, range(pad.players)
    weights, sharing = _weights(rules), pad.get("sharing")
    places = dict(zip(pad.columns, pad.sheet.places(), strict=True))
    # Where two phones added one latecomer, each is told of its own command.
    own = tuple(command_keys(writer.person, ""))
    added = {pad.added[key]: key for key in sorted(pad.added, key=lambda key: key.startswith(own))}
    is_closed = pad.link_number < writer.link_number
    return PadView(
        seq=pad.seq,
        set=rules.set,
        top_hub=rules.top_hub,
        rounds=pad.rounds,
        passes=[PadPass(slot=slot, way=way) for slot, way in sorted(pad.passes.items())],
        started=pad.started,
        day=pad.day.isoformat() if pad.day else None,
        hand=rules.hand or 0,
        hands=_hands(pad.rules),
        counts_down=pad.counts_down,
        double_blank=rules.double_blank,
        blank_half=rules.blank_half,
        doubles_twice=rules.doubles_twice,
        out_bonus=rules.out_bonus,
        several_out=rules.in_effect().out_in_run == "after-all",
        tie_break=rules.tie_break,
        totals_only=pad.totals_only,
        heaviest_deal=sum(weights[: rules.hand]),
        heaviest_set=sum(weights),
        players=[
            PadPlayer(
                name=pad.name(player),
                start=pad.start(player),
                left=bool(pad.get("left", player=player)),
                removed=player not in places,
                editable=writer.may_set(pad, "score", player),
                added_by=added[player].partition(":")[2] if player in added else None,
            )
            for player in everyone
        ],
        sheet=[_round(pad, slot, order) for slot in pad.slots],
        placed=list(pad.placed),
        totals=[
            pad.start(player) + sum(score for slot in order if isinstance(score := pad.score(slot, player), int))
            for player in everyone
        ],
        over=pad.over,
        ended=bool(pad.get("ended")),
        places=[places.get(player) for player in everyone],
        leaders=[player for player, place in places.items() if place == 1],
        sharing=sharing if isinstance(sharing, str) else None,
        keeper=writer.keeps(pad),
        may_manage=writer.may_set(pad, "name", None),
        may_take_over=writer.keeps_the_book and (pad.keeper not in writer.person.ids or is_closed),
        closed=is_closed,
        you=writer.player_on(pad),
        claims=[
            PadClaim(guest=pad.guests[person], player=player, denied=pad.is_denied(person))
            for person, player in pad.claims.items()
            if writer.keeps(pad) or person == writer.claimant_on(pad)
        ],
        history=[_change(*change) for change in reversed(pad.history)],
    )


def _round(pad: Pad, slot: int, order: list[int]) -> PadRound:
    outcome, everyone = pad.get("outcome", slot), range(pad.players)
    return PadRound(
        slot=slot,
        hub=hub_of(slot),
        number=order.index(slot) + 1 if slot in order else None,
        scores=[pad.score(slot, player) for player in everyone],
        outcome=outcome if isinstance(outcome, int) else "blocked" if outcome else None,
        missed=[player for player in everyone if (slot, player) in pad.missed],
        sat_out=[player for player in everyone if pad.get("score", slot, player) == ABSENT],
    )


@lru_cache(maxsize=64)
def _weights(rules: Rules) -> list[int]:
    return sorted((points(tile, rules) for tile in full_set(rules.set)), reverse=True)


@lru_cache(maxsize=64)
def _hands(rules: Rules) -> list[int]:
    return [rules_for(rules, players).hand or 0 for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)]


def _change(seq: int, at: float, entry: Changed | Joined) -> PadChange:
    if isinstance(entry, Joined):
        return PadChange(seq=seq, at=at, what="joined", value=entry.name, by=entry.by, by_keeper=entry.by_keeper)
    return PadChange(seq=seq, at=at, **entry.model_dump(exclude={"kind"}))
