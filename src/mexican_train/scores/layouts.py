"""Finding the players in a grid, and what its other columns are. Players as rows are turned to be columns."""

from __future__ import annotations

from dataclasses import dataclass, field

from mexican_train.engine.errors import quote
from mexican_train.phrases import N_, Phrase
from mexican_train.refusals import BadInput
from mexican_train.scores.cells import label_in, name_in, score_in, word_in
from mexican_train.scores.grids import Grid, cell_name
from mexican_train.scores.sheets import MAX_PLAYERS

_LONGEST_NAME, _HIGHEST_HUB = 40, 18


@dataclass
class Layout:
    cells: Grid
    turned: bool
    header: int
    #: Each player's name, by column.
    players: dict[int, str] = field(default_factory=dict)
    labels: list[int] = field(default_factory=list)
    outcome: int | None = None

    def row(self, row: int) -> dict[int, str]:
        return {column: text for (at, column), text in sorted(self.cells.items()) if at == row}

    def below(self, column: int) -> dict[int, str]:
        return {row: text for (row, at), text in sorted(self.cells.items()) if at == column and row > self.header}

    @property
    def is_our_own(self) -> bool:
        """In a sheet that we wrote, all between these headings are names, even "Total" or "12"."""
        words = [word_in(text) for text in self.row(self.header).values()]
        return not self.turned and len(words) > 4 and words[:2] == ["round", "hub"] and words[-1] == "out"

    def phrase(self, row: int, column: int, text: str, /, **params: object) -> Phrase:
        """Something said of one cell, which is named as the file has it."""
        cell = cell_name(column, row) if self.turned else cell_name(row, column)
        return Phrase(text, cell=cell, text=quote(self.cells.get((row, column), "")), **params)

    def refusal(self, row: int, column: int, text: str, /, **params: object) -> BadInput:
        return BadInput(self.phrase(row, column, text, **params))


def find_layout(grid: Grid) -> Layout:
    turned = {(column, row): text for (row, column), text in grid.items()}
    candidates = [
        Layout(cells, cells is turned, header)
        for cells in (grid, turned)
        for header in sorted({row for row, _ in cells})[:40]
    ]
    layout = max(candidates, key=_likeness)
    if _likeness(layout)[0] < 2:
        raise BadInput(
            Phrase(N_("No row or column has the names of two or more players, with their scores beside it."))
        )
    _sort_columns(layout)
    return layout


def _is_name(text: str) -> bool:
    worded = any(map(str.isalpha, text)) and label_in(text) is None and word_in(text) is None
    return worded or name_in(text).startswith("=")


def _likeness(layout: Layout) -> tuple[int, bool, int]:
    """How many names head a column of scores, whether a heading is beside them, and how many have a score next."""
    if layout.is_our_own:
        return MAX_PLAYERS + 1, True, 0
    named = [column for column, text in layout.row(layout.header).items() if _is_name(text)]
    scored = {column: [score_in(text) is not None for text in layout.below(column).values()] for column in named}
    columns = [column for column, found in scored.items() if 2 * sum(found) >= len(found) > 0]
    unplayed = [column for column, found in scored.items() if not found]
    if not any(label_in(text) or word_in(text) for (row, _), text in layout.cells.items() if row > layout.header):
        unplayed = []
    corner = {word_in(text) for text in layout.row(layout.header).values()} & {"round", "hub", "players"}
    return len(columns) or 2 * (len(unplayed) > 1), bool(corner), sum(scored[column][0] for column in columns)


def _sort_columns(layout: Layout) -> None:
    headings, own = layout.row(layout.header), layout.is_our_own
    for column in sorted({column for row, column in layout.cells if row >= layout.header}):
        heading, below = headings.get(column), layout.below(column)
        word = word_in(heading) if heading else None
        if heading and not own and _is_a_sum_of_a_player(layout, heading):
            continue
        if own and column in list(headings)[2:-1]:
            _add_player(layout, column)
        elif word in ("winner", "out"):
            layout.outcome = column
        elif word in ("round", "hub", "players") or (not layout.players and _holds_labels(layout, column, word)):
            layout.labels.append(column)
        elif heading and not word and (not below or any(score_in(text) is not None for text in below.values())):
            _add_player(layout, column)
        elif word in (None, "start", "absent", "blocked"):
            for row, text in below.items():
                if score_in(text) is not None:
                    raise layout.refusal(row, column, N_("Cell {cell} has the number {text}, but no player’s name."))
    if len(layout.players) < 2:
        raise BadInput(
            Phrase(N_("No row or column has the names of two or more players, with their scores beside it."))
        )


def _is_a_sum_of_a_player(layout: Layout, heading: str) -> bool:
    """Such as "Ada total", beside Ada's scores."""
    rests = (heading.replace(name, "").strip(" ()'’-") for name in layout.players.values() if name in heading)
    return any(word_in(rest.removeprefix("s ")) in ("total", "subtotal") for rest in rests if rest)


def _holds_labels(layout: Layout, column: int, word: str | None) -> bool:
    """For a column before the players' whose heading does not say."""
    texts = list(layout.below(column).values())
    if word in ("other", "total", "subtotal") or not texts:
        return False
    if word or (layout.header, column) not in layout.cells:
        return True
    scores = [score_in(text) for text in texts]
    marks = [
        score is None and (label_in(text) or word_in(text) in ("total", "subtotal"))
        for score, text in zip(scores, texts, strict=True)
    ]
    numbers = [score for score in scores if score is not None]
    if layout.labels and len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] - len(numbers), -1)):
        raise layout.refusal(
            layout.header, column, N_("Cell {cell}: {text} counts down like the hubs. If it is those, call it Hub.")
        )
    if layout.labels or not numbers:
        return not numbers and any(marks)
    if any(marks) or (len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))):
        return True
    if len(numbers) > 2 and len(set(numbers)) == len(numbers) and 0 < min(numbers) <= max(numbers) <= _HIGHEST_HUB:
        message = N_(
            "Cell {cell}: is {text} a player, or are these the hubs? "
            "Add a first column called Round, or call this one Hub."
        )
        raise layout.refusal(layout.header, column, message)
    return False


def _add_player(layout: Layout, column: int) -> None:
    name = name_in(layout.cells[layout.header, column])
    if name.casefold() in map(str.casefold, layout.players.values()):
        raise layout.refusal(layout.header, column, N_("Cell {cell}: there are two players called {text}."))
    if len(name) > _LONGEST_NAME or len(layout.players) == MAX_PLAYERS:
        message = N_("Cell {cell}: a sheet can have {players} players, with names of up to {most} characters.")
        raise layout.refusal(layout.header, column, message, players=MAX_PLAYERS, most=_LONGEST_NAME)
    layout.players[column] = name
