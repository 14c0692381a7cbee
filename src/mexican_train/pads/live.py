"""A score pad in memory."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from mexican_train.logs.live import LiveLog, Server, rows_of
from mexican_train.logs.summaries import GameSummary, Scores
from mexican_train.pads.commands import PadCommand, decide
from mexican_train.pads.entries import PadEntry, read_entry
from mexican_train.pads.rights import Writer
from mexican_train.pads.state import Pad, evolve, settled_rules
from mexican_train.store import Append, Row


class LivePad(LiveLog[Pad, PadEntry]):
    kind = "pad"

    def __init__(self, pad_id: str, server: Server) -> None:
        super().__init__(pad_id, server, Pad())

    async def submit(self, writer: Writer, command: PadCommand) -> None:
        await self.change(lambda pad: decide(pad, writer, command), command.key_for(writer.device or ""))

    def _caught_up(self, rows: Sequence[Row]) -> Pad:
        return replayed(self.state, rows)

    def _pending(self, entries: Sequence[PadEntry], now: float, command: str | None) -> tuple[Pad, list[Append]]:
        rows = rows_of(entries, self.state.seq, now, command)
        pad = self._caught_up(rows)
        summary = summary_of(pad)
        devices = _devices(pad) if _devices(pad) != self._insiders() else None
        return pad, [
            Append(
                self.id, pad.code, rows, summary.phase, None, summary.model_dump_json(), devices, self.kind, pad.book
            )
        ]

    def _insiders(self) -> frozenset[str]:
        return _devices(self.state)


def replayed(pad: Pad, rows: Iterable[Row]) -> Pad:
    for row in rows:
        pad = evolve(pad, read_entry(row.data), row.at)
    return pad


def summary_of(pad: Pad) -> GameSummary:
    sheet = pad.sheet
    return GameSummary(
        phase="over" if pad.over else "playing",
        names=list(sheet.players),
        round=len(sheet.rounds),
        rounds=pad.rules.rounds,
        scores=Scores(started=pad.started, rules=settled_rules(pad).to_json(), sheet=sheet, ordered=True),
    )


def _devices(pad: Pad) -> frozenset[str]:
    return frozenset({pad.keeper, *pad.claims})
