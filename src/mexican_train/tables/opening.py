"""The first entries of a new table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from mexican_train import Rules
from mexican_train.engine.rules import MIN_PLAYERS
from mexican_train.logs.secrets import new_code
from mexican_train.tables import entries as log
from mexican_train.tables.commands.play import started
from mexican_train.tables.commands.seating import person_seat, with_bot
from mexican_train.tables.state import Table


def opening(
    rules: Rules,
    options: log.Options,
    seats: Sequence[log.Seat],
    host: str,
    *,
    lobby: bool,
    purpose: log.Purpose = "game",
    book: str | None = None,
) -> list[log.Entry]:
    return [
        log.Opened(code=new_code(), purpose=purpose, book=book),
        log.Configured(rules=rules.to_json(), options=options),
        log.Seated(seats=tuple(seats), host=host),
        *([] if lobby else [started(rules, len(seats))]),
    ]


def hosted_opening(
    device: str, name: str, rules: Rules, options: log.Options, bots: Sequence[str], *, lobby: bool, book: str | None
) -> list[log.Entry]:
    """A table with this person as its host."""
    rules.hand_size(max(len(bots) + 1, MIN_PLAYERS))
    host: tuple[log.Seat, ...] = (person_seat(name, device),)
    seats = reduce(with_bot, bots, host)
    return opening(rules, options, seats, seats[0].key, lobby=lobby, book=book)


def rematch_opening(table: Table) -> list[log.Entry]:
    """The same seats and rules. Several people gather in the lobby first; one alone starts at once."""
    seats = [seat.model_copy(update={"stand_in": False, "link": None}) for seat in table.seats]
    lobby = len(table.people) > 1 or table.game is None
    return opening(table.rules, table.options, seats, table.host, lobby=lobby, book=table.book)
