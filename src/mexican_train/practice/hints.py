"""A hint at a table."""

from collections.abc import Sequence
from contextlib import suppress

from mexican_train import View, view
from mexican_train.bots.pool import BotPool, PoolUnavailable
from mexican_train.coach import hints
from mexican_train.hosting.live_table import LiveTable
from mexican_train.hosting.thinking import run_in
from mexican_train.logs.person import Person
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.play import note_hint, seat_to_hint
from mexican_train.tables.rights import rights_at
from mexican_train.tables.state import Table


async def hint_for(pool: BotPool, live: LiveTable, person: Person) -> tuple[Table, list[hints.Advice]]:
    """The advice, and the table that it is for."""
    before = live.table
    seat = seat_to_hint(before, rights_at(before, person))
    assert before.game is not None
    advice = await advice_for(pool, view(before.game, seat), before.game.players)
    await live.change_as(person, lambda table, rights: note_hint(table, rights, before.position, seat))
    return before, advice


async def advice_for(pool: BotPool, seen: View, names: Sequence[str]) -> list[hints.Advice]:
    """Until the kernel is compiled, or when too many wait for it, the network alone advises."""
    with suppress(PoolUnavailable):
        return await run_in(pool, hints.hint, seen, names)
    with suppress(PoolUnavailable):
        return await run_in(pool.uncompiled(), hints.hint, seen, names)
    raise Refusal("coach-busy")
