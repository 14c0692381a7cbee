"""What each column of a table is. One with a name over numbers is a player's, unless its numbers give cause to ask."""

from __future__ import annotations

import re
from collections import Counter
from itertools import accumulate, pairwise
from statistics import fmean

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.sheets.cells import HIGHEST_HUB, is_name, label_in, name_in, score_in, word_in
from mexican_train.sheets.days import is_day
from mexican_train.sheets.grids import transposed
from mexican_train.sheets.questions import column_key
from mexican_train.sheets.sheets import MAX_PLAYERS, Sheet
from mexican_train.sheets.tables import Table

#: A column's scores, by row.
Numbers = dict[int, int]
_MOST_COLUMNS = 120


class Columns:
    def __init__(self, table: Table) -> None:
        self._table, self._choices, self._known = table, table.findings.choices, table.findings.choices.known
        self.headings = _headings(table)
        #: What the bare numbers in each column of labels count: "round", "game", "hub", "day", or just "number".
        self.labels: dict[int, str] = {}
        self.players: dict[int, str] = {}
        self.outcome: int | None = None
        #: The rows where a fact that mostly stays the same, such as a table's number, changes.
        self.breaks: set[int] = set()
        #: Whether a question about a column is still open.
        self.in_doubt = False
        self._numbers: dict[int, Numbers] = {}
        self._unproven: set[int] = set()
        #: These are players enough to be refused by the cell that is wrong.
        self._mistyped: set[int] = set()
        if table.is_ours:
            first, second, *names, self.outcome = table.rows[table.header]
            self.labels = {first: "round", second: "hub"}
            self.players = {column: name_in(self.headings[column]) for column in names if self._is_wanted(column)}
            table.findings.columns |= {self._heading(column): column in self.players for column in names}
        else:
            self._find_labels()
            self._find_players()

    def _is_known(self, column: int) -> bool:
        return name_in(self.headings.get(column, "")).casefold() in self._known

    def _is_wanted(self, column: int) -> bool:
        answer = self._choices.answers.get(column_key(self._heading(column)))
        return self._is_known(column) if self._choices.players else answer in (None, "player")

    def _heading(self, column: int) -> str:
        return name_in(self.headings.get(column, "")) or self._table.cell(self._table.header, column)

    def _find_labels(self) -> None:
        table = self._table
        # Turned, a title is a column too, but one with few scores.
        longest = max(map(len, table.columns.values()), default=0)
        full = (column for column in table.names if 2 * len(_numbers_in(table.columns.get(column, {}))) > longest)
        first_name = next(full, None)
        for column, cells in table.columns.items():
            heading, texts = self.headings.get(column, ""), [text for text in cells.values() if not word_in(text)]
            word, leads = word_in(heading), first_name is None or column <= first_name
            labels = [label for text in texts if (label := label_in(text))]
            steps = {after.number - before.number for before, after in pairwise(labels) if after.number != 1}
            is_corner = leads and (not heading or word == "start" or (word == "players" and table.turned))
            ones = [label.number for label in labels].count(1)
            counts = steps == {1} and labels[0].number == 1 and (ones == 1 or 3 * ones <= len(labels))
            counts &= word in (None, "number", "players") and {"day"}.issuperset(self.labels.values())
            answer = self._choices.answers.get(column_key(self._heading(column)))
            worded = [text for text in texts if label_in(text) and score_in(text) is None]
            if self._is_known(column) and labels:
                continue
            if word == "day" or (word != "hub" and 2 * sum(map(is_day, texts)) > len(texts) > len(labels)):
                self.labels[column] = "day"
            elif word in ("round", "game", "hub") and (leads or all(label.number <= HIGHEST_HUB for label in labels)):
                self.labels[column] = word
            elif answer == "hub" or answer == "game":
                self.labels[column], table.findings.columns[self._heading(column)] = answer, False
            elif (is_corner and labels) or (leads and (counts or 2 * len(worded) > len(texts)) and answer != "player"):
                self.labels[column] = "number"
            elif word == "out":
                self.outcome = column

    def _find_players(self) -> None:
        table = self._table
        # Such as totals and wins, which say nothing of who plays.
        figures = {row for row, cells in table.rows.items() if word_in(cells[min(cells)]) not in (None, "absent")}
        start = min(self.labels, default=0) if table.turned else 0
        for column, cells in table.columns.items():
            numbers = _numbers_in(cells)
            mistyped = [
                text for row, text in cells.items() if row not in numbers and re.fullmatch(r"[0-9?].{,5}", text)
            ]
            if column >= start and column not in self.labels and (numbers or len(mistyped) == len(cells)):
                self._numbers[column] = {row: score for row, score in numbers.items() if row not in figures}
                if 0 < len(mistyped) <= len(numbers):
                    self._mistyped.add(column)
        if len(self._numbers) > _MOST_COLUMNS:
            raise BadInput(Phrase(N_("A sheet can have scores for at most {most} people."), most=_MOST_COLUMNS))
        named = [column for column in self._numbers if self._is_known(column) or is_name(self.headings.get(column, ""))]
        doubts = {} if self._choices.players else self._doubts(named)
        for column in self._numbers or table.names:
            heading = self._heading(column)
            is_player = (
                column in named or not self._numbers or self._choices.answers.get(column_key(heading)) == "player"
            )
            if column in doubts:
                is_player = self._ask(column, doubts[column])
            if is_player and self._is_wanted(column):
                self.players[column] = heading
            else:
                facts = self._numbers.get(column, {})
                changes = {row for before, row in pairwise(facts) if facts[before] != facts[row]}
                self.breaks |= changes if 3 * len(changes) < len(facts) else set()
            table.findings.columns[heading] = column in self.players

    def _doubts(self, named: list[int]) -> dict[int, str]:
        """Why each column that is in doubt is so. Having gone out, with a round's only 0, shows a player."""
        numbers, proven, doubts = self._numbers, self._table.findings.proven, dict[int, str]()
        for column in numbers.keys() - named:
            if column not in self.headings and numbers[column]:
                doubts[column] = N_("It has numbers, but no name.")
            elif column in self._went_out([*named, column]):
                doubts[column] = N_("It could be a heading or a name.")
        doubts |= {
            column: N_("It has no scores in the rounds.")
            for column in named
            if not numbers[column] and any(numbers.values())
        }
        left = [column for column in named if numbers[column]] if len(named) > 2 else []  # A game takes two.
        while len(left) > 1:
            rows = transposed({column: numbers[column] for column in left})
            unknown = {
                column for column in left if not self._is_known(column) and self.headings[column] not in proven
            } - self._mistyped
            self._unproven = unknown - self._went_out(left)
            found = {column: why for column in unknown if (why := self._why(column, left, rows))}
            if not found:
                break
            doubts |= found
            left = [column for column in left if column not in found]
        proven |= {self.headings[column] for column in self._went_out(left)}
        return doubts

    def _went_out(self, columns: list[int]) -> set[int]:
        """A fact can be 0 too, but then it is seldom the only one."""
        zeros = {column: [row for row, score in self._numbers[column].items() if score <= 0] for column in columns}
        counts = Counter(row for rows in zeros.values() for row in rows)
        return {column for column, rows in zeros.items() if 2 * sum(counts[row] == 1 for row in rows) >= len(rows) > 0}

    def _why(self, column: int, columns: list[int], rows: dict[int, Numbers]) -> str | None:
        own, others = self._numbers[column], [self._numbers[other] for other in columns if other != column]
        theirs = [score for row in own for other, score in rows[row].items() if other != column] or [1]
        low, high, is_unproven = min(own.values()), max(own.values()), column in self._unproven
        smaller = N_("Its numbers are much smaller than the others.")
        if len(own) > (1 if is_unproven else 4) and high <= HIGHEST_HUB < max(theirs):
            return smaller
        if not is_unproven:
            return None
        if len(own) > 1 and high - low <= (high / 10 if len(own) > 2 else 0):
            return N_("Its numbers hardly change.")
        counts = range(1, min(len(others), MAX_PLAYERS) + 1)
        if len(own) > 1 and (own in others or any(_is_worked_out(own, others[:count]) for count in counts)):
            return N_("Its numbers follow from the others.")
        if 10 * sum(score <= 0 for score in theirs) >= len(own):
            # Nobody adds up a fact, so it has no total.
            cells, full = (
                self._table.columns[column],
                sorted((self._table.columns[other] for other in columns), key=len)[-2],
            )
            return N_("It has empty cells.") if 2 * len(cells) < len(full) or max(full) not in cells else None
        if len(own) > 2 and all(score == min(rows[row].values()) for row, score in own.items()):
            return N_("It would win every time.")
        return smaller if fmean(own.values()) < fmean(theirs) / 2 else None

    def _ask(self, column: int, why: str) -> bool:
        table, heading = self._table, self._heading(column)
        question = N_("What is {name}, at cell {cell}? {why}")
        answer = table.ask(
            "column", table.header, column, question, column_key(heading), name=quote(heading), why=Phrase(why)
        )
        self.in_doubt |= answer is None
        return answer == "player"

    def check_winners(self, sheets: list[Sheet]) -> None:
        """Nobody wins unasked who has not gone out where others do, or who is a stranger among a book's members."""
        has_zeros = any(
            min(sheet.scores_of(player), default=1) <= 0
            for sheet in sheets
            if not sheet.totals_only
            for player in range(len(sheet.players))
        )
        has_members = sum(map(self._is_known, self.players)) > 1
        names = {sheet.players[player] for sheet in sheets for player in sheet.leaders()}
        for column in sorted(self._unproven & self.players.keys()):
            if self.players[column] in names and has_zeros:
                self._ask(column, N_("It would win, but never has a round’s only 0."))
            elif self.players[column] in names and has_members:
                self._ask(column, N_("It would win, but the record book has no such member."))


