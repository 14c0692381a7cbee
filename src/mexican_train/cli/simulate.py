"""`mexican-train simulate`."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from mexican_train.cli import options
from mexican_train.cli.files import create, naming
from mexican_train.cli.messages import Failure, printable
from mexican_train.engine.record import write_record


def simulate(
    bots: Annotated[
        str,
        typer.Option(metavar="A,B,...", help="One bot to a seat: a name such as planner, or exec:COMMAND."),
    ],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many whole games to play.")],
    seed: options.Seed = None,
    preset: options.Preset = None,
    rule: options.HouseRules = None,
    record: Annotated[
        str | None, typer.Option(metavar="DIR", help="Write one record a game into this folder.")
    ] = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
) -> None:
    """Let bots play whole games."""
    from mexican_train.lab.lineup import lineup
    from mexican_train.lab.simulation import Simulation

    names = options.bot_names(bots)
    rules = options.rules_from(preset, rule).for_players(len(names))
    simulation = Simulation(names, rules, secrets.randbits(32) if seed is None else seed)
    with lineup(names, timeout) as makers, _progress(games) as advance:
        folder = None if record is None else _folder_for_records(Path(record))
        for number in range(1, games + 1):
            game = simulation.play(number, makers)
            if folder:
                create(folder / f"game-{number:0{max(4, len(str(games)))}}.json", write_record(game))
            advance()
    if as_json:
        print(json.dumps(simulation.to_json()), flush=True)
    else:
        _show(simulation.to_json())


def _folder_for_records(folder: Path) -> Path:
    with naming(folder, "make the folder"):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = min(folder.glob("game-[0-9]*.json"), default=None)
    if earlier:
        raise Failure(f"{earlier} already exists; give --record a folder without earlier records")
    return folder


@contextmanager
def _progress(games: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import Progress

    from mexican_train.cli.printing import new_console

    with Progress(console=new_console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Playing", total=games)
        yield lambda: progress.advance(task)


def _show(summary: dict[str, Any]) -> None:
    from rich.text import Text

    from mexican_train.cli.printing import new_console, new_table

    table = new_table()
    for title in ("Seat", "Bot", "Points a round", "Wins"):
        table.add_column(title, justify="left" if title == "Bot" else "right", overflow="fold")
    for seat, row in enumerate(summary["seats"]):
        table.add_row(
            str(seat), Text(printable(row["bot"])), f"{row['points_per_round']:.2f}", str(row["wins"])
        )
    console = new_console()
    console.print(table)
    console.print(
        "\nGames: {games}. Rounds: {rounds}. Seconds: {seconds:.1f}. Seed: {seed}.".format(**summary)
    )
