"""A file's cells as text, and the limits on how many there may be."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final

from mexican_train.phrases import N_, Phrase
from mexican_train.plain_text import one_line
from mexican_train.refusals import BadInput

MAX_BYTES: Final = 1_000_000
MOST_WORKSHEETS, MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 100, 300, 100, 200
_MOST_CELLS, _MOST_CHARACTERS = 20_000, 150_000

#: The cells that are not empty, by row and column from 0.
Grid = dict[tuple[int, int], str]
#: By the worksheet's name. A text file has one, with no name.
Grids = dict[str, Grid]

UNREADABLE = N_("This is not a CSV, TSV or xlsx file that can be read. Save it as one of those, without a password.")


def cell_name(row: int, column: int) -> str:
    letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
    return f"{letters}{row + 1}"


def grid_of(rows: Iterable[Iterable[Any]]) -> Grid:
    grid = {}
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value in (None, "") or not (text := one_line(str(value)[:_LONGEST_CELL])):
                continue
            if row >= MOST_ROWS or column >= _MOST_COLUMNS:
                message = N_("A score sheet can have at most {rows} rows and {columns} columns.")
                raise BadInput(Phrase(message, rows=MOST_ROWS, columns=_MOST_COLUMNS))
            grid[row, column] = text
    return grid


def rows_of(grid: Grid) -> list[list[str]]:
    rows: list[list[str]] = [[] for _ in range(1 + max((row for row, _ in grid), default=-1))]
    for (row, column), text in sorted(grid.items()):
        rows[row] += [*[""] * (column - len(rows[row])), text]
    return rows


def within_limits(grids: Grids) -> Grids:
    texts = [text for grid in grids.values() for text in grid.values()]
    if not texts:
        raise BadInput(Phrase(N_("The file is empty.")))
    if len(grids) > MOST_WORKSHEETS or len(texts) > _MOST_CELLS or sum(map(len, texts)) > _MOST_CHARACTERS:
        message = N_("A file can have at most {cells} filled cells, with {characters} characters in all.")
        raise BadInput(Phrase(message, cells=_MOST_CELLS, characters=_MOST_CHARACTERS))
    return {name: grid for name, grid in grids.items() if grid}
