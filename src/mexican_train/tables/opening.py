"""The first entries of a new table."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train import Rules
from mexican_train.tables import entries as log
from mexican_train.tables.keys import new_code
from mexican_train.tables.play import started
from mexican_train.tables.table import Table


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


def rematch_opening(table: Table) -> list[log.Entry]:
    """The same seats and rules. Several people gather in the lobby first; one alone starts at once."""
    seats = [seat.model_copy(update={"stand_in": False, "link": None}) for seat in table.seats]
    lobby = len(table.people) > 1 or table.game is None
    return opening(table.rules, table.options, seats, table.host, lobby=lobby, book=table.book)
