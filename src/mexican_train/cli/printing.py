"""Rich output that commands share. Users' text reaches Rich only as `Text`, never as markup."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mexican_train.cli.messages import printable
from mexican_train.engine.game import Game

_LONGEST_NAME, _LONGEST_WORD = 40, 16
_SEAT_COLOURS = ("cyan", "magenta", "green", "yellow", "bright_blue", "red")


def new_console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def new_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)


def print_table(titles: Sequence[str], rows: Iterable[Sequence[str]], note: str) -> None:
    """The first column is words, and the rest are figures."""
    table, rows, console = new_table(), list(rows), new_console()
    widths = [max(map(len, column)) for column in zip(titles, *rows, strict=True)]
    is_tight = table.collapse_padding = sum(widths) + 3 * len(widths) > console.width
    word = max((len(word) for row in rows for word in row[0].split()), default=1)
    table.add_column(titles[0], overflow="fold", min_width=min(word, _LONGEST_WORD))
    for place, title in enumerate(titles[1:], 1):  # A title gives way to the words, and a figure does not.
        figure = max((len(row[place]) for row in rows), default=1)
        table.add_column(title, justify="right", width=max(figure, *map(len, title.split())) if is_tight else None)
    for row in rows:
        table.add_row(*map(Text, row))
    console.print(table, "", note, sep="\n")


def player(game: Game, seat: int) -> Text:
    """A player's name, in the colour of their seat."""
    name = game.players[seat].strip() or f"Seat {seat}"
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME] + "…"
    return Text(printable(name), f"bold {_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}")


def players(game: Game, seats: Iterable[int]) -> Text:
    return Text(", ").join(player(game, seat) for seat in seats)


def print_score_sheet(console: Console, game: Game) -> None:
    """The finished rounds, the totals, and who has won or leads."""
    if not game.results:
        console.print(Text.assemble(players(game, range(len(game.players))), ": no round is finished."))
        return
    columns = [_column(game, seat) for seat in range(len(game.players))]
    rounds = [[Text(str(number)), Text(str(hub))] for number, hub in enumerate(game.used_hubs, 1)]
    labels = [[Text("Round"), Text("Hub")], *rounds, [Text("Total", "bold"), Text()]]
    # Names may fold but numbers may not, so a sheet that is too wide goes on underneath.
    fit = max(1, (console.width - 11) // 10)
    for first in range(0, len(columns), fit):
        parts = zip(labels, *columns[first : first + fit], strict=True)
        header, *rows, totals = ([*label, *cells] for label, *cells in parts)
        table = new_table()
        for title in header:
            table.add_column(title, justify="right", overflow="fold", no_wrap=len(table.columns) < 2)
        for row in (*rows, totals):
            table.add_row(*row)
        console.print(table, "")
    console.print(_standing(game), Text("* went out", "dim"), sep="   ")


def _column(game: Game, seat: int) -> list[Text]:
    scores = [f"{'*' if result.out == seat else ''}{result.scores[seat]}" for result in game.results]
    return [player(game, seat), *map(Text, scores), Text(str(game.totals[seat]), "bold")]


def _standing(game: Game) -> Text:
    if game.finished:
        label = "Winner" if len(game.winners) == 1 else "Winners"
    else:
        label = f"In the lead after round {len(game.results)} of {game.rules.rounds}"
    return Text.assemble(f"{label}: ", players(game, game.leaders))
