"""Turn a command into log entries, or refuse it."""

from __future__ import annotations

from collections.abc import Container

from mexican_train.tables import claims, commands, play, seating
from mexican_train.tables.entries import Entry, Said
from mexican_train.tables.errors import Denied
from mexican_train.tables.table import Table
from mexican_train.tables.text import clean_chat_line

# These mean something only in the position that their sender saw.
_POSITIONAL = (commands.MakeMove, commands.TakeBack, commands.Ready)


def decide(table: Table, device: str, command: commands.Command, now: float, here: Container[str]) -> list[Entry]:
    """`here` holds the devices that are connected."""
    match command:
        case commands.Join():
            return seating.join(table, device, command.name)
        case commands.Ask():
            return claims.ask(table, device, command.seat, command.name)
        case commands.Answer():
            return claims.answer(table, device, command.request, command.agree, now, here)
    number = table.own_seat(device)
    seat = table.seats[number]
    if isinstance(command, _POSITIONAL) and command.position != table.position:
        raise Denied("too-late-to-take-back" if isinstance(command, commands.TakeBack) else "stale")
    match command:
        case commands.MakeMove():
            return play.make_move(table, number, command.move)
        case commands.TakeBack():
            return play.take_back(table, number)
        case commands.Ready():
            return play.ready(table, number)
        case commands.Start():
            return play.start(table, device)
        case commands.End():
            return play.end(table, device)
        case commands.Rematch():
            return play.rematch(table, device)
        case commands.Rename():
            return seating.rename(table, number, command.name)
        case commands.SetPace():
            return seating.set_pace(table, number, command.pace)
        case commands.AddBot():
            return seating.add_bot(table, device, command.bot)
        case commands.Remove():
            return seating.remove(table, device, command.seat)
        case commands.Order():
            return seating.order(table, device, command.seats)
        case commands.MakeHost():
            return seating.make_host(table, device, command.seat)
        case commands.StandIn():
            return seating.stand_in(table, device, command.seat, command.on)
        case commands.ForgetDevices():
            return claims.forget_other_devices(table, device)
        case commands.Say():
            return [Said(seat=seat.key, name=seat.name, text=clean_chat_line(command.text))]
        case commands.React():
            return [Said(seat=seat.key, name=seat.name, reaction=command.reaction)]
