"""A game of one person against bots, as a step on the ladder of characters."""

from __future__ import annotations

from mexican_train.bots.ladder import level_above, strongest
from mexican_train.tables.state import Table


def level_played(table: Table) -> str | None:
    """None in practice, and if another person has been dealt a hand."""
    if table.mode.is_practice or len(table.people) != 1:
        return None
    (own,) = table.people
    return strongest(seat.bot for lineup in table.lineups for at, seat in enumerate(lineup.seats) if at != own)


def level_earned(table: Table) -> str | None:
    """The level to offer after a win. A daily deal is the same for everybody, and leads to no other game."""
    if table.game is None or not table.game.finished or table.ended_early or table.mode.is_fixed:
        return None
    level = level_played(table)
    return level_above(level) if level and table.people[0] in table.game.winners else None
