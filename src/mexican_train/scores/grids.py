"""From the bytes of a CSV, TSV or xlsx file to cells of text."""

from __future__ import annotations

import csv
import io
import json
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any, Final

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput

MAX_BYTES: Final = 1_000_000
MAX_UNPACKED: Final = 20_000_000
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 300, 100, 200

#: The cells that are not empty, by row and column from 0.
Grid = dict[tuple[int, int], str]

_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_UNREADABLE = N_("This is not a CSV, TSV or xlsx file that can be read. Save it as one of those, without a password.")


def read_grid(data: bytes, worksheet: str | None = None) -> Grid:
    if len(data) > MAX_BYTES:
        raise BadInput(Phrase(N_("The file is larger than the limit of {most} MB."), most=MAX_BYTES // 1_000_000))
    grid = _workbook(data, worksheet) if data.startswith(b"PK\x03\x04") else _text(data)
    if not grid:
        raise BadInput(Phrase(N_("The file is empty.")))
    return grid


def cell_name(row: int, column: int) -> str:
    letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
    return f"{letters}{row + 1}"


def _grid(rows: Iterable[Iterable[Any]]) -> Grid:
    grid = {}
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            if value in (None, "") or not (text := " ".join(_UNSEEN.sub(" ", str(value)[:_LONGEST_CELL]).split())):
                continue
            if row >= _MOST_ROWS or column >= _MOST_COLUMNS:
                message = N_("A score sheet can have at most {rows} rows and {columns} columns.")
                raise BadInput(Phrase(message, rows=_MOST_ROWS, columns=_MOST_COLUMNS))
            grid[row, column] = unicodedata.normalize("NFC", text)
    return grid


def _text(data: bytes) -> Grid:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\x00" in text or "\ufffd" in text:
        raise BadInput(Phrase(_UNREADABLE))
    text = re.sub(r'\A"?sep=.\"?[\r\n]+', "", text)

    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t")

    def cells_in_a_row(delimiter: str) -> int:
        # Decimal commas split rows too, but not the row of names. The comma also loses a tie.
        counts = [sum(map(bool, row)) for row, _ in zip(rows(delimiter), range(_MOST_ROWS), strict=False)]
        return sum(count > 1 for count in counts)

    try:
        return _grid(rows(max("\t;,|", key=cells_in_a_row)))
    except csv.Error:
        raise BadInput(Phrase(_UNREADABLE)) from None


def _workbook(data: bytes, worksheet: str | None) -> Grid:
    try:
        # No member is read past the size that it declares.
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
            message = N_("The workbook unpacks to more than the limit of {most} MB.")
            raise BadInput(Phrase(message, most=MAX_UNPACKED // 1_000_000))
        # A formula that no spreadsheet has worked out has no value, and then its own text stands.
        written, values = (_worksheets(data, worksheet, values=each) for each in (False, True))
    except BadInput:
        raise
    except Exception:  # openpyxl raises whatever its parts do.
        raise BadInput(Phrase(_UNREADABLE)) from None
    grids = {name: _without_blank_formulas(written[name], grid) for name, grid in values.items()}
    filled = [name for name, grid in grids.items() if sum(text.isdigit() for text in grid.values()) > 1]
    if len(filled) > 1 or not grids:
        message = N_("Say which worksheet to read: {names}.") if grids else N_("There is no worksheet called {names}.")
        raise BadInput(Phrase(message, names=", ".join(map(quote, filled or [str(worksheet)]))))
    return grids[filled[0]] if filled else max(grids.values(), key=len)


def _without_blank_formulas(written: Grid, values: Grid) -> Grid:
    worked_out = any(text.startswith("=") and values.get(place, text) != text for place, text in written.items())
    return values if worked_out else written


def _worksheets(data: bytes, only: str | None, *, values: bool) -> dict[str, Grid]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)
        sheets: list[Any] = [sheet for sheet in book.worksheets if only in (None, sheet.title)]
        for sheet in sheets:
            sheet.reset_dimensions()  # A file's own word for its size is often wrong.
        return {sheet.title: _grid(_at_most(sheet.iter_rows(values_only=True))) for sheet in sheets}


def _at_most(rows: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...]]:
    """A few bytes can name row four billion, and openpyxl would then make up every row before it."""
    cells = 0
    for row in rows:
        cells += len(row) + 1
        if cells > 2_000_000:
            raise ValueError("too many empty cells")
        yield row
