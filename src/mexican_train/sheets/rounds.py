"""From a table's rows to games: where each begins, which rows are rounds, and whether the totals agree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, takewhile
from typing import Literal

from mexican_train.phrases import N_
from mexican_train.sheets.cells import is_blank, name_in, word_in
from mexican_train.sheets.lines import Line, score_at
from mexican_train.sheets.sheets import ABSENT, MAX_ROUNDS, Row, Sheet
from mexican_train.sheets.tables import NEW_GAME, Table
from mexican_train.sheets.typed_scores import is_starred

WHAT_IS_THIS = N_("What are the numbers at cell {cell}?")
_SUMS, _EXTRAS = ("total", "subtotal"), ("start", "bonus")


def sums_of(lines: Sequence[Line]) -> list[int]:
    return [sum(filter(None, numbers)) for numbers in zip(*(line.numbers for line in lines), strict=True)]


def is_sum(line: Line, sums: Sequence[int]) -> bool:
    pairs = [(number, total) for number, total in zip(line.numbers, sums, strict=True) if number is not None]
    return len(pairs) > 1 and all(number == total for number, total in pairs)


def is_near(line: Line, sums: Sequence[int]) -> bool:
    """Whether it could be these totals, with a slip or two."""
    gaps = [abs((number or 0) - total) for number, total in zip(line.numbers, sums, strict=True)]
    return (5 * sum(gaps) <= sum(sums) and 0 not in line.numbers) or (2 * gaps.count(0) > len(gaps) and sum(sums) > 0)


def games_in(table: Table, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each game's rounds, which have no word, among its totals and extra points."""
    game, rounds = list[Line](), list[Line]()
    days = [line.day for line in lines if line.is_plain]
    by_day = len(set(days)) < len(days)  # Some play one round a day.
    for line, following in pairwise([*lines, *lines[-1:]]):
        if not line.word and (line.is_odd or not line.marks):
            line.word = _word_for(
                table,
                line,
                [] if line.after_names and not line.is_odd else [other for other in game if other.word not in _SUMS],
            )
        if line.word not in (None, "whole-game", *_SUMS, *_EXTRAS):
            continue
        if not line.word and rounds and _begins_a_game(table, game, rounds, line, following, by_day=by_day):
            own = list(takewhile(lambda other: other.word == "start", reversed(game)))
            own = own if own and (own[-1].after_a_gap or game[-len(own) - 1].word == "total") else []
            yield game[: len(game) - len(own)]
            game, rounds = own, []
        game.append(line)
        if not line.word:
            rounds.append(line)
        if len(game) > 3 * MAX_ROUNDS or len(rounds) > MAX_ROUNDS:
            raise table.refusal(
                line.row, line.column, N_("Cell {cell}: a sheet can have {most} rounds."), most=MAX_ROUNDS
            )
    yield game


def _word_for(table: Table, line: Line, before: list[Line]) -> Literal["total", "start", "fact"] | None:
    """For a row whose label does not say. One that is the sum of those above is their total, in any language."""
    sums, is_enough = sums_of(before), len(before) > (not line.is_odd)
    if is_enough and is_sum(line, sums):
        return "total"
    if line.row < table.header and line.numbers == list(range(1, len(line.numbers) + 1)):
        return "fact"  # The places, before the names.
    if not line.is_odd and not (is_enough and is_near(line, sums)):
        return None
    answer = table.ask("row", line.row, line.column, WHAT_IS_THIS)
    return None if answer == "round" else "total" if answer == "total" else "start" if answer == "add" else "fact"


