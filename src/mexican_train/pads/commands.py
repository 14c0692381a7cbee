"""What a person can ask of a score pad, and who may."""

from __future__ import annotations

from typing import Literal

from mexican_train.logs.models import SentCommand
from mexican_train.logs.text import clean_name
from mexican_train.pads.state import Changed, Claimed, Joined, Pad, PadEntry, Value, What
from mexican_train.refusals import Refusal
from mexican_train.scores.sheets import MAX_PLAYERS, MAX_SCORE

_MOST_CLAIMS = 100


class SetCell(SentCommand):
    type: Literal["set"]
    what: What
    slot: int | None
    player: int | None
    value: Value
    #: What the sender saw there. If somebody has changed it since, the sender is asked again.
    was: Value


class AddPlayer(SentCommand):
    type: Literal["add-player"]
    name: str
    start: int


class Claim(SentCommand):
    type: Literal["claim"]
    player: int


PadCommand = SetCell | AddPlayer | Claim


def may_set(pad: Pad, device: str | None, what: What, player: int | None) -> bool:
    sharing = pad.get("sharing")
    if device == pad.keeper or (sharing == "all" and what != "sharing" and device is not None):
        return True
    return (
        sharing == "own"
        and device in pad.claims
        and (what == "outcome" or (what, player) == ("score", pad.claims[device]))
    )


def decide(pad: Pad, device: str, command: PadCommand) -> list[PadEntry]:
    if isinstance(command, Claim):
        if not 0 <= command.player < pad.players or len({*pad.claims, device}) > _MOST_CLAIMS:
            raise Refusal("no-such-seat")
        return [] if pad.claims.get(device) == command.player else [Claimed(device=device, player=command.player)]
    by, by_keeper = pad.claims.get(device), device == pad.keeper
    if isinstance(command, AddPlayer):
        if not may_set(pad, device, "name", None):
            raise Refusal("keeper-only")
        if pad.players == MAX_PLAYERS:
            raise Refusal("table-full", most=MAX_PLAYERS)
        return [Joined(name=_free_name(pad, command.name), start=_points(command.start), by=by, by_keeper=by_keeper)]
    what, slot, player = command.what, command.slot, command.player
    if not may_set(pad, device, what, player):
        raise Refusal("keeper-only")
    value, was = _checked(pad, command), pad.get(what, slot, player)
    if value == was:
        return []
    if command.was != was:
        raise Refusal("changed-meanwhile")
    return [Changed(what=what, slot=slot, player=player, value=value, was=was, by=by, by_keeper=by_keeper)]


def _checked(pad: Pad, command: SetCell) -> Value:
    what, value, players = command.what, command.value, range(pad.players)
    slots = pad.slots if what in ("score", "outcome") else [None]
    if command.slot in slots and command.player in (players if what in ("score", "start", "name", "left") else [None]):
        match what, value:
            case ("left" | "ended", True | None) | ("sharing", "own" | "all" | None):
                return value
            case ("score" | "outcome", None) | ("outcome", "blocked"):
                return value
            case _, bool():
                pass
            case "score" | "start", int(points):
                return _points(points)
            case "outcome", int(player) if player in players:
                return player
            case "name", str(name):
                return _free_name(pad, name, command.player)
    raise Refusal("unreadable")


def _points(points: int) -> int:
    if abs(points) > MAX_SCORE:
        raise Refusal("score-too-big", most=MAX_SCORE)
    return points


def _free_name(pad: Pad, text: str, own: int | None = None) -> str:
    name = clean_name(text)
    if any(name.casefold() == other.casefold() for player, other in enumerate(pad.names) if player != own):
        raise Refusal("name-taken", name=name)
    return name
