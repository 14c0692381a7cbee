"""Tiles, trains, the hand and the numbered moves. All of it comes from the person's view."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from mexican_train.engine.moves import MEXICAN, Move, train_name
from mexican_train.engine.views import View

_IVORY = "color(230)"
# One dark colour for each number up to 18, as on real tiles.
_PIP_COLOURS = (240, 25, 28, 160, 94, 19, 130, 90, 23, 54, 166, 88, 16, 162, 58, 30, 57, 124, 22)
_WIDEST_NAME = 12
_WIDEST_TILE = len("[18-18] ")


def tile(numbers: tuple[int, int]) -> Text:
    """The brackets are the tile's own colour, so they show only where there is no colour."""
    near, far = ((str(number), f"bold color({_PIP_COLOURS[number]})") for number in numbers)
    return Text.assemble(("[", _IVORY), near, ("-", "color(245)"), far, ("]", _IVORY), style=f"on {_IVORY}")


def tiles(several: Iterable[tuple[int, int]]) -> Text:
    return Text(" ").join(map(tile, several))


def train_label(train: int, mover: int) -> str:
    if train == MEXICAN:
        return "the Mexican train"
    return "own train" if train == mover else f"train {train}"


def position(view: View, names: Sequence[Text], moves: Sequence[Move], width: int) -> RenderableType:
    hand = Table.grid(padding=(0, 2))
    hand.add_row(Text("Your hand", "bold"), tiles(sorted(view.hand, reverse=True)))
    numbered = [_numbered(number, move) for number, move in enumerate(moves, 1)]
    return Group(_trains(view, names, width), "", hand, "", Columns(numbered, (0, 3), column_first=True))


def _numbered(number: int, move: Move) -> Text:
    label = Text.assemble((f"{number:>2}  ", "bold"))
    if move.tile is None or move.train is None or move.end is None:
        return label + move.action
    return label + tile((move.end, move.tile.other(move.end))) + f" on {train_label(move.train, move.seat)}"


def _trains(view: View, names: Sequence[Text], width: int) -> Table:
    trains = (*range(len(names)), MEXICAN)
    names = [*(name.copy() for name in names), Text("Mexican", "bold")]
    for name in names:
        name.truncate(_WIDEST_NAME, overflow="ellipsis")
    notes = [_note(view, train) for train in trains]
    taken = max(name.cell_len for name in names) + max(map(len, notes)) + len("11   Hand  +99   End  ")
    shown = max(1, (width - taken - 2) // _WIDEST_TILE)
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title in ("", "Train", "Hand", "Tiles", "End", ""):
        table.add_column(title, justify="left" if title in ("", "Train", "Tiles") else "right")
    for train in trains:
        laid = view.trains[train]
        earlier = Text.assemble((f"+{len(laid) - shown} " if len(laid) > shown else "", "dim"))
        table.add_row(
            train_name(train),
            names[train],
            _hand_size(view, train),
            earlier + tiles(laid[-shown:]),
            Text(str(view.end(train)), "bold"),
            notes[train],
        )
    return table


def _hand_size(view: View, train: int) -> Text:
    if train == MEXICAN:
        return Text()
    size = view.hand_sizes[train]
    return Text("1!", "bold red") if size == 1 else Text(str(size))


def _note(view: View, train: int) -> Text:
    notes = [Text("marker", "bold yellow")] if train in view.markers else []
    if train in view.open_doubles:
        notes.append(Text("open double", "bold red"))
    return Text(", ").join(notes)
