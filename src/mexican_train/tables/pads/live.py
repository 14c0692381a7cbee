"""A score pad in memory."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from mexican_train import Rules
from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from mexican_train.scores.sheets import Sheet
from mexican_train.store import Append, Row, Store
from mexican_train.tables.draft import Scores, Summary
from mexican_train.tables.errors import Denied
from mexican_train.tables.journal import Journal, command_key, rows_of
from mexican_train.tables.keys import new_code, new_table_id
from mexican_train.tables.pads.commands import PadCommand, decide
from mexican_train.tables.pads.pad import Pad, PadEntry, PadOpened, evolve, read_entry
from mexican_train.tables.text import clean_name


class LivePad(Journal[Pad, PadEntry]):
    kind = "pad"

    def __init__(self, pad_id: str, store: Store) -> None:
        super().__init__(pad_id, store, Pad())

    async def submit(self, device: str, command: PadCommand) -> None:
        await self.change(lambda pad: decide(pad, device, command), command_key(device, command.id))

    def _caught_up(self, rows: Sequence[Row]) -> Pad:
        pad = self.state
        for row in rows:
            pad = evolve(pad, read_entry(row.data), row.at)
        return pad

    def _drafted(self, entries: Sequence[PadEntry], now: float, command: str | None) -> tuple[Pad, list[Append]]:
        rows = rows_of(entries, self.state.seq, now, command)
        pad = self._caught_up(rows)
        summary = Summary(
            phase="over" if pad.over else "playing",
            names=list(pad.names),
            round=len(pad.order),
            rounds=pad.rules.rounds,
            seats={},
            awaited=[],
            scores=Scores(started=pad.started, rules=settled_rules(pad).to_json(), sheet=pad.sheet),
        )
        devices = _devices(pad) if _devices(pad) != self._insiders() else None
        return pad, [
            Append(
                self.id, pad.code, rows, summary.phase, None, summary.model_dump_json(), devices, self.kind, pad.book
            )
        ]

    def _insiders(self) -> frozenset[str]:
        return _devices(self.state)


def _devices(pad: Pad) -> frozenset[str]:
    return frozenset({pad.keeper, *pad.claims})


def settled_rules(pad: Pad) -> Rules:
    """With the size of the deal for those who are playing now."""
    playing = sum(not pad.get("left", player=player) for player in range(pad.players))
    players = min(max(playing, MIN_PLAYERS), MAX_PLAYERS)
    try:
        return pad.rules.for_players(players)
    except ValueError:  # Latecomers have made the chosen deal too big for the set.
        return replace(pad.rules, hand=None).for_players(players)


def blank_sheet(names: Sequence[str], rules: Rules) -> Sheet:
    players = tuple(clean_name(name) for name in names if name.strip())
    folded = [name.casefold() for name in players]
    if twice := [name for name in players if folded.count(name.casefold()) > 1]:
        raise Denied("name-taken", name=twice[0])
    rules.hand_size(len(players))
    return Sheet(players, (), (0,) * len(players))


async def open_pad(store: Store, keeper: str, rules: Rules, sheet: Sheet, started: float, book: str | None) -> str:
    """A sheet that already has rounds is an old game, and opens as ended."""
    if (highest := max((row.hub or 0 for row in sheet.rounds), default=0)) > rules.set:
        raise Denied("hub-outside-set", hub=highest, set=rules.set)
    live = LivePad(new_table_id(), store)
    fields = {"rules": rules.to_json(), "keeper": keeper, "started": started, "sheet": sheet, "book": book}
    await live.change(lambda _: [PadOpened.model_validate(fields | {"code": new_code(), "ended": bool(sheet.rounds)})])
    return live.id
