"""Turn a command into log entries, or refuse it."""

from __future__ import annotations

from collections.abc import Container

from mexican_train.logs.text import clean_chat_line
from mexican_train.refusals import Refusal
from mexican_train.tables.commands import claims, losses, models, play, seating
from mexican_train.tables.entries import Entry, Said
from mexican_train.tables.state import Table

# These mean something only in the position that their sender saw.
_POSITIONAL = (models.MakeMove, models.TakeBack, models.Step, models.Ready)
# Everybody has one try at the daily deal, alone and to the end.
_NOT_IN_THE_DAILY_DEAL = (models.Ask, models.StandIn, models.End, models.Rematch, models.SetTimer)


def decide(table: Table, device: str, command: models.Command, now: float, here: Container[str]) -> list[Entry]:
    """`here` holds the devices that are connected."""
    if isinstance(command, _NOT_IN_THE_DAILY_DEAL):
        table.require_not_daily()
    match command:
        case models.Join():
            return seating.join(table, device, command.name, command.colour)
        case models.Ask():
            return claims.ask(table, device, command.seat, command.name)
        case models.Answer():
            return claims.answer(table, device, command.request, command.agree, now)
        case models.Reclaim():
            return claims.reclaim(table, device, now)
    seat = table.seats[table.own_seat(device)]
    if isinstance(command, _POSITIONAL) and command.position != table.position:
        raise Refusal("too-late-to-take-back" if isinstance(command, models.TakeBack) else "stale")
    match command:
        case models.MakeMove():
            return play.make_move(table, device, command.move)
        case models.TakeBack():
            return play.take_back(table, device)
        case models.Step():
            return play.step_back(table) if command.to == "back" else play.step_on(table)
        case models.Ready():
            return play.ready(table, device)
        case models.Start():
            return play.start(table, device)
        case models.End():
            return play.end(table, device)
        case models.Rematch():
            return play.rematch(table, device, here)
        case models.SetTimer():
            return play.set_timer(table, device, command.seconds)
        case models.Rename():
            return seating.rename(table, device, command.seat, command.name)
        case models.SetColour():
            return seating.set_colour(table, device, command.seat, command.colour)
        case models.SetPace():
            return seating.set_pace(table, device, command.pace)
        case models.AddBot():
            return seating.add_bot(table, device, command.bot)
        case models.Remove():
            return seating.remove(table, device, command.seat, now, here)
        case models.Readmit():
            return losses.readmit(table, device, command.seat)
        case models.Order():
            return seating.order(table, device, command.seats)
        case models.MakeHost():
            return seating.make_host(table, device, command.seat)
        case models.StandIn():
            return seating.stand_in(table, device, command.seat, command.on)
        case models.ForgetDevices():
            return claims.forget_other_devices(table, device, now)
        case models.Say():
            return [Said(seat=seat.key, name=seat.name, text=clean_chat_line(command.text))]
        case models.React():
            return [Said(seat=seat.key, name=seat.name, reaction=command.reaction)]