def _numbers_in(cells: dict[int, str]) -> Numbers:
    return {row: score for row, text in cells.items() if (score := score_in(text)) is not None}


def _is_worked_out(own: Numbers, others: list[Numbers]) -> bool:
    """Whether it is the running total of the last of these, or their highest, lowest, sum, average or gap."""
    if list(own.values()) == list(accumulate(others[-1].get(row, 0) for row in own)):
        return True
    figures = (max, min, sum, fmean, lambda scores: max(scores) - min(scores))
    return len(others) > 1 and any(
        all(abs(figure([scores.get(row, 0) for scores in others]) - score) < 1 for row, score in own.items())
        for figure in figures
    )


def _headings(table: Table) -> dict[int, str]:
    """A merged cell has its text in its first row and column. A name over two columns goes to the round's points."""
    above, names, under = (table.rows.get(table.header + step, {}) for step in (-1, 0, 1))
    headings = {column: text for cells in (above, under) for column, text in cells.items() if word_in(text)} | names
    for column in table.names:
        own, beside = (word_in(under.get(place, "")) for place in (column, column + 1))
        is_beside = column not in table.columns or (own in ("fact", "subtotal") and beside == "total")
        if is_beside and column + 1 in table.columns and column + 1 not in names and not table.is_ours:
            headings |= {column + 1: names[column], column: under.get(column, "")}
    # A date in the corner is a title.
    return {column: text for column, text in headings.items() if text and (table.is_ours or not is_day(text))}
