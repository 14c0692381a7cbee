"""Files that a browser saves."""

from __future__ import annotations

import asyncio
from datetime import date

from fastapi import Response

from mexican_train.refusals import Refusal
from mexican_train.sheets.files import to_csv, to_xlsx
from mexican_train.sheets.sheets import Sheet
from mexican_train.web.shell.language import Language

_TYPES = {
    "json": "application/json",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "ics": "text/calendar; charset=utf-8",
    "zip": "application/zip",
}


def download(content: str | bytes, name: str, suffix: str) -> Response:
    """`name` must not be users' text."""
    headers = {"Content-Disposition": f'attachment; filename="mexican-train-{name}.{suffix}"'}
    return Response(content, media_type=_TYPES[suffix], headers=headers)


async def sheet_download(sheet: Sheet, day: date, name: str, suffix: str, language: Language) -> Response:
    if suffix not in ("csv", "xlsx"):
        raise Refusal("no-such-page")
    if suffix == "csv":
        return download(to_csv(sheet, language.gettext, language.delimiter, day), name, suffix)
    return download(await asyncio.to_thread(to_xlsx, sheet, language.gettext, day), name, suffix)
