"""A sheet with a row for each game, which is how families keep a season."""

from __future__ import annotations

import re
from datetime import date
from typing import NamedTuple

from mexican_train.sheets.cells import is_dash, score_in, word_in
from mexican_train.sheets.columns import Columns
from mexican_train.sheets.days import days_in, is_day
from mexican_train.sheets.doubts import Notes
from mexican_train.sheets.layouts import Layout
from mexican_train.sheets.rounds import NOT_A_SCORE, ROW_LEFT_OUT
from mexican_train.sheets.sheets import MAX_SCORE, Row, Sheet


class FoundGame(NamedTuple):
    sheet: Sheet
    #: None if the file does not say, or not clearly.
    day: date | None = None
    #: The worksheet's name, or the date as it was written.
    title: str = ""
    #: Whether the file gives a date, clear or not.
    is_dated: bool = False


def is_season(layout: Layout, columns: Columns) -> bool:
    """Its rows have different dates and nothing calls them rounds; or they are called games, and nobody has 0."""
    if _are_called_games(layout, columns):
        return True
    if columns.day is None or len({text for text in layout.below(columns.day).values() if not word_in(text)}) < 2:
        return False
    headings = [layout.heading(column).casefold() for column in columns.labels]
    return columns.hubs is None and all(
        re.match("game|spill|#|nr|no|$", text) or not word_in(text) for text in headings
    )


def _are_called_games(layout: Layout, columns: Columns) -> bool:
    if len(columns.labels) != 1 or not re.fullmatch("(?i)games?|spill", layout.heading(columns.labels[0])):
        return False
    scores = [score_in(text) for column in columns.players for text in layout.below(column).values()]
    return len(layout.below(columns.labels[0])) > 1 and all(score is None or score > 0 for score in scores)


def read_season(layout: Layout, columns: Columns, notes: Notes) -> list[FoundGame]:
    games: list[FoundGame] = []
    for row, cells in layout.rows.items():
        texts = {column: cells.get(column, "") for column in columns.players}
        if row <= layout.header or not any(character.isdigit() for text in texts.values() for character in text):
            continue
        written = layout.text(row, columns.labels[0] if columns.day is None else columns.day)
        is_summary = word_in(cells[min(cells)]) is not None or (not written and _are_sums(texts, columns, games))
        scores = {} if is_summary else _scores(layout, columns, row)
        if len(scores) < 2:
            notes.warnings.append(layout.phrase(row, min(cells), ROW_LEFT_OUT))
            continue
        sheet = Sheet(tuple(scores), (Row(None, tuple(scores.values())),), (0,) * len(scores), totals_only=True)
        games.append(FoundGame(sheet, title=written, is_dated=is_day(written)))
    days = days_in([game.title for game in games])
    return [game._replace(day=day) for game, day in zip(games, days, strict=True)]


def _scores(layout: Layout, columns: Columns, row: int) -> dict[str, int]:
    """In a season a blank is somebody who was not there."""
    scores = {}
    for column, name in columns.players.items():
        text = layout.text(row, column)
        if text and not is_dash(text) and word_in(text) != "absent":
            if (score := score_in(text)) is None:
                raise layout.refusal(row, column, NOT_A_SCORE, name=name, most=MAX_SCORE)
            scores[name] = score
    return scores


def _are_sums(texts: dict[int, str], columns: Columns, games: list[FoundGame]) -> bool:
    totals = [dict(zip(game.sheet.players, game.sheet.totals, strict=True)) for game in games]
    return all(
        text.removesuffix(".0") in ("", str(sum(each.get(columns.players[column], 0) for each in totals)))
        for column, text in texts.items()
    )
