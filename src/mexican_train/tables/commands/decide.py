"""Turn a command into log entries, or refuse it."""

from __future__ import annotations

from collections.abc import Container

from mexican_train.logs.text import clean_chat_line
from mexican_train.refusals import Refusal
from mexican_train.tables.commands import models, play, requests, seating
from mexican_train.tables.entries import Entry, Said
from mexican_train.tables.rights import Rights
from mexican_train.tables.state import Table

# These mean something only in the position that their sender saw.
_POSITIONAL = (models.MakeMove, models.TakeBack, models.Step, models.Ready)
_CHANGE_THE_TERMS = (models.Ask, models.StandIn, models.End, models.Rematch, models.SetTimer)


def decide(table: Table, rights: Rights, command: models.Command, now: float, here: Container[str]) -> list[Entry]:
    """`here` has the keys of the seats at which somebody is connected."""
    if isinstance(command, _CHANGE_THE_TERMS):
        table.require_changeable()
    match command:
        case models.Join():
            return seating.join(table, rights, command.name, command.colour)
        case models.Ask():
            return requests.ask(table, rights, command.seat, command.name)
        case models.Answer():
            return requests.answer(table, rights, command.request, command.agree, now)
        case models.Reclaim():
            return requests.dispute(table, rights)
    seat = table.seats[rights.own_seat()]
    # Bots reply while a take-back is on its way, and it still means the same play.
    earliest = table.only_bots_since if isinstance(command, models.TakeBack) else table.position
    if isinstance(command, _POSITIONAL) and not earliest <= command.position <= table.position:
        raise Refusal("too-late-to-take-back" if isinstance(command, models.TakeBack) else "stale")
    match command:
        case models.MakeMove():
            return play.make_move(table, rights, command.move)
        case models.TakeBack():
            return play.take_back(table, rights)
        case models.Step():
            return play.step_back(table) if command.to == "back" else play.step_on(table)
        case models.Ready():
            return play.ready(table, rights)
        case models.Start():
            return play.start(table, rights)
        case models.End():
            return play.end(table, rights)
        case models.Rematch():
            return play.rematch(table, rights, here)
        case models.PlayOn():
            return play.play_on(table, rights)
        case models.SetTimer():
            return play.set_timer(table, rights, command.seconds)
        case models.Rename():
            return seating.rename(table, rights, command.seat, command.name)
        case models.SetColour():
            return seating.set_colour(table, rights, command.seat, command.colour)
        case models.SetPace():
            return seating.set_pace(table, rights, command.pace)
        case models.AddBot():
            return seating.add_bot(table, rights, command.bot)
        case models.Remove():
            return seating.remove(table, rights, command.seat, here)
        case models.Readmit():
            return seating.readmit(table, rights, command.seat)
        case models.Order():
            return seating.order(table, rights, command.seats)
        case models.MakeHost():
            return seating.make_host(table, rights, command.seat)
        case models.StandIn():
            return seating.stand_in(table, rights, command.seat, command.on)
        case models.Say():
            return [Said(seat=seat.key, name=seat.name, person=rights.person.id, text=clean_chat_line(command.text))]
        case models.React():
            return [Said(seat=seat.key, name=seat.name, person=rights.person.id, reaction=command.reaction)]
