"""The rows of a sheet with one game. What could be read in two ways is refused, with the name of the cell."""

from __future__ import annotations

from itertools import pairwise, takewhile
from typing import Literal

from mexican_train.engine.rules import CHOICES
from mexican_train.phrases import N_
from mexican_train.refusals import BadInput
from mexican_train.sheets.cells import Word, is_dash, is_starred, label_in, name_in, score_in, word_in
from mexican_train.sheets.columns import Columns
from mexican_train.sheets.doubts import Notes
from mexican_train.sheets.evidence import HIGHEST_HUB
from mexican_train.sheets.layouts import Layout
from mexican_train.sheets.sheets import ABSENT, MAX_ROUNDS, MAX_SCORE, Row, Score, Sheet

_HEAVIEST_HAND = 600
_NOT_ROUNDS: set[Word] = {"other", "extreme", "day", "winner", "out", "round", "hub", "players"}

NOT_A_SCORE = N_("Cell {cell}: {text} is not a score for {name}. Write a whole number, up to {most}.")
ROW_LEFT_OUT = N_("Cell {cell}: {text} and the numbers beside it are left out.")


def read_game(layout: Layout, columns: Columns, notes: Notes) -> Sheet:
    return _Reader(layout, columns, notes).read()


class _Reader:
    def __init__(self, layout: Layout, columns: Columns, notes: Notes) -> None:
        self._layout, self._notes, self._warnings = layout, notes, notes.warnings
        self._players, self._labels, self._outcomes = columns.players, columns.labels, columns.outcome
        self._columns = list(columns.players)
        self._rounds: list[Row] = []
        self._rows: list[int] = []
        self._starts = [0] * len(self._columns)
        self._tie_break, self._totals_only = "shared", False
        self._sums: list[tuple[int, bool, list[int]]] = []
        self._seen: set[tuple[str, int]] = set()
        self._hubs = columns.hubs
        self._hub_columns = {column for column in self._labels if self._bare_numbers_are_hubs(column)}

    def _sheet(self) -> Sheet:
        names, totals_only = tuple(self._players.values()), self._totals_only and len(self._rounds) == 1
        return Sheet(names, tuple(self._rounds), tuple(self._starts), self._tie_break, totals_only)

    def read(self) -> Sheet:
        for row in self._layout.rows:
            if row != self._layout.header:
                self._read_row(row)
        if not self._rounds and len(self._sums) == 1 and self._has_only_a_total(self._sums[0][0]):
            self._totals_only = True
            self._read_round(self._sums.pop()[0], labelled=False)
        self._check_sums(self._sums)
        self._check_plausible(has_sums=bool(self._sums))
        return self._sheet()

    def _has_only_a_total(self, row: int) -> bool:
        """An empty form's total is 0, and one of our own may be starting scores."""
        return not any(self._starts) and all(score_in(self._layout.text(row, column)) for column in self._columns)

    def _read_row(self, row: int) -> None:
        layout, cells = self._layout, self._layout.rows[row]
        labels = [cells[column] for column in self._labels if column in cells]
        words = set(map(word_in, labels))
        texts = [cells.get(column, "") for column in self._columns]
        numbers = list(map(score_in, texts))
        count = len(numbers) - numbers.count(None)
        if "tie-break" in words:
            self._read_tie_break(row)
        elif words & {"total", "subtotal"} or (
            not labels and len(self._rounds) > 1 and numbers == self._sheet().totals
        ):
            so_far = self._sheet().totals
            # "Final" may be a round.
            may_be_a_round = count == len(numbers) and row > layout.header and "total" in words and numbers != so_far
            if may_be_a_round and self._is_ticked(row, None):
                self._read_round(row, labelled=False)
            else:
                self._sums.append((row, "subtotal" in words, so_far))
        elif words & _NOT_ROUNDS:
            self._check_repeated_header(row, words)
            if count and self._is_ticked(row, ROW_LEFT_OUT):
                self._read_round(row, labelled=False)
        elif row < layout.header:
            if count == len(numbers):
                message = N_("Cell {cell} has a score, but it comes before the names.")
                raise layout.refusal(row, self._columns[0], message)
            if count > 1:
                self._warnings.append(layout.phrase(row, min(cells), ROW_LEFT_OUT))
        elif "start" in words:
            if "bonus" in "".join(labels).casefold() and any(number and number > 0 for number in numbers):
                message = N_("Cell {cell}: {text} is added to the totals. If it is taken off, write it with a minus.")
                self._warnings.append(layout.phrase(row, min(cells), message))
            self._starts = [
                start + self._extra(row, column) for start, column in zip(self._starts, self._columns, strict=True)
            ]
        elif "whole-game" in words:
            self._totals_only = True
            self._read_round(row, labelled=False)
        elif count or any(map(label_in, labels)) or sum(any(map(str.isdigit, text)) for text in texts) > 1:
            if self._notes.choices.ticks.get(self._notes.key(f"r{row}"), True):
                self._read_labelled_round(row)
            else:
                self._is_ticked(row, ROW_LEFT_OUT)
        elif self._rounds and sum(map(bool, texts)) > 1:
            message = N_("Cell {cell}: {text} and the cells beside it are left out, since none is a score.")
            self._warnings.append(layout.phrase(row, min(cells), message))

    def _read_labelled_round(self, row: int) -> None:
        try:
            self._read_round(row, labelled=True)
        except BadInput:  # The person may rule it out.
            self._notes.decide(f"r{row}", self._name_of(row), is_player=False, taken=True, doubt=None)
            raise

    def _name_of(self, row: int) -> str:
        return " · ".join(self._layout.rows[row].values())[:60]

    def _is_ticked(self, row: int, doubt: str | None) -> bool:
        """For a row that is left out unless the person says that it is a round."""
        phrase = self._layout.phrase(row, min(self._layout.rows[row]), doubt) if doubt else None
        return self._notes.decide(f"r{row}", self._name_of(row), is_player=False, taken=False, doubt=phrase)

    def _read_tie_break(self, row: int) -> None:
        column, text = list(self._layout.rows[row].items())[-1]
        if text not in CHOICES["tie_break"]:
            message = N_("Cell {cell}: {text} is not a tie-break. Write one of these: {known}.")
            raise self._layout.refusal(row, column, message, known=", ".join(map(str, CHOICES["tie_break"])))
        self._tie_break = text

    def _check_plausible(self, *, has_sums: bool) -> None:
        layout, sheet = self._layout, self._sheet()
        if layout.is_our_own or sheet.totals_only:
            return
        columns = [sheet.scores_of(player) for player in range(len(sheet.players))]
        rising = len(sheet.rounds) > 2 and all(scores == sorted(scores) for scores in columns)
        # In a round of its own somebody usually has 0, and real scores seldom rise for everyone every time.
        if rising and not has_sums and all(scores[-1] > 0 for scores in columns if scores):
            message = N_(
                "Cell {cell}: no score ever falls, so these look like running totals. If they are not, add a total row."
            )
            raise layout.refusal(self._rows[-1], self._columns[0], message)
        steps = [before <= after for scores in columns for before, after in pairwise(scores)]
        if (
            len(steps) >= 6
            and steps.count(False) == 1
            and not has_sums
            and all(each[-1] > 0 for each in columns if each)
        ):
            message = N_("Cell {cell}: only one score ever falls. They are added up, but may be running totals.")
            self._warnings.append(layout.phrase(self._rows[-1], self._columns[0], message))
        for player, (column, name) in enumerate(self._players.items()):
            doubtful = [row.scores[player] == 0 and row.scores.count(0) > 1 for row in reversed(sheet.rounds)]
            if len(last := list(takewhile(bool, doubtful))) > 1:
                message = N_(
                    "Cell {cell}: from here {name} always has 0, beside another 0. If they left, write “absent”."
                )
                self._warnings.append(layout.phrase(self._rows[-len(last)], column, message, name=name))
        for row, played in zip(self._rows, sheet.rounds, strict=True):
            for column, score in zip(self._columns, played.scores, strict=True):
                if isinstance(score, int) and score > _HEAVIEST_HAND:
                    self._warnings.append(
                        layout.phrase(row, column, N_("Cell {cell}: {text} is more than a hand can hold."))
                    )

    def _check_repeated_header(self, row: int, words: set[Word | None]) -> None:
        layout = self._layout
        if row > layout.header and words & {"round", "hub", "players"}:
            for column, name in self._players.items():
                text = layout.text(row, column) or name
                if name_in(text) != name and label_in(text) is None and word_in(text) is None:
                    raise layout.refusal(
                        row, column, N_("Cell {cell} begins another game. Keep each game in a file of its own.")
                    )

    def _bare_numbers_are_hubs(self, column: int) -> bool:
        layout = self._layout
        heading = word_in(layout.heading(column))
        numbers = [
            label.number for text in layout.below(column).values() if (label := label_in(text)) and label.kind == "bare"
        ]
        if heading == "hub" or column == self._hubs or not numbers:
            return True
        has_hub_column = self._hubs is not None or any(
            word_in(layout.heading(other)) == "hub" for other in self._labels
        )
        counts_up = numbers[0] == 1 or (len(numbers) > 1 and numbers[0] and all(a < b for a, b in pairwise(numbers)))
        return not (has_hub_column or counts_up or max(numbers) > HIGHEST_HUB)

    def _read_round(self, row: int, *, labelled: bool) -> None:
        layout = self._layout
        texts = [layout.text(row, column) for column in self._columns]
        if all(not text or is_dash(text) for text in texts):
            return
        hub = self._read_labels(row) if labelled else None
        scores = tuple(self._score(row, column) for column in self._columns)
        if not self._labels and self._is_nearly_the_total(scores):
            message = N_("Cell {cell}: is this a round, or a total that is wrong? Add a first column that says.")
            raise layout.refusal(row, self._columns[0], message)
        if len(scores) > 2 and set(scores) == {0} and not layout.is_our_own:
            message = N_("Cell {cell}: everyone has 0 in this round, so it is taken as not yet played.")
            doubt = layout.phrase(row, self._columns[0], message)
            if not self._notes.decide(f"z{row}", self._name_of(row), is_player=False, taken=False, doubt=doubt):
                return
        if len(self._rounds) == MAX_ROUNDS:
            raise layout.refusal(
                row, self._columns[0], N_("Cell {cell}: a sheet can have {most} rounds."), most=MAX_ROUNDS
            )
        if any(isinstance(score, int) for score in scores):
            self._rows.append(row)
            starred = [player for player, text in enumerate(texts) if is_starred(text)]
            self._rounds.append(Row(hub, scores, starred[0] if len(starred) == 1 else self._outcome(row, scores)))

    def _is_nearly_the_total(self, scores: tuple[Score, ...]) -> bool:
        pairs = zip(scores, self._sheet().totals, strict=True)
        near = (isinstance(score, int) and score > 0 and abs(score - total) <= 10 for score, total in pairs)
        return len(self._rounds) > 1 and all(near)

    def _read_labels(self, row: int) -> int | None:
        layout, hub = self._layout, None
        columns = [column for column in self._labels if layout.text(row, column)]
        if self._labels and not columns:
            message = N_(
                "Cell {cell} is empty, but has scores beside it. Give them a round or a hub, or call them Total."
            )
            raise layout.refusal(row, self._labels[0], message)
        for column in columns:
            label = label_in(layout.text(row, column))
            is_hub = label is not None and (
                label.kind == "hub" or (label.kind == "bare" and column in self._hub_columns)
            )
            if label is None or (is_hub and label.number > HIGHEST_HUB):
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
        layout, name = self._layout, self._players[column]
        text = layout.text(row, column)
        if is_dash(text):
            message = N_("Cell {cell} has a dash for {name}, which could mean two things. Write 0, or “absent”.")
            raise layout.refusal(row, column, message, name=name)
        if not text:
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
            raise layout.refusal(row, column, NOT_A_SCORE, name=name, most=MAX_SCORE)
        return score

    def _extra(self, row: int, column: int) -> int:
        text = self._layout.text(row, column) or "-"
        return score if not is_dash(text) and isinstance(score := self._score(row, column), int) else 0

    def _outcome(self, row: int, scores: tuple[Score, ...]) -> int | Literal["blocked"] | None:
        layout = self._layout
        if self._outcomes is None or not (text := layout.text(row, self._outcomes)):
            return None
        for player, name in enumerate(self._players.values()):
            if name.casefold() == name_in(text).casefold():
                # A round's winner may only have had the fewest points.
                went_out = word_in(layout.heading(self._outcomes)) == "out" or (
                    isinstance(score := scores[player], int) and score <= 0
                )
                return player if went_out else None
        return "blocked" if word_in(text) == "blocked" else None

    def _check_sums(self, sums: list[tuple[int, bool, list[int]]]) -> None:
        """A sum may cover the rounds so far, or those since the last sum. A total may also stand before its rounds."""
        layout, final, before = self._layout, self._sheet().totals, [0] * len(self._columns)
        for row, is_subtotal, so_far in sums:
            written = [score_in(layout.text(row, column)) for column in self._columns]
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
                        layout.phrase(row, column, message, written=one, name=self._players[column], sum=other)
                    )
            before = so_far
