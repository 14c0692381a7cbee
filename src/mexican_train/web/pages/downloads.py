"""Files that a browser saves."""

from __future__ import annotations

import asyncio

from fastapi import Response

from mexican_train.refusals import Refusal
from mexican_train.scores.files import to_csv, to_xlsx
from mexican_train.scores.sheets import Sheet
from mexican_train.web.words.language import Language

_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def download(content: str | bytes, name: str, suffix: str) -> Response:
    """`name` must not be users' text."""
    headers = {"Content-Disposition": f'attachment; filename="mexican-train-{name}.{suffix}"'}
    return Response(content, media_type=_TYPES[suffix], headers=headers)


def csv_in(language: Language, sheet: Sheet) -> bytes:
    # A spreadsheet whose language keeps the comma for decimals expects semicolons.
    return to_csv(sheet, language.gettext, ";" if language.decimal_mark == "," else ",")


async def sheet_download(sheet: Sheet, name: str, suffix: str, language: Language) -> Response:
    if suffix not in ("csv", "xlsx"):
        raise Refusal("no-such-page")
    content = csv_in(language, sheet) if suffix == "csv" else await asyncio.to_thread(to_xlsx, sheet, language.gettext)
    return download(content, name, suffix)
