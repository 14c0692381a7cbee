"""The form that imports a file. Its preview carries the file's cells, so that the server need keep nothing."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from mexican_train.books.figures.played import Played
from mexican_train.refusals import Refusal
from mexican_train.sheets.doubts import Choices
from mexican_train.sheets.files import to_csv
from mexican_train.sheets.grids import Grids, grid_of, rows_of, within_limits
from mexican_train.sheets.reading import MOST_GAMES, read_sheet
from mexican_train.sheets.seasons import FoundGame
from mexican_train.sheets.sheets import Score, Sheet

_read_rows = TypeAdapter(dict[str, list[list[str]]]).validate_json


class Previewed(NamedTuple):
    found: FoundGame
    #: Its sheet, as the form sends it back.
    checked: str
    day: str
    #: A game in the book that has the same scores.
    twin: Played | None
    skipped: bool


def previewed(games: Sequence[FoundGame], posted: FormData, played: Sequence[Played]) -> list[Previewed]:
    """What was entered stays with its game: by place, or by its scores where a tick has changed the number of games."""
    checked, typed = [to_csv(game.sheet).decode() for game in games], texts(posted, "day")
    before = {tuple(text.splitlines()): place for place, text in enumerate(texts(posted, "checked")[: len(typed)])}
    today = date.today() if len(games) == 1 and not games[0].is_dated else ""
    twins = {_scores_of(game.sheet): game for game in played}
    asked, skipped = set(texts(posted, "twin")), set(texts(posted, "skip"))
    shown = []
    for place, (game, text) in enumerate(zip(games, checked, strict=True)):
        was = place if len(typed) == len(games) else before.get(tuple(text.splitlines()))
        day, twin = str(game.day or today) if was is None else typed[was], twins.get(_scores_of(game.sheet))
        # One row of numbers could recur by chance on another day.
        is_same = twin is not None and (len(game.sheet.rounds) > 1 or game.day in (None, twin.day))
        shown.append(Previewed(game, text, day, twin, str(was) in skipped if str(was) in asked else is_same))
    return shown


def _scores_of(sheet: Sheet) -> tuple[tuple[Score, ...], ...]:
    """Without the names, which may have been merged since."""
    return tuple(row.scores for row in sheet.rounds)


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
