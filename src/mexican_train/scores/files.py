"""A score sheet as CSV or xlsx. `reading.py` reads either back the same."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable
from typing import Any

from mexican_train.phrases import N_
from mexican_train.scores.sheets import ABSENT, Sheet

Gettext = Callable[[str], str]


def as_text(text: str) -> str:
    """A spreadsheet would run a CSV cell that starts like a formula. An apostrophe keeps it text."""
    return re.sub(r"^(?=[-=+@'])", "'", text)


def _rows(sheet: Sheet, gettext: Gettext, names: list[str]) -> list[list[Any]]:
    words = {ABSENT: gettext(N_("absent")), None: "?"}
    outcomes: dict[object, str] = dict(enumerate(names))
    outcomes["blocked"] = "(" + gettext(N_("blocked")) + ")"
    rows: list[list[Any]] = [[gettext(N_("Round")), gettext(N_("Hub")), *names, gettext(N_("Went out"))]]
    if any(sheet.starts):
        rows.append([gettext(N_("Starting score")), None, *sheet.starts, None])
    for number, row in enumerate(sheet.rounds, 1):
        scores = [score if isinstance(score, int) else words[score] for score in row.scores]
        rows.append([number, row.hub, *scores, outcomes.get(row.outcome)])
    return [*rows, [gettext(N_("Total")), None, *sheet.totals, None]]


def to_csv(sheet: Sheet, gettext: Gettext = str, delimiter: str = ",") -> bytes:
    text = io.StringIO()
    # Every text is quoted, so that a spreadsheet which expects another delimiter cannot split a name into a formula.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(_rows(sheet, gettext, list(map(as_text, sheet.players))))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read "Å".


def to_xlsx(sheet: Sheet, gettext: Gettext = str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    book, file = Workbook(), io.BytesIO()
    page: Any = book.active
    # A cell of type text is never a formula, so only a name that itself starts with an apostrophe needs another.
    rows = _rows(sheet, gettext, [as_text(name) if name.startswith("'") else name for name in sheet.players])
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = page.cell(number, column, value)
            cell.font, cell.alignment = Font(bold=number in (1, len(rows))), Alignment(horizontal="right")
            page.column_dimensions[cell.column_letter].width = 14
            if isinstance(value, str):
                cell.data_type, cell.quotePrefix = "s", True
    page.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
