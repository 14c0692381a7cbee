"""`mexican-train simulate`."""

import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from mexican_train.cli import options
from mexican_train.cli.files import create, folder_for_records
from mexican_train.cli.messages import printable

_FEW_ROUNDS = 150


def simulate(
    bots: Annotated[
        str,
        typer.Option(metavar="A,B,...", help="One bot to a seat: a name such as planner, or exec:COMMAND."),
    ],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many whole games to play.")],
    seed: options.Seed = None,
    preset: options.Preset = None,
    rule: options.HouseRules = None,
    record: Annotated[str | None, typer.Option(metavar="DIR", help="Write one record a game into this folder.")] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
) -> None:
    """Let bots play whole games."""
    from mexican_train.cli.progress import progress
    from mexican_train.lab.series import Series
    from mexican_train.lab.simulation import Simulation
    from mexican_train.lab.workers import open_workers, playing

    names = tuple(options.bot_names(bots))
    rules = options.rules_from(preset, rule).for_players(len(names))
    series = Series(
        names,
        rules,
        options.seed_or_any(seed),
        rules.rounds,
        timeout=timeout,
        recorded=record is not None,
        prefers_referee=games * rules.rounds <= _FEW_ROUNDS,
    )
    simulation = Simulation(series)
    folder = None if record is None else folder_for_records(Path(record))
    with (
        open_workers(workers, scheduler) as worker_group,
        progress(games) as show,
        redirect_stdout(sys.stderr),
        playing(series, range(1, games + 1), worker_group) as batches,
    ):
        started = time.perf_counter()
        for played in batches:
            for number, text in enumerate(played.records, simulation.games + 1):
                assert folder
                create(folder / f"game-{number:0{max(4, len(str(games)))}}.json", text)
            simulation.count(played)
            show(simulation.games)
        summary = simulation.to_json(time.perf_counter() - started)
    if as_json:
        print(json.dumps(summary), flush=True)
    else:
        _show(summary)


def _show(summary: dict[str, Any]) -> None:
    from mexican_train.cli.printing import print_table

    rows = [
        [printable(row["bot"]), str(seat), f"{row['points_per_round']:.2f}", str(row["wins"])]
        for seat, row in enumerate(summary["seats"])
    ]
    note = "Games: {games}. Rounds: {rounds}. Seconds: {seconds:.1f}. Seed: {seed}.".format(**summary)
    print_table(["Bot", "Seat", "Points a round", "Wins"], rows, note)
