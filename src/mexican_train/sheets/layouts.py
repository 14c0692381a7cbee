"""Finding the row of names in a grid. Players as rows are turned to be columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import islice

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.sheets.cells import label_in, name_in, score_in, word_in
from mexican_train.sheets.days import is_day
from mexican_train.sheets.grids import Grid, cell_name
from mexican_train.sheets.sheets import MAX_PLAYERS

NO_PLAYERS = N_("No row or column has the names of two or more players, with their scores beside it.")
_LATEST_HEADER, _CELLS_LOOKED_AT = 40, 30

Lines = dict[int, dict[int, str]]


class Layout:
    def __init__(self, rows: Lines, columns: Lines, header: int, *, turned: bool) -> None:
        self.rows, self.columns, self.header, self.turned = rows, columns, header, turned

    @property
    def top(self) -> int:
        """The file's first row below any titles."""
        return min(self.columns) if self.turned else self.header

    def text(self, row: int, column: int) -> str:
        return self.rows.get(row, {}).get(column, "")

    def below(self, column: int) -> dict[int, str]:
        return {row: text for row, text in self.columns.get(column, {}).items() if row > self.header}

    def heading(self, column: int) -> str:
        """A cell that is merged with the one above or below has its text in only one of them."""
        above, below = (self.text(self.header + step, column) for step in (-1, 1))
        return self.text(self.header, column) or next((text for text in (above, below) if word_in(text)), "")

    @cached_property
    def is_our_own(self) -> bool:
        """In a sheet that we wrote, all between these headings are names, even "Total" or "12"."""
        headings = self.rows[self.header]
        words = [word_in(text) for text in headings.values()]
        if self.turned or len(words) < 5 or words[:2] != ["round", "hub"] or words[-1] != "out":
            return False
        first, _, *names, _ = headings
        totals = (row for row, text in self.below(first).items() if word_in(text) == "total")
        return any(all(self.text(row, column) for column in names) for row in totals)

    def phrase(self, row: int, column: int, text: str, /, **params: object) -> Phrase:
        """Something said of one cell, which is named as the file has it."""
        return Phrase(text, cell=self.cell(row, column), text=quote(self.text(row, column)), **params)

    def cell(self, row: int, column: int) -> str:
        return cell_name(column, row) if self.turned else cell_name(row, column)

    def refusal(self, row: int, column: int, text: str, /, **params: object) -> BadInput:
        return BadInput(self.phrase(row, column, text, **params))


def find_layout(grid: Grid, known: Collection[str]) -> Layout:
    """`known` has names, in lower case, that are people's whatever they look like."""
    rows: Lines = defaultdict(dict)
    columns: Lines = defaultdict(dict)
    for (row, column), text in sorted(grid.items()):
        rows[row][column] = columns[column][row] = text
    rows, columns = dict(rows), dict(sorted(columns.items()))
    candidates = [
        Layout(one, other, header, turned=one is columns)
        for one, other in ((rows, columns), (columns, rows))
        for header in list(one)[:_LATEST_HEADER]
    ]
    likeness, layout = max(((_likeness(each, known), each) for each in candidates), key=lambda pair: pair[0])
    if likeness[0] < 2:
        raise BadInput(Phrase(NO_PLAYERS))
    return _without_titles(layout) if layout.turned else layout


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    worded = any(map(str.isalpha, text)) and label_in(text) is None and word_in(text) is None and not is_day(text)
    return worded or name_in(text).startswith("=")


def _likeness(layout: Layout, known: Collection[str]) -> tuple[int, bool, int]:
    """How many names head a column of scores, whether a heading is beside them, and how many have a score next."""
    if layout.is_our_own:
        return MAX_PLAYERS + 1, True, 0
    headings = layout.rows[layout.header]
    named = [
        column
        for column, text in headings.items()
        if text.casefold() in known or is_name(text) or word_in(text) in ("extreme", "out")
    ]
    # A name in a merged cell may stand over its scores' left neighbour.
    under = (layout.below(each) or ({} if each + 1 in headings else layout.below(each + 1)) for each in named)
    scored = [[score_in(text) is not None for text in islice(texts.values(), _CELLS_LOOKED_AT)] for texts in under]
    columns = [found for found in scored if 2 * sum(found) >= len(found) > 0]
    corner = {word_in(text) for text in headings.values()} & {"round", "hub", "players", "day"}
    unplayed = not columns and scored.count([]) > 1 and _has_labels(layout)
    return len(columns) or 2 * unplayed, bool(corner), sum(found[0] for found in columns)


def _has_labels(layout: Layout) -> bool:
    below = (text for row, cells in layout.rows.items() if row > layout.header for text in cells.values())
    return any(label_in(text) or word_in(text) for text in below)


def _without_titles(layout: Layout) -> Layout:
    """Turned, a title or a comment would be a player. It stands before the rounds' labels, or has no digit."""
    longest = max(len(layout.below(column)) for column in layout.columns)
    labels = next((column for column in layout.columns if _labels_the_rounds(layout, column, longest)), None)
    scored = [each for each in layout.columns if any(map(str.isdigit, "".join(layout.below(each).values())))]
    first = min(scored, default=0) if labels is None else labels
    last = max(scored) if len(scored) > 2 else max(layout.columns)
    columns = {column: cells for column, cells in layout.columns.items() if first <= column <= last}
    rows = {row: {at: text for at, text in cells.items() if at in columns} for row, cells in layout.rows.items()}
    return Layout({row: cells for row, cells in rows.items() if cells}, columns, layout.header, turned=True)


def _labels_the_rounds(layout: Layout, column: int, longest: int) -> bool:
    corner, texts = layout.text(layout.header, column), layout.below(column).values()
    is_corner = not corner or word_in(corner) in ("round", "hub", "players", "day")
    is_first = not any(len(layout.below(other)) == longest and _all_scores(layout, other) for other in range(column))
    return (
        is_corner
        and is_first
        and 2 * sum(bool(label_in(text) or word_in(text) or is_day(text)) for text in texts) >= longest
    )


def _all_scores(layout: Layout, column: int) -> bool:
    return all(score_in(text) is not None for text in layout.below(column).values())
