"""The games in a file. The reading is right, or it asks: docs/scores.md has its principles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import median
from typing import NamedTuple

from mexican_train.engine.errors import quote
from mexican_train.engine.rules import CHOICES
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.sheets.cells import word_in
from mexican_train.sheets.columns import Columns
from mexican_train.sheets.days import days_in, is_day
from mexican_train.sheets.grids import Grid
from mexican_train.sheets.lines import Line, lines_of
from mexican_train.sheets.opening import read_grids
from mexican_train.sheets.questions import Choices, Findings, Question
from mexican_train.sheets.rounds import WHAT_IS_THIS, Game, are_running_totals, games_in, is_near, is_sum
from mexican_train.sheets.sheets import MAX_PLAYERS, Sheet
from mexican_train.sheets.tables import NO_PLAYERS, Table, find_tables

MOST_GAMES = 5000
#: A table's sheet numbers two people of one name, which makes it longer.
_LONGEST_NAME, _LONGEST_OWN_NAME = 40, 50
#: Most rounds cost less than this, and most games more.
_USUAL_ROUND = 40


class FoundGame(NamedTuple):
    sheet: Sheet
    #: The cell where it begins, which tells it from the file's other games.
    key: str
    #: Its date as it was written, or else the worksheet's name.
    title: str
    #: None if the file does not say, or not clearly.
    day: date | None = None


@dataclass
class Reading:
    """Its games stand only if no question is open and nothing is refused."""

    games: list[FoundGame] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    warnings: list[Phrase] = field(default_factory=list)
    #: Whether each headed column of numbers is a player's.
    columns: dict[str, bool] = field(default_factory=dict)
    refusal: Phrase | None = None
    #: The worksheets with names and scores, readable or not.
    worksheets: list[str] = field(default_factory=list)

    @property
    def open_questions(self) -> list[Question]:
        """Those about totals come last, since the other answers change what the rounds add up to."""
        unanswered = [question for question in self.questions if question.answer is None]
        return [question for question in unanswered if question.kind != "totals"] or unanswered


def read_file(
    data: bytes, choices: Choices | None = None, worksheet: str | None = None, encoding: str | None = None
) -> Reading:
    """Raises `BadInput` for a file that cannot be opened."""
    grids, choices, reading = read_grids(data, worksheet, encoding), choices or Choices(), Reading()
    # A worksheet with no number in it is notes, unless there is nothing else.
    grids = {title: grid for title, grid in grids.items() if _has_numbers(grid)} or grids
    refusals, questions = [], dict[str, Question]()
    for title, grid in grids.items():
        findings = Findings(choices, title if len(grids) > 1 else "")
        try:
            reading.games += _worksheet(title, grid, findings)
            reading.warnings += findings.warnings
        except BadInput as refusal:
            refusals.append((bool(findings.columns), findings.placed(refusal.phrase)))
        questions = questions | findings.questions
        reading.columns |= findings.columns
        reading.worksheets += [title] * bool(findings.columns and _has_numbers(grid))
    # Beside games that were played, an empty form for the next one is none.
    played = [game for game in reading.games if game.sheet.rounds]
    reading.games, reading.questions = played or reading.games[:1], list(questions.values())
    found = {name.casefold() for name, is_player in reading.columns.items() if is_player}
    if missing := [name for name in choices.players if reading.columns and name.casefold() not in found]:
        reading.refusal = Phrase(N_("The sheet has no player called {name}."), name=quote(missing[0]))
    elif len(played) > MOST_GAMES:
        reading.refusal = Phrase(N_("A file can have at most {most} games."), most=MOST_GAMES)
    elif played:
        reading.warnings += [Phrase(N_("{cause} That worksheet is left out."), cause=cause) for _, cause in refusals]
    elif not reading.open_questions and (refusals or not reading.games):
        reading.refusal = max(refusals, key=lambda pair: pair[0], default=(False, Phrase(NO_PLAYERS)))[1]
    return reading


def _has_numbers(grid: Grid) -> bool:
    return any(text[0].isdigit() for cells in grid.values() for text in cells.values())


def _worksheet(title: str, grid: Grid, findings: Findings) -> list[FoundGame]:
    games = list[FoundGame]()
    for table, columns, lines in _tables(grid, findings):
        # Turned, a title stands in the row of names.
        heading, found = next(filter(is_day, table.rows[table.header].values()), title), []
        for sheet, line in _games(table, columns, lines):
            key = f"{findings.worksheet}!{table.cell(line.row if line else table.header, min(columns.players))}"
            found.append(FoundGame(sheet, key, (line and line.day) or heading))
        columns.check_winners([game.sheet for game in found])
        games += [_with_footnotes(table, game) for game in found] if len(found) == 1 else found
        if len(games) > MOST_GAMES:
            break
    return [game._replace(day=day) for game, day in zip(games, days_in([game.title for game in games]), strict=True)]


def _tables(grid: Grid, findings: Findings) -> list[tuple[Table, Columns, list[Line]]]:
    """Those whose players are settled."""
    found: list[tuple[Table, Columns, list[Line]]] = []
    for table in find_tables(grid, findings):
        firsts = [cells[min(cells)] for row, cells in table.rows.items() if row > table.header]
        follows_labels = bool(found and any(line.marks for line in found[-1][2]))
        if follows_labels and all(map(word_in, firsts)):
            continue  # Figures beside the sheet, such as points and wins.
        columns = Columns(table)
        if columns.in_doubt:
            continue
        _check_names(table, columns)
        lines = list(lines_of(table, columns))
        for line in lines if follows_labels and not columns.labels else ():
            line.is_odd |= line.column < min(columns.players)
        if found and _goes_on(found[-1][2], lines):
            message = N_("Cell {cell}: the rounds go on under other headings. Keep each game in one table.")
            raise table.refusal(table.header, min(columns.players), message)
        found.append((table, columns, lines))
    return found


def _goes_on(before: list[Line], after: list[Line]) -> bool:
    """Whether the first round or hub of one table is the next after another's last."""
    old, new = (
        [list(line.marks.values()) for line in lines if line.marks.keys() - {"game"}] for lines in (before, after)
    )
    return bool(old and new) and new[0] not in old and abs(new[0][0] - old[-1][0]) == 1