def _begins_a_game(
    table: Table, game: list[Line], rounds: list[Line], line: Line, following: Line, *, by_day: bool
) -> bool:
    """It does where the game's number changes or the rounds start again. Any other break is asked about."""
    last, marks = rounds[-1], line.marks
    if "game" in marks and marks["game"] != next(
        (other.marks["game"] for other in rounds if "game" in other.marks), None
    ):
        return len(marks) > 1 or len(rounds) > 1 or "game" not in last.marks or _asked(table, line)
    between = [*takewhile(lambda other: other is not last, reversed(game)), line]
    is_new_day, is_after_totals = by_day and line.day != last.day, any(other.word == "total" for other in between)
    is_after_names = any(other.after_names for other in between)
    is_parted = is_after_totals or line.day != last.day or any(other.after_a_gap for other in between)
    kind = next((kind for kind in ("round", "number", "hub") if kind in marks), None)
    if kind is None:
        return is_new_day or is_after_names or (is_parted and line.day == last.day and _asked(table, line))
    seen = [other.marks[kind] for other in rounds if kind in other.marks]
    if marks[kind] not in seen and (kind == "hub" or marks[kind] > min(seen, default=0)):
        return (is_new_day or (kind == "hub" and (is_after_totals or is_after_names))) and _asked(table, line)
    steps = [after - before for before, after in pairwise([*seen, marks[kind]])]
    steps += [following.marks.get(kind, marks[kind]) - marks[kind]] if steps[-1] == 0 else []
    turns = [step for step, _ in groupby(steps)]
    if kind == "hub" and steps.count(0) < 2 and turns in ([1, -1], [-1, 1], [1, 0, -1], [-1, 0, 1]):
        return is_parted and (marks[kind] == seen[0] or _asked(table, line))  # The hubs go up and come down again.
    if (is_parted and marks[kind] in seen) or (len(seen) > 1 and marks[kind] == seen[0] == 1 and kind != "hub"):
        return True
    if marks[kind] not in seen:
        return _asked(table, line)
    if len(seen) > 1 and marks[kind] == seen[0]:
        return (len(seen) > 2 and abs(sum(steps[:-1])) == len(seen) - 1) or _asked(table, line)
    twice = (
        N_("Cell {cell}: hub {number} is there twice.")
        if kind == "hub"
        else N_("Cell {cell}: round {number} is there twice.")
    )
    raise table.refusal(line.row, line.column, twice, number=marks[kind])


def _asked(table: Table, line: Line) -> bool:
    return table.ask("split", line.row, line.column, NEW_GAME) != "same"


def are_running_totals(table: Table, games: list[list[Line]]) -> bool | None:
    """Asked if the numbers hardly ever fall, or the totals are the last round over again. None leaves the table out."""
    steps, ends = list[int](), list[Line]()
    for game in games:
        rounds = [line for line in game if not line.word]
        if len(rounds) > 1:
            written, sums = (
                [line.numbers for line in game if line.word == "total"],
                sums_of([line for line in game if line.word not in _SUMS]),
            )
            if any(is_sum(line, sums) for line in game if line.word == "total"):
                return False
            ends += [rounds[-1]] * (0 not in rounds[-1].numbers or len(rounds) > 3 or rounds[-1].numbers in written)
            pairs = (pair for lines in pairwise(rounds) for pair in zip(*(line.numbers for line in lines), strict=True))
            steps += [after - before for before, after in pairs if before is not None and after is not None]
    if (
        table.is_ours
        or not ends
        or sum(step < 0 for step in steps) > len(steps) // 6
        or (len(steps) < 4 and 0 not in steps)
    ):
        return False
    question = N_("The numbers keep rising up to cell {cell}. What are they?")
    answer = table.ask("running", ends[0].row, ends[0].column, question)
    return None if answer in (None, "skip") else answer == "running"


