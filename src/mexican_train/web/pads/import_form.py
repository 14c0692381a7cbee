"""What the form of an import says of a file's games: their names, days and rules, and which to leave out."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from mexican_train import Rules
from mexican_train.books.figures.played import Played
from mexican_train.logs.text import clean_name, require_distinct
from mexican_train.sheets.days import is_day
from mexican_train.sheets.reading import FoundGame
from mexican_train.sheets.sheets import Score, Sheet
from mexican_train.web.setup.form import SetupForm

#: A preview lists this many games, each with fields of its own.
LISTED = 50


class Previewed(NamedTuple):
    key: str
    title: str
    #: As it would be stored.
    sheet: Sheet
    day: str
    #: The day of a game in the book that has the same scores.
    twin: date | None
    left_out: bool


def previewed(
    games: Sequence[FoundGame], form: SetupForm, rules: Rules, played: Sequence[Played], today: date
) -> list[Previewed]:
    twins: dict[tuple[tuple[Score, ...], ...], list[date]] = {}
    for old in played:
        twins.setdefault(_scores_of(old.sheet), []).append(old.day)
    shown = []
    for sheet, key, title, day in games:
        days = twins.get(_scores_of(sheet), [])
        twin = day if day in days else next(iter(days), None)
        # One row of numbers could recur by chance on another day.
        is_same = twin is not None and (len(sheet.rounds) > 1 or day in (None, twin))
        offered = day or twin or (today if len(games) == 1 and not is_day(title) else "")
        written = form.fields.get(f"day:{key}", str(offered))
        left_out = form[f"twin:{key}"] == "skip" if form[f"twin:{key}"] else is_same
        # A sheet's own tie-break stands, as it does when the pad is opened.
        sheet = replace(sheet, tie_break=rules.tie_break) if sheet.tie_break == "shared" else sheet
        shown.append(Previewed(key, title, sheet, written, twin, left_out))
    return shown


def _scores_of(sheet: Sheet) -> tuple[tuple[Score, ...], ...]:
    """Without the names, which may have been merged since."""
    return tuple(row.scores for row in sheet.rounds)


def renamed(games: Sequence[Previewed], form: SetupForm) -> list[Previewed]:
    """With the names as they are corrected. Two spellings can become one person, unless they are in one game."""
    names = {name: form.fields.get(f"name:{name}", name) for game in games for name in game.sheet.players}
    names = {old: new if new == old else clean_name(new) for old, new in names.items()}
    sheets = [replace(game.sheet, players=tuple(names[name] for name in game.sheet.players)) for game in games]
    for sheet in sheets:
        require_distinct(sheet.players)
    return [game._replace(sheet=sheet) for game, sheet in zip(games, sheets, strict=True)]


def fingerprint(games: Sequence[Previewed]) -> str:
    """Of the results, so that nothing is stored with another winner than its preview showed."""
    results = [(game.sheet.totals, game.sheet.winners()) for game in games]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:16]
