"""The rows of a table that have scores, each with what its labels say."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from mexican_train.phrases import N_
from mexican_train.sheets.cells import HIGHEST_HUB, Word, is_blank, label_in, score_in, word_in
from mexican_train.sheets.columns import Columns
from mexican_train.sheets.days import is_day
from mexican_train.sheets.sheets import ABSENT, MAX_SCORE, Score
from mexican_train.sheets.tables import Table

#: Of what a row is.
_SAY_NOTHING = (None, "round", "game", "hub", "absent", "blocked")


@dataclass(slots=True)
class Line:
    row: int
    #: The cell that names it, or else its first.
    column: int
    #: By player.
    numbers: list[int | None]
    #: The date that holds here, as it was written.
    day: str
    #: Whether an empty row, a title or a change of table comes before it.
    after_a_gap: bool
    #: Whether the row of names is repeated before it.
    after_names: bool
    word: Word | None = None
    #: Its "round", "hub" and "game", as far as it has them.
    marks: dict[str, int] = field(default_factory=dict)
    #: Whether its label is not understood, or it lacks one where others have them.
    is_odd: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.word or self.is_odd)


def lines_of(table: Table, columns: Columns) -> Iterator[Line]:
    kinds = {column: _bare_kind(table, columns, column) for column in columns.labels}
    first, day, last = min(columns.players), "", table.header
    after_names = False
    for row, cells in table.rows.items():
        after_names |= row > table.header and cells == table.rows[table.header]
        texts = [cells.get(column, "") for column in columns.players]
        numbers = list(map(score_in, texts))
        labels = {column: text for column, text in cells.items() if column in kinds}
        has_a_label = any(map(label_in, labels.values()))
        worded = sum(text[:1].isdigit() or (has_a_label and not is_blank(text)) for text in texts)
        count = len(numbers) - numbers.count(None)
        has_scores = count == len(numbers) if row < table.header else count or worded > (not has_a_label)
        dates = (
            text
            for column, text in cells.items()
            if is_day(text) and (kinds.get(column) == "day" or not label_in(text))
        )
        if row == table.header or not has_scores or word_in(cells[min(cells)]) in ("day", "tie-break"):
            day, last = next(dates, day), row if has_a_label or row == table.header else last
            continue
        day = next((text for column, text in labels.items() if kinds.get(column) == "day" and is_day(text)), day)
        leading = {column: text for column, text in cells.items() if column < first}
        line = Line(row, min(labels or cells), numbers, day, row > last + 1 or row in columns.breaks, after_names)
        words = map(word_in, (labels if has_a_label else labels | leading).values())
        line.word = next((word for word in words if word not in _SAY_NOTHING), None)
        for column, text in labels.items():
            if kinds[column] != "day" and (label := label_in(text)):
                line.marks[kinds[column] if label.kind == "bare" else label.kind] = label.number
            elif not is_day(text):
                line.is_odd, line.column = True, column
        line.is_odd |= row < table.header or line.marks.get("hub", 0) > HIGHEST_HUB
        line.is_odd |= not line.marks and not {"day", "game"}.issuperset(kinds.values())
        # Text where the labels would be, in a table whose other rows have none.
        line.is_odd |= not kinds and any(
            len(table.columns[column]) < len(table.columns[first]) for column in leading if row > table.header
        )
        last, after_names = row, False
        yield line


def _bare_kind(table: Table, columns: Columns, column: int) -> str:
    """Rounds count up, so other numbers under "Round" or under no heading are hubs."""
    kind = columns.labels[column]
    numbers = [label.number for text in table.columns.get(column, {}).values() if (label := label_in(text))]
    if kind not in ("round", "number") or not numbers or "hub" in columns.labels.values():
        return kind
    counts_up = numbers[0] == 1 or (numbers[0] > 0 and numbers[1:2] == [numbers[0] + 1])
    return kind if counts_up or max(numbers) > HIGHEST_HUB else "hub"


def score_at(table: Table, row: int, column: int, name: str) -> Score:
    """Refuses what is no score, with the name of its cell."""
    text = table.text(row, column)
    if (score := score_in(text)) is not None:
        return score
    if word_in(text) == "absent":
        return ABSENT
    if text == "?":
        warning = table.phrase(row, column, N_("Cell {cell}: the score of {name} is not known."), name=name)
        table.findings.warnings.append(table.findings.placed(warning))
        return None
    if not text:
        message = N_(
            "Cell {cell} has no score for {name}, and blank is not zero. "
            "Write the score, or “absent”, or ? if it is not known."
        )
    elif is_blank(text):
        message = N_("Cell {cell} has a dash for {name}, which could mean two things. Write 0, or “absent”.")
    else:
        message = N_("Cell {cell}: {text} is not a score for {name}. Write a whole number, up to {most}.")
    raise table.refusal(row, column, message, name=name, most=MAX_SCORE)