class Game:
    """One game's rows, for the players who have a score in it."""

    def __init__(self, table: Table, players: dict[int, str], outcome: int | None, lines: list[Line]) -> None:
        self._table, self._outcome, self._lines = table, outcome, lines
        self._played = [line for line in lines if line.word in (None, "whole-game")]
        if not table.is_ours:
            # A form that is not filled in has 0 for everybody. With nothing but totals, those are the game.
            self._played = [line for line in self._played if len(players) < 3 or set(line.numbers) != {0}]
            self._played = self._played or [line for line in lines if line.word == "total" and any(line.numbers)][:1]
        self._players = {
            column: name
            for column, name in players.items()
            if table.is_ours
            or not self._played
            or any(_is_there(table.text(line.row, column)) for line in self._played)
        }
        self._places = [place for place, column in enumerate(players) if column in self._players]

    def sheet(self, *, running: bool) -> Sheet:
        rounds, starts = [self._round(line) for line in self._played], [0] * len(self._players)
        if running:
            rounds = list(_differences(rounds))
        for line in self._lines:
            if line.word in _EXTRAS:
                starts = [start + extra for start, extra in zip(starts, self._extras(line), strict=True)]
        totals_only = len(rounds) == 1 and self._played[0].word is not None
        sheet = Sheet(tuple(self._players.values()), tuple(rounds), tuple(starts), totals_only=totals_only)
        return self._checked(sheet if self._table.is_ours or running else self._without_leavers(sheet))

    def _round(self, line: Line) -> Row:
        table, names = self._table, list(self._players.values())
        scores = tuple(score_at(table, line.row, column, name) for column, name in self._players.items())
        outs = [player for player, column in enumerate(self._players) if is_starred(table.text(line.row, column))]
        written = name_in(table.text(line.row, self._outcome)) if self._outcome is not None else ""
        outs = outs or [player for player, name in enumerate(names) if name.casefold() == written.casefold()]
        outcome: int | Literal["blocked"] | None = "blocked" if word_in(written) == "blocked" else None
        return Row(line.marks.get("hub"), scores, outs[0] if len(outs) == 1 else outcome)

    def _extras(self, line: Line) -> list[int]:
        table = self._table
        scores = [
            0 if is_blank(table.text(line.row, column)) else score_at(table, line.row, column, name)
            for column, name in self._players.items()
        ]
        extras = [score if isinstance(score, int) else 0 for score in scores]
        question = N_("Is the bonus at cell {cell} added or taken off?")
        if line.word == "bonus" and max(extras) > 0 and table.ask("bonus", line.row, line.column, question) != "add":
            return [-abs(extra) for extra in extras]
        return extras

    def _without_leavers(self, sheet: Sheet) -> Sheet:
        """Somebody who was away is often given 0, and would win by it."""
        rounds = list(sheet.rounds)
        for player, (column, name) in enumerate(self._players.items()):
            shared = [row.scores[player] == 0 and row.scores.count(0) > 1 for row in sheet.rounds]
            count = len(list(takewhile(bool, reversed(shared))))
            question = N_("From cell {cell} on, {name} always has 0 beside another 0. Did they play those rounds?")
            key = ""
            if sheet.totals_only:
                count, key = rounds[0].scores[player] == 0, f"zeros:{name}"
                question = N_("{name} has 0 for a whole game, as in cell {cell}. Did they play such games?")
            if (
                count > (not sheet.totals_only)
                and self._table.ask("zeros", self._played[-count].row, column, question, key, name=name) == "left"
            ):
                rounds[-count:] = [
                    replace(row, scores=(*row.scores[:player], ABSENT, *row.scores[player + 1 :]))
                    for row in rounds[-count:]
                ]
        return replace(sheet, rounds=tuple(rounds))

    def _checked(self, sheet: Sheet) -> Sheet:
        """A total may be of the rounds so far, or of those since the last one."""
        sums, since = [line for line in self._lines if line.word in _SUMS and line not in self._played], 0
        for line in sums:
            count = sum(other.row < line.row for other in self._played) or len(self._played)
            parts = (
                replace(sheet, rounds=sheet.rounds[:count]),
                Sheet(sheet.players, sheet.rounds[since:count], (0,) * len(sheet.players)),
            )
            written, since = [line.numbers[place] for place in self._places], count
            wrong = [
                [player for player, total in enumerate(part.totals) if written[player] not in (None, total)]
                for part in parts
            ]
            is_partial = line.word == "subtotal" or count < len(self._played)
            if not wrong[0] or (
                is_partial and (not wrong[1] or written == replace(parts[0], starts=parts[1].starts).totals)
            ):
                continue
            player, totals = wrong[0][0], parts[0].totals
            question = N_("Cell {cell} says {text} for {name}, but the rounds add up to {sum}. Which is right?")
            column, name = list(self._players.items())[player]
            if self._table.ask("totals", line.row, column, question, name=name, sum=totals[player]) == "written":
                mended = (
                    0 if number is None else number - total for number, total in zip(written, totals, strict=True)
                )
                sheet = replace(sheet, starts=tuple(map(sum, zip(sheet.starts, mended, strict=True))))
        return sheet


def _is_there(text: str) -> bool:
    return not is_blank(text) and word_in(text) != "absent"


def _differences(rounds: list[Row]) -> Iterator[Row]:
    so_far = dict[int, int]()
    for row in rounds:
        numbers = {player: score for player, score in enumerate(row.scores) if isinstance(score, int)}
        own = {player: score - so_far.get(player, 0) for player, score in numbers.items()}
        so_far |= numbers
        yield replace(row, scores=tuple(own.get(player, score) for player, score in enumerate(row.scores)))
