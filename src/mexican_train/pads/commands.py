"""What a person can ask of a score pad."""

from __future__ import annotations

from collections.abc import Container
from datetime import date
from typing import Literal

from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.models import SentCommand, command_keys
from mexican_train.logs.text import clean_name
from mexican_train.pads.entries import Changed, Claimed, Joined, PadEntry, TakenOver, Value, What
from mexican_train.pads.opening import day_given
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import PASS, Pad
from mexican_train.refusals import Refusal
from mexican_train.sheets.sheets import ABSENT, MAX_PLAYERS, MAX_ROUNDS, MAX_SCORE

_MOST_CLAIMS = 100
_OF_A_PLAYER = ("score", "start", "name", "left", "removed", "denied")


class SetCell(SentCommand):
    type: Literal["set"]
    what: What
    slot: int | None
    player: int | None
    value: Value
    #: What the sender saw there. If somebody has changed it since, the sender is asked again.
    was: Value
    #: The id of the `add-player` for the player that is meant, from a sender who cannot know their number yet.
    added_by: str | None = None


class AddPlayer(SentCommand):
    type: Literal["add-player"]
    name: str
    start: int


class Claim(SentCommand):
    type: Literal["claim"]
    player: int


class TakeOver(SentCommand):
    type: Literal["take-over"]


PadCommand = SetCell | AddPlayer | Claim | TakeOver


def decide(pad: Pad, writer: Writer, command: PadCommand, today: date = date.max) -> list[PadEntry]:
    person = writer.person
    if writer.is_shut_out(pad):
        raise Refusal("pad-closed")
    by, by_keeper = writer.player_on(pad), writer.keeps(pad)
    match command:
        case TakeOver():
            if not writer.keeps_the_book:
                raise Refusal("book-keeper-only")
            return [TakenOver(person=person.id, link_number=writer.link_number)]
        case Claim():
            if command.player not in pad.columns or len({*pad.claims, person.id}) > _MOST_CLAIMS:
                raise Refusal("no-such-seat")
            return (
                []
                if pad.claims.get(person.id) == command.player
                else [Claimed(person=person.id, player=command.player)]
            )
        case AddPlayer():
            if not writer.may_set(pad, "name", None):
                raise Refusal("keeper-only")
            key, namesake = command.keys_for(person)[0], _called(pad, clean_name(command.name))
            if namesake is not None and namesake in pad.added.values():
                return [Joined(name=pad.name(namesake), start=pad.start(namesake), key=key, same_as=namesake)]
            if pad.players == MAX_PLAYERS:
                raise Refusal("table-full", most=MAX_PLAYERS)
            name, start = _free_name(pad, command.name), _points(command.start)
            return [Joined(name=name, start=start, by=by, by_keeper=by_keeper, key=key)]
    command = _with_number(pad, writer, command)
    what, slot, player = command.what, command.slot, command.player
    if not writer.may_set(pad, what, player):
        raise Refusal("keeper-only")
    value, was = _checked(pad, command, today), pad.get(what, slot, player)
    if value == was:
        return []
    if command.was != was and not (what == "score" and {command.was, was} == {None, ABSENT}):
        raise Refusal("changed-meanwhile")
    return [Changed(what=what, slot=slot, player=player, value=value, was=was, by=by, by_keeper=by_keeper)]


def _with_number(pad: Pad, writer: Writer, command: SetCell) -> SetCell:
    if command.added_by is None:
        return command
    player = next((pad.added[key] for key in command_keys(writer.person, command.added_by) if key in pad.added), None)
    if player is None:
        raise Refusal("not-added")
    return command.model_copy(update={"value" if command.what == "outcome" else "player": player})


def _slots_of(pad: Pad, what: What) -> Container[int | None]:
    if what == "pass":
        return range(PASS, PASS * MAX_ROUNDS, PASS)
    if what == "denied":
        return pad.guests.values()
    return pad.slots if what in ("score", "outcome", "place") else [None]


def _checked(pad: Pad, command: SetCell, today: date) -> Value:
    what, value, players = command.what, command.value, range(pad.players)
    if command.slot in _slots_of(pad, what) and command.player in (players if what in _OF_A_PLAYER else [None]):
        match what, value:
            case ("left" | "ended" | "denied", True | None) | ("sharing", "own" | "all" | None):
                return value
            case ("score", None | "absent") | ("outcome", None | "blocked") | ("day", None):
                return value
            case "pass", None:
                if pad.has_written_in(command.slot or 0):
                    raise Refusal("changed-meanwhile")
                return value
            case "pass", "up" | "down" if command.slot in pad.passes or len(pad.slots) + pad.rules.top_hub < MAX_ROUNDS:
                return value
            case "day", str(day):
                return day_given(day, today).isoformat()
            case "removed", True:
                if len(set(pad.columns) - {command.player}) < MIN_PLAYERS:
                    raise Refusal("too-few-players", least=MIN_PLAYERS)
                return value
            case "removed", None:
                _free_name(pad, pad.name(command.player or 0), command.player)
                return value
            case _, bool():
                pass
            case "score" | "start", int(points):
                return _points(points)
            case "outcome", int(player) if player in players:
                return player
            case "place", int(place) if place > 0:
                if command.slot not in pad.order or place > len(pad.order):
                    raise Refusal("changed-meanwhile")
                return place
            case "name", str(name):
                return _free_name(pad, name, command.player)
    raise Refusal("unreadable")


def _points(points: int) -> int:
    if abs(points) > MAX_SCORE:
        raise Refusal("score-too-big", most=MAX_SCORE)
    return points


def _called(pad: Pad, name: str) -> int | None:
    return next((player for player in pad.columns if pad.name(player).casefold() == name.casefold()), None)


def _free_name(pad: Pad, text: str, own: int | None = None) -> str:
    name = clean_name(text)
    if _called(pad, name) not in (None, own):
        raise Refusal("name-taken", name=name)
    return name
