"""New entries, and all that follows from them at once. They are committed as one."""

from collections.abc import Sequence
from typing import NamedTuple

from mexican_train.tables.commands.play import consequence
from mexican_train.tables.entries import Entry, Rematched
from mexican_train.tables.opening import rematch_opening
from mexican_train.tables.replay import evolve
from mexican_train.tables.state import Table


class Change(NamedTuple):
    before: Table
    entries: list[Entry]
    after: Table


def changes_from(before: Table, entries: Sequence[Entry], now: float) -> list[Change]:
    """This table's, and then that of the rematch if they open one."""
    table, waiting, made, opened = before, list(entries), [], []
    while entry := (waiting.pop(0) if waiting else consequence(table)):
        if isinstance(entry, Rematched):
            opened += changes_from(Table(entry.table), rematch_opening(table, entry), now)
        table = evolve(table, entry, now)
        made.append(entry)
    return [Change(before, made, table), *opened]
