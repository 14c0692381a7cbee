"""A score pad: the entries of its log, and what they add up to. The entries are stored, as a table's are."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from mexican_train import Rules
from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal
from mexican_train.scores.sheets import ABSENT, Row, Score, Sheet

#: A round is filed under its hub. One whose hub is not known is filed from here up.
NO_HUB = 100
HISTORY_SHOWN = 100

#: What can be set. A score has a slot and a player; an outcome a slot; a start, name and leaving a player.
What = Literal["score", "outcome", "start", "name", "left", "ended", "sharing"]
Value = bool | int | str | None
Cell = tuple[What, int | None, int | None]


class PadOpened(Frozen):
    kind: Literal["pad-opened"] = "pad-opened"
    code: str
    rules: dict[str, Any]
    keeper: str
    started: float
    sheet: Sheet
    ended: bool = False
    book: str | None = None


class Changed(Frozen):
    kind: Literal["changed"] = "changed"
    what: What
    slot: int | None
    player: int | None
    value: Value
    was: Value
    #: The player whose device did it, if that is known, and whether it was the scorekeeper's.
    by: int | None
    by_keeper: bool


class Joined(Frozen):
    kind: Literal["joined"] = "joined"
    name: str
    start: int
    by: int | None = None
    by_keeper: bool = False


class Claimed(Frozen):
    kind: Literal["claimed"] = "claimed"
    device: str
    player: int


PadEntry = PadOpened | Changed | Joined | Claimed
read_entry = TypeAdapter[PadEntry](Annotated[PadEntry, Field(discriminator="kind")]).validate_json


@dataclass(frozen=True, slots=True)
class Pad:
    seq: int = 0
    code: str = ""
    rules: Rules = field(default_factory=Rules)
    keeper: str = ""
    started: float = 0.0
    book: str | None = None
    players: int = 0
    cells: dict[Cell, Value] = field(default_factory=dict)
    #: The slots in the order that they got their first score.
    order: tuple[int, ...] = ()
    #: Each slot and player for a round that was played before that player came.
    missed: frozenset[tuple[int, int]] = frozenset()
    claims: dict[str, int] = field(default_factory=dict)
    history: tuple[tuple[int, float, Changed | Joined], ...] = ()

    def get(self, what: What, slot: int | None = None, player: int | None = None) -> Value:
        return self.cells.get((what, slot, player))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(str(self.get("name", player=player)) for player in range(self.players))

    @property
    def slots(self) -> list[int]:
        """Every round that can be scored."""
        unknown = sorted({slot for _, slot, _ in self.cells if slot is not None and slot >= NO_HUB})
        known = range(self.rules.set, -1, -1)
        return [*(slot for slot in known if not unknown or slot in self.order), *unknown]

    def score(self, slot: int, player: int) -> Score:
        if isinstance(value := self.get("score", slot, player), int):
            return value
        return ABSENT if (slot, player) in self.missed or self.get("left", player=player) else None

    def row(self, slot: int) -> Row:
        outcome = self.get("outcome", slot)
        scores = tuple(self.score(slot, player) for player in range(self.players))
        return Row(
            slot if slot < NO_HUB else None,
            scores,
            outcome if isinstance(outcome, int) else "blocked" if outcome else None,
        )

    @property
    def sheet(self) -> Sheet:
        starts = tuple(int(self.get("start", player=player) or 0) for player in range(self.players))
        return Sheet(self.names, tuple(map(self.row, self.order)), starts)

    @property
    def over(self) -> bool:
        rows = list(map(self.row, self.order))
        return bool(self.get("ended")) or (len(rows) >= self.rules.rounds and all(row.complete for row in rows))


def evolve(pad: Pad, entry: PadEntry, at: float) -> Pad:
    pad = replace(pad, seq=pad.seq + 1)
    if isinstance(entry, PadOpened):
        return _opened(pad, entry)
    if isinstance(entry, Claimed):
        return replace(pad, claims=pad.claims | {entry.device: entry.player})
    pad = replace(pad, history=(*pad.history[1 - HISTORY_SHOWN :], (pad.seq, at, entry)))
    return _joined(pad, entry) if isinstance(entry, Joined) else _changed(pad, entry)


def _opened(pad: Pad, entry: PadOpened) -> Pad:
    sheet = entry.sheet
    order = tuple(NO_HUB + index if row.hub is None else row.hub for index, row in enumerate(sheet.rounds))
    cells: dict[Cell, Value] = {("ended", None, None): entry.ended or None}
    for player, (name, start) in enumerate(zip(sheet.players, sheet.starts, strict=True)):
        cells["name", None, player], cells["start", None, player] = name, start
    missed = set()
    for slot, row in zip(order, sheet.rounds, strict=True):
        cells["outcome", slot, None] = row.outcome
        for player, score in enumerate(row.scores):
            cells["score", slot, player] = None if score == ABSENT else score
            missed |= {(slot, player)} if score == ABSENT else set()
    rules, players = Rules.from_json(entry.rules), len(sheet.players)
    return Pad(
        pad.seq, entry.code, rules, entry.keeper, entry.started, entry.book, players, cells, order, frozenset(missed)
    )


def _joined(pad: Pad, entry: Joined) -> Pad:
    player = pad.players
    own: dict[Cell, Value] = {("name", None, player): entry.name, ("start", None, player): entry.start}
    missed = pad.missed | {(slot, player) for slot in pad.order}
    return replace(pad, players=player + 1, cells=pad.cells | own, missed=missed)


def _changed(pad: Pad, entry: Changed) -> Pad:
    missed = pad.missed
    if entry.what == "left" and entry.player is not None and not entry.value:
        missed |= {(slot, entry.player) for slot in pad.order if pad.row(slot).complete}
    pad = replace(pad, cells=pad.cells | {(entry.what, entry.slot, entry.player): entry.value}, missed=missed)
    if entry.what != "score" or entry.slot is None:
        return pad
    if not any(isinstance(score, int) for score in pad.row(entry.slot).scores):
        return replace(pad, order=tuple(slot for slot in pad.order if slot != entry.slot))
    return pad if entry.slot in pad.order else replace(pad, order=(*pad.order, entry.slot))


def settled_rules(pad: Pad) -> Rules:
    """With the size of the deal for those who are playing now."""
    playing = sum(not pad.get("left", player=player) for player in range(pad.players))
    players = min(max(playing, MIN_PLAYERS), MAX_PLAYERS)
    try:
        return pad.rules.for_players(players)
    except Refusal:  # Latecomers have made the chosen deal too big for the set.
        return replace(pad.rules, hand=None).for_players(players)
