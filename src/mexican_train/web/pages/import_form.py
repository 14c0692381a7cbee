"""The form that imports a file. Its preview carries the file's cells, so that the server need keep nothing."""

from __future__ import annotations

import json
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from mexican_train.refusals import Refusal
from mexican_train.scores.doubts import Choices
from mexican_train.scores.grids import Grids, grid_of, rows_of, within_limits
from mexican_train.scores.reading import MOST_GAMES, read_sheet
from mexican_train.scores.sheets import Sheet

_read_rows = TypeAdapter(dict[str, list[list[str]]]).validate_json


def texts(posted: FormData, name: str) -> list[str]:
    return [value for value in posted.getlist(name) if isinstance(value, str)]


def carried(grids: Grids) -> str:
    return json.dumps({name: rows_of(grid) for name, grid in grids.items()}, ensure_ascii=False, separators=(",", ":"))


def grids_from(text: str) -> Grids:
    try:
        return within_limits({name: grid_of(rows) for name, rows in _read_rows(text).items()})
    except ValidationError:
        raise Refusal("unreadable") from None


def choices_in(posted: FormData, members: Sequence[str]) -> Choices:
    ticked = set(texts(posted, "tick"))
    return Choices(
        members=tuple(members), ticks={key: key in ticked for key in " ".join(texts(posted, "offered")).split()}
    )


def checked_sheets(checked: Sequence[str]) -> list[Sheet]:
    if len(checked) > MOST_GAMES:
        raise Refusal("unreadable")
    return [read_sheet(text.encode(errors="replace")).sheet for text in checked]
