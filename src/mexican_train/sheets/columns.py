"""Which columns are players, by their headings, their numbers and the people that are known."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.sheets import evidence
from mexican_train.sheets.cells import label_in, name_in, score_in, word_in
from mexican_train.sheets.days import is_day
from mexican_train.sheets.doubts import Notes
from mexican_train.sheets.evidence import Numbers
from mexican_train.sheets.layouts import NO_PLAYERS, Layout, is_name
from mexican_train.sheets.sheets import MAX_PLAYERS

#: A table's sheet numbers two people of one name, which makes it longer.
_LONGEST_NAME, _LONGEST_OWN_NAME = 40, 50

Role = Literal["player", "label", "hubs", "outcome", "day", "nothing"]


@dataclass
class Columns:
    #: Each player's name, by column.
    players: dict[int, str] = field(default_factory=dict)
    labels: list[int] = field(default_factory=list)
    #: The label that only its numbers show to be the hubs.
    hubs: int | None = None
    outcome: int | None = None
    day: int | None = None


class _Verdict(NamedTuple):
    role: Role
    #: Why, if it is not certain.
    doubt: str | None = None


_DOUBTS: dict[Role, str] = {
    "player": N_("Cell {cell}: {name} is taken as a player, but {why}."),
    "hubs": N_("Cell {cell}: {name} is taken as the hubs, not as a player, since {why}."),
    "label": N_("Cell {cell}: {name} is taken as the rounds, not as a player, since {why}."),
    "nothing": N_("Cell {cell}: {name} is left out, since {why}."),
}


def sort_columns(layout: Layout, notes: Notes) -> Columns:
    if layout.is_our_own and not notes.choices.players:
        first, second, *names, last = layout.rows[layout.header]
        verdicts = {first: _Verdict("label"), second: _Verdict("label"), last: _Verdict("outcome")}
        verdicts |= dict.fromkeys(names, _Verdict("player"))
        headings = layout.rows[layout.header]
    else:
        judge = _Judge(layout, notes)
        verdicts, headings = judge.verdicts(), judge.headings
    columns = Columns()
    for column, (role, why) in sorted(verdicts.items()):
        name = name_in(headings.get(column, "")) or layout.cell(layout.header, column)
        if role == "player" or why:
            doubt = (
                layout.phrase(layout.header, column, _DOUBTS[role], name=quote(name), why=Phrase(why)) if why else None
            )
            taken = notes.decide(f"c{column}", name, is_player=True, taken=role == "player", doubt=doubt)
            role = "player" if taken else "nothing" if role == "player" else role
        _assign(layout, columns, column, role, name)
    found = {name.casefold() for name in columns.players.values()}
    if missing := [name for name in notes.choices.players if name.casefold() not in found]:
        raise BadInput(Phrase(N_("The sheet has no player called {name}."), name=quote(missing[0])))
    if len(columns.players) < 2:
        raise BadInput(Phrase(NO_PLAYERS))
    return columns


def _assign(layout: Layout, columns: Columns, column: int, role: Role, name: str) -> None:
    if role == "player":
        if name.casefold() in map(str.casefold, columns.players.values()):
            raise layout.refusal(layout.header, column, N_("Cell {cell}: there are two players called {text}."))
        longest = _LONGEST_OWN_NAME if layout.is_our_own else _LONGEST_NAME
        if len(name) > longest or len(columns.players) == MAX_PLAYERS:
            message = N_("Cell {cell}: a sheet can have {players} players, with names of up to {most} characters.")
            raise layout.refusal(layout.header, column, message, players=MAX_PLAYERS, most=_LONGEST_NAME)
        columns.players[column] = name
    elif role in ("label", "hubs"):
        columns.labels.append(column)
        columns.hubs = column if role == "hubs" else columns.hubs
    elif role == "outcome":
        columns.outcome = column
    elif role == "day":
        columns.day = column


class _Judge:
    def __init__(self, layout: Layout, notes: Notes) -> None:
        self._layout, self._choices, self._known = layout, notes.choices, notes.choices.known
        self._below = {column: layout.below(column) for column in layout.columns}
        self.headings = {column: text for column in layout.columns if (text := layout.heading(column))}
        self._mend_merged_names()
        names = [column for column, text in self.headings.items() if is_name(text) or self._is_known(column)]
        self._first_name = min(names, default=0)
        rounds = {row for row, cells in layout.rows.items() if not self._is_named_otherwise(cells)}
        self._numbers = {
            column: {
                row: score for row, text in cells.items() if row in rounds and (score := score_in(text)) is not None
            }
            for column, cells in self._below.items()
        }
        self._verdicts: dict[int, _Verdict] = {}

    def _mend_merged_names(self) -> None:
        """A name that spans two columns goes to the one with the round's points."""
        layout = self._layout
        for column, text in list(layout.rows[layout.header].items()):
            if not is_name(text) or layout.text(layout.header, column + 1) or not self._below.get(column + 1):
                continue
            own, beside = (word_in(layout.text(layout.header + 1, each)) for each in (column, column + 1))
            if not self._below[column] or (own in ("other", "subtotal") and beside == "total"):
                self.headings |= {column + 1: text, column: layout.text(layout.header + 1, column)}
        self.headings = {column: text for column, text in self.headings.items() if text}

    def _is_named_otherwise(self, cells: dict[int, str]) -> bool:
        """Such as a row of totals or of wins."""
        first = next(iter(cells.values()))
        return word_in(first) not in (None, "absent")

    def _is_known(self, column: int) -> bool:
        return name_in(self.headings.get(column, "")).casefold() in self._known

    def verdicts(self) -> dict[int, _Verdict]:
        for column, texts in self._below.items():
            if (texts or column in self.headings) and (verdict := self._by_heading(column, list(texts.values()))):
                self._verdicts[column] = verdict
        # From the right, since what is worked out from the scores stands after them.
        for column in reversed(self._undecided()):
            if why := self._why_worked_out(column):
                self._verdicts[column] = _Verdict("nothing", why)
        for column in self._undecided():
            self._verdicts[column] = self._by_numbers(column)
        return self._verdicts

    def _undecided(self) -> list[int]:
        return [column for column, numbers in self._numbers.items() if numbers and column not in self._verdicts]

    def _has(self, role: Role) -> bool:
        return any(verdict.role == role for verdict in self._verdicts.values())

    def _by_heading(self, column: int, texts: list[str]) -> _Verdict | None:
        """None leaves it to the numbers."""
        heading, numbers = self.headings.get(column, ""), self._numbers[column]
        word, leads = word_in(heading), column <= self._first_name
        if self._is_known(column) and (numbers or not word):
            return _Verdict("player")
        if word == "day" or (word not in ("hub", "round") and _are_days(texts)):
            return _Verdict("day")
        if heading.casefold() in ("rounds", "runder") and self._has_several_days():
            return _Verdict("nothing", N_("it counts a game’s rounds"))
        if word == "players" and len(set(numbers.values())) < len(numbers):
            return None
        if word in ("round", "hub", "players"):
            is_clear = leads or len(set(numbers.values())) == len(numbers)
            return _Verdict("label") if is_clear else None
        if leads and word in (None, "start") and (verdict := self._as_label(column, heading, texts)):
            return verdict
        if numbers:
            return None
        if word in ("winner", "out"):
            return _Verdict("outcome")
        if heading and not word and not self._choices.players and all(map(_stands_for_a_score, texts)):
            return _Verdict("player")
        return _Verdict("nothing", N_("none of its cells is a score") if heading and texts and not word else None)

    def _has_several_days(self) -> bool:
        return any(len(set(texts.values())) > 1 and _are_days(list(texts.values())) for texts in self._below.values())

    def _as_label(self, column: int, heading: str, texts: list[str]) -> _Verdict | None:
        """For a column before the players' whose heading does not say."""
        marks = [_is_only_a_label(text) for text in texts]
        if texts and (not heading or word_in(heading) or (any(marks) and (all(marks) or not self._has("label")))):
            return _Verdict("label")
        numbers = self._numbers[column]
        if not self._has("label") and evidence.counts_by(numbers, 1) and min(numbers.values()) == 1:
            return _Verdict("label", N_("it counts from 1"))
        return None

    def _others(self, column: int, *, only_names: bool = False) -> list[Numbers]:
        """The columns that are, or may yet be, players."""
        return [
            numbers
            for other, numbers in self._numbers.items()
            if other != column and numbers and self._verdicts.get(other, ("player",))[0] == "player"
            if self._may_be_a_name(other, or_a_word=not only_names)
        ]

    def _may_be_a_name(self, column: int, *, or_a_word: bool) -> bool:
        heading = self.headings.get(column, "")
        words = (None, "extreme", "out") if or_a_word else (None,)
        return self._is_known(column) or (bool(heading) and word_in(heading) in words)

    def _why_worked_out(self, column: int) -> str | None:
        own, heading = self._numbers[column], self.headings.get(column, "")
        if self._is_a_sum_of_a_player(heading) or evidence.is_running_total(own, self._numbers.get(column - 1, {})):
            return N_("it adds up another column")
        expected = word_in(heading) is not None or not heading
        groups = (self._others(column, only_names=each) for each in (True, False))
        return next(filter(None, (evidence.worked_out_from(own, each, expected=expected) for each in groups)), None)

    def _is_a_sum_of_a_player(self, heading: str) -> bool:
        """Such as "Ada total", beside Ada's scores."""
        names = (name for name in self.headings.values() if name in heading and is_name(name))
        rests = (heading.replace(name, "").strip(" ()'’-") for name in names)
        return any(word_in(rest.removeprefix("s ")) in ("total", "subtotal") for rest in rests if rest)

    def _by_numbers(self, column: int) -> _Verdict:
        own, others, heading = self._numbers[column], self._others(column), self.headings.get(column, "")
        word = word_in(heading)
        is_stranger = sum(map(self._is_known, self.headings)) > 1
        could_be_hubs = not self._has_hubs() and evidence.could_be_hubs(own, others)
        likely = (
            is_stranger or len(own) > 4 or evidence.counts_by(own, -1) or (column <= self._first_name and len(own) > 2)
        )
        if could_be_hubs and likely and not word:
            return _Verdict("hubs", N_("each number is a different double"))
        if self._choices.players:
            return _Verdict("nothing", N_("it is not among the players that were named"))
        if not heading:
            message = N_("Cell {cell} has the number {text}, but no player’s name.")
            raise self._layout.refusal(min(own), column, message)
        if word:
            is_full = len(own) >= max(map(len, others), default=0)
            is_person = is_full and (word in ("extreme", "out", "round", "hub") or evidence.went_out(own, others))
            if is_person:
                return _Verdict("player", N_("that word could also be a heading"))
            return _Verdict("nothing", N_("that word is a heading, not a name"))
        if evidence.wins_too_quietly(own, others):
            return _Verdict("player", N_("it would win with numbers unlike the others’"))
        if could_be_hubs:
            return _Verdict("player", N_("each number is a different double"))
        if set(own.values()) == {len(others)} and len(others) > 1:
            return _Verdict("player", N_("it could be counting the players"))
        if len(set(own.values())) == 1 < len(own) and any(own.values()):
            return _Verdict("player", N_("it is always the same number"))
        return _Verdict("player", N_("the record book has no such member") if is_stranger else None)

    def _has_hubs(self) -> bool:
        labels = (column for column, verdict in self._verdicts.items() if verdict.role == "label")
        return self._has("hubs") or any(
            word_in(self.headings.get(column, "")) == "hub"
            or any((label := label_in(text)) and label.kind == "hub" for text in self._below[column].values())
            for column in labels
        )


def _are_days(texts: list[str]) -> bool:
    """A spreadsheet makes dates of doubles too."""
    days = [text for text in texts if is_day(text)]
    return 2 * len(days) > len(texts) and not all(map(label_in, days))


def _stands_for_a_score(text: str) -> bool:
    """A mistyped one too, so that it is refused by its cell."""
    return text in ("?", "-") or word_in(text) == "absent" or (len(text) < 6 and any(map(str.isdigit, text)))


def _is_only_a_label(text: str) -> bool:
    label = label_in(text)
    return (label is not None and label.kind != "bare") or word_in(text) in ("total", "subtotal")
