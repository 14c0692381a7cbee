"""A score sheet as people keep it. What could be read in two ways is refused, with the name of the cell."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from mexican_train.phrases import N_, Phrase
from mexican_train.scores.cells import Word, is_dash, label_in, name_in, score_in, word_in
from mexican_train.scores.grids import read_grid
from mexican_train.scores.layouts import Layout, find_layout
from mexican_train.scores.sheets import ABSENT, MAX_ROUNDS, MAX_SCORE, Row, Score, Sheet

_HIGHEST_HUB, _HEAVIEST_HAND = 18, 600


class Reading(NamedTuple):
    sheet: Sheet
    #: What is odd but does not stop the reading, such as a total that disagrees with its rounds.
    warnings: list[Phrase]


def read_sheet(data: bytes, worksheet: str | None = None) -> Reading:
    """Raises `BadInput`."""
    return _Reader(find_layout(read_grid(data, worksheet))).read()


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._columns = layout, list(layout.players)
        self._rounds: list[Row] = []
        self._rows: list[int] = []
        self._starts = [0] * len(self._columns)
        self._warnings: list[Phrase] = []
        self._seen: set[tuple[str, int]] = set()
        self._hub_columns = {column for column in layout.labels if self._bare_numbers_are_hubs(column)}

    def _sheet(self) -> Sheet:
        return Sheet(tuple(self._layout.players.values()), tuple(self._rounds), tuple(self._starts))

    def read(self) -> Reading:
        layout = self._layout
        sums: list[tuple[int, bool, list[int]]] = []
        for row in sorted({row for row, _ in layout.cells} - {layout.header}):
            cells = layout.row(row)
            words = {word_in(text) for column, text in cells.items() if column in layout.labels}
            numbers = [score_in(cells.get(column, "")) for column in self._columns]
            unlabelled = not cells.keys() & layout.labels
            if words & {"total", "subtotal"} or (
                unlabelled and len(self._rounds) > 1 and numbers == self._sheet().totals
            ):
                sums.append((row, "subtotal" in words, self._sheet().totals))
            elif words & {"other", "winner", "out", "round", "hub", "players"}:
                self._check_repeated_header(row, words)
            elif row < layout.header:
                if None not in numbers:
                    raise layout.refusal(
                        row, self._columns[0], N_("Cell {cell} has a score, but it comes before the names.")
                    )
            elif "start" in words:
                self._starts = [
                    start + self._extra(row, column) for start, column in zip(self._starts, self._columns, strict=True)
                ]
            elif numbers != [None] * len(numbers) or any(label_in(cells.get(column, "")) for column in layout.labels):
                self._read_round(row)
        self._check_sums(sums)
        self._check_plausible(has_sums=bool(sums))
        return Reading(self._sheet(), self._warnings)

    def _check_plausible(self, *, has_sums: bool) -> None:
        layout, sheet = self._layout, self._sheet()
        if layout.is_our_own:
            return
        for column, text in layout.row(layout.header).items():
            days = {text for row, text in layout.below(column).items() if row in self._rows}
            if re.fullmatch("(?i)dat[eo]", text) and len(days) > 1 and not layout.labels:
                message = N_(
                    "Cell {cell}: the rows have different dates and no rounds, so they look like separate games."
                )
                raise layout.refusal(layout.header, column, message)
        columns = [sheet.scores_of(player) for player in range(len(sheet.players))]
        rising = len(sheet.rounds) > 2 and all(scores == sorted(scores) for scores in columns)
        # In a round of its own somebody usually has 0, and real scores seldom rise for everyone every time.
        if rising and not has_sums and 0 not in sheet.rounds[-1].scores:
            message = N_(
                "Cell {cell}: no score ever falls, so these look like running totals. If they are not, add a total row."
            )
            raise layout.refusal(self._rows[-1], self._columns[0], message)
        for row, played in zip(self._rows, sheet.rounds, strict=True):
            for column, score in zip(self._columns, played.scores, strict=True):
                if isinstance(score, int) and score > _HEAVIEST_HAND:
                    self._warnings.append(
                        layout.phrase(row, column, N_("Cell {cell}: {text} is more than a hand can hold."))
                    )

    def _check_repeated_header(self, row: int, words: set[Word | None]) -> None:
        layout = self._layout
        if row > layout.header and words & {"round", "hub", "players"}:
            for column, name in layout.players.items():
                text = layout.cells.get((row, column), name)
                if name_in(text) != name and label_in(text) is None:
                    raise layout.refusal(
                        row, column, N_("Cell {cell} begins another game. Keep each game in a file of its own.")
                    )

    def _bare_numbers_are_hubs(self, column: int) -> bool:
        layout = self._layout
        heading = word_in(layout.cells.get((layout.header, column), ""))
        numbers = [
            label.number for text in layout.below(column).values() if (label := label_in(text)) and label.kind == "bare"
        ]
        if heading == "hub" or not numbers:
            return True
        has_hub_column = any(word_in(layout.cells.get((layout.header, other), "")) == "hub" for other in layout.labels)
        counts_up = numbers[0] == 1 or (len(numbers) > 1 and numbers[0] and all(a < b for a, b in pairwise(numbers)))
        return not (has_hub_column or counts_up or max(numbers) > _HIGHEST_HUB)

    def _read_round(self, row: int) -> None:
        layout = self._layout
        texts = [layout.cells.get((row, column), "") for column in self._columns]
        if all(not text or is_dash(text) for text in texts):
            return
        hub = self._read_labels(row)
        scores = tuple(self._score(row, column) for column in self._columns)
        if not layout.labels and self._is_nearly_the_total(scores):
            message = N_("Cell {cell}: is this a round, or a total that is wrong? Add a first column that says.")
            raise layout.refusal(row, self._columns[0], message)
        if len(scores) > 2 and set(scores) == {0} and not layout.is_our_own:
            message = N_("Cell {cell}: everyone has 0 in this round, so it is taken as not yet played.")
            self._warnings.append(layout.phrase(row, self._columns[0], message))
        elif len(self._rounds) == MAX_ROUNDS:
            raise layout.refusal(
                row, self._columns[0], N_("Cell {cell}: a sheet can have {most} rounds."), most=MAX_ROUNDS
            )
        elif any(isinstance(score, int) for score in scores):
            self._rows.append(row)
            starred = [player for player, text in enumerate(texts) if "*" in text]
            self._rounds.append(Row(hub, scores, starred[0] if len(starred) == 1 else self._outcome(row, scores)))

    def _is_nearly_the_total(self, scores: tuple[Score, ...]) -> bool:
        pairs = zip(scores, self._sheet().totals, strict=True)
        near = (isinstance(score, int) and score > 0 and abs(score - total) <= 10 for score, total in pairs)
        return len(self._rounds) > 1 and all(near)

    def _read_labels(self, row: int) -> int | None:
        layout, hub = self._layout, None
        columns = [column for column in layout.labels if (row, column) in layout.cells]
        if layout.labels and not columns:
            message = N_(
                "Cell {cell} is empty, but has scores beside it. Give them a round or a hub, or call them Total."
            )
            raise layout.refusal(row, layout.labels[0], message)
        for column in columns:
            label = label_in(layout.cells[row, column])
            is_hub = label is not None and (
                label.kind == "hub" or (label.kind == "bare" and column in self._hub_columns)
            )
            if label is None or (is_hub and label.number > _HIGHEST_HUB):
                raise layout.refusal(row, column, N_("Cell {cell}: {text} is not a round, a hub or a total."))
            key = ("hub" if is_hub else "round", label.number)
            if key in self._seen and not (is_hub and hub == label.number):
                twice = (
                    N_("Cell {cell}: hub {number} is there twice.")
                    if is_hub
                    else N_("Cell {cell}: round {number} is there twice.")
                )
                raise layout.refusal(row, column, twice, number=label.number)
            self._seen.add(key)
            hub = label.number if is_hub else hub
        return hub

    def _score(self, row: int, column: int) -> Score:
        layout, name = self._layout, self._layout.players[column]
        text = layout.cells.get((row, column), "")
        if not text or is_dash(text):
            message = N_(
                "Cell {cell} has no score for {name}, and blank is not zero. "
                "Write the score, or “absent”, or ? if it is not known."
            )
            raise layout.refusal(row, column, message, name=name)
        if text == "?":
            self._warnings.append(
                layout.phrase(row, column, N_("Cell {cell}: the score of {name} is not known."), name=name)
            )
            return None
        if word_in(text) == "absent":
            return ABSENT
        if (score := score_in(text)) is None:
            message = N_("Cell {cell}: {text} is not a score for {name}. Write a whole number, up to {most}.")
            raise layout.refusal(row, column, message, name=name, most=MAX_SCORE)
        return score

    def _extra(self, row: int, column: int) -> int:
        text = self._layout.cells.get((row, column), "-")
        return score if not is_dash(text) and isinstance(score := self._score(row, column), int) else 0

    def _outcome(self, row: int, scores: tuple[Score, ...]) -> int | Literal["blocked"] | None:
        layout = self._layout
        if layout.outcome is None or (text := layout.cells.get((row, layout.outcome))) is None:
            return None
        for player, name in enumerate(layout.players.values()):
            if name.casefold() == name_in(text).casefold():
                # A round's winner may only have had the fewest points.
                went_out = word_in(layout.cells[layout.header, layout.outcome]) == "out" or scores[player] == 0
                return player if went_out else None
        return "blocked" if word_in(text) == "blocked" else None

    def _check_sums(self, sums: list[tuple[int, bool, list[int]]]) -> None:
        """A sum may cover the rounds so far, or those since the last sum. A total may also stand before its rounds."""
        layout, final, before = self._layout, self._sheet().totals, [0] * len(self._columns)
        for row, is_subtotal, so_far in sums:
            written = [score_in(layout.cells.get((row, column), "")) for column in self._columns]
            since = [now - then for now, then in zip(so_far, before, strict=True)]
            fits = [so_far, since] if is_subtotal else [final, so_far]
            expected = min(fits, key=lambda sums: sum(one != other for one, other in zip(sums, written, strict=True)))
            if expected != written and len(self._rounds) > 1 and tuple(written) == self._rounds[-1].scores:
                message = N_(
                    "Cell {cell}: the totals equal the last round, so these look like running totals. "
                    "Write each round’s own score."
                )
                raise layout.refusal(row, self._columns[0], message)
            for column, one, other in zip(self._columns, written, expected, strict=True):
                if one not in (None, other):
                    message = N_("Cell {cell} says {written} for {name}, but the rounds add up to {sum}.")
                    self._warnings.append(
                        layout.phrase(row, column, message, written=one, name=layout.players[column], sum=other)
                    )
            before = so_far