def _check_names(table: Table, columns: Columns) -> None:
    seen, longest = set[str](), _LONGEST_OWN_NAME if table.is_ours else _LONGEST_NAME
    for column, name in columns.players.items():
        if name.casefold() in seen:
            raise table.refusal(table.header, column, N_("Cell {cell}: there are two players called {text}."))
        if len(name) > longest:
            message = N_("Cell {cell}: a name can have up to {most} characters.")
            raise table.refusal(table.header, column, message, most=_LONGEST_NAME)
        seen.add(name.casefold())
    if len(seen) < 2:
        raise BadInput(Phrase(NO_PLAYERS))


def _games(table: Table, columns: Columns, lines: list[Line]) -> Iterator[tuple[Sheet, Line | None]]:
    """Each with its first row."""
    kind = _kind_of_rows(table, lines)
    games = [] if kind is None else list(_season(table, lines) if kind == "games" else games_in(table, lines))
    running = kind == "rounds" and are_running_totals(table, games)
    if running is None:
        return
    for game in games:
        sheet = Game(table, columns.players, columns.outcome, game).sheet(running=running)
        first = next((line for line in game if line.word in (None, "whole-game")), game[0] if game else None)
        if first and not 2 <= len(sheet.players) <= MAX_PLAYERS:
            message = N_("Cell {cell}: a game must have from 2 to {most} players.")
            raise table.refusal(first.row, first.column, message, most=MAX_PLAYERS)
        yield sheet, first


def _kind_of_rows(table: Table, lines: list[Line]) -> str | None:
    """Somebody has 0 in most rounds, and hardly ever in a game. The labels must agree with that."""
    plain = [line for line in lines if line.is_plain]
    if table.is_ours or not plain:
        return "rounds"
    if (given := table.findings.choices.answers.get("rows")) in ("rounds", "games"):
        return given
    numbers = [[number for number in line.numbers if number is not None] or [0] for line in plain]
    zeros = sum(min(row) <= 0 for row in numbers)
    like_games = 10 * zeros < len(plain) and median(number for row in numbers for number in row) > _USUAL_ROUND
    marks = {kind for line in plain for kind in line.marks}
    is_dated = len({line.day for line in plain}) > 1
    if marks & {"round", "hub"}:
        is_clear = not (like_games and len({line.day for line in plain}) == len(plain) > 1)
    elif like_games and (is_dated or "game" in marks or is_day(table.text(plain[0].row, plain[0].column))):
        return "games"
    else:
        is_clear = not like_games and ("number" in marks or not (is_dated or "game" in marks))
    question = N_("Is each set of scores, such as the one at cell {cell}, one round or a whole game?")
    key = f"{table.findings.worksheet}!rows"
    return "rounds" if is_clear else table.ask("rows", plain[0].row, plain[0].column, question, key)


def _season(table: Table, lines: list[Line]) -> Iterator[list[Line]]:
    """A row is a game, unless it is called something else or adds up those above."""
    sums, count = [0] * len(lines[0].numbers), 0
    for line in lines:
        is_unnamed = line.is_odd or not (line.marks or is_day(table.text(line.row, line.column)))
        if line.word or (is_unnamed and count and is_sum(line, sums)):
            continue
        is_doubtful = line.is_odd or (is_unnamed and count > 1 and is_near(line, sums))
        if is_doubtful and table.ask("game", line.row, line.column, WHAT_IS_THIS) != "game":
            continue
        sums, count = [total + (number or 0) for total, number in zip(sums, line.numbers, strict=True)], count + 1
        yield [replace(line, word="whole-game", marks={}, day="" if line.is_odd else line.day)]


def _with_footnotes(table: Table, game: FoundGame) -> FoundGame:
    """The tie-break and the date, which we write under the totals."""
    for row, cells in table.rows.items():
        word, (column, text) = word_in(cells[min(cells)]), max(cells.items())
        if word == "day" and is_day(text) and row > table.header:
            game = game._replace(title=text)
        elif word == "tie-break" and text in CHOICES["tie_break"]:
            game = game._replace(sheet=replace(game.sheet, tie_break=text))
        elif word == "tie-break":
            message = N_("Cell {cell}: {text} is not a tie-break. Write one of these: {known}.")
            raise table.refusal(row, column, message, known=", ".join(map(str, CHOICES["tie_break"])))
    return game
