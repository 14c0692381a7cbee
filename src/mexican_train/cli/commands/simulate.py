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
    from mexican_train.lab.tally import Tally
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
    tally = Tally()
    folder = None if record is None else folder_for_records(Path(record))
    with (
        open_workers(workers, scheduler) as worker_group,
        progress(games) as show,
        redirect_stdout(sys.stderr),
        playing(series, range(1, games + 1), worker_group) as batches,
    ):
        started = time.perf_counter()
        for played in batches:
            for number, text in enumerate(played.records, tally.deals + 1):
                assert folder
                create(folder / f"game-{number:0{max(4, len(str(games)))}}.json", text)
            tally.count(played)
            show(tally.deals)
        seconds = time.perf_counter() - started
    rounds = games * rules.rounds
    seats: list[dict[str, Any]] = [
        {"bot": bot, "points_per_round": points / rounds, "wins": wins}
        for bot, points, wins in zip(names, tally.sums["points_per_round"], tally.sums["won"], strict=True)
    ]
    summary = {"games": games, "rounds": rounds, "seconds": seconds, "seed": series.seed}
    if as_json:
        return print(json.dumps(summary | {"rules": rules.to_json(), "seats": seats}), flush=True)
    from mexican_train.cli.printing import print_table

    rows = [
        [printable(row["bot"]), str(seat), f"{row['points_per_round']:.2f}", str(row["wins"])]
        for seat, row in enumerate(seats)
    ]
    note = "Games: {games}. Rounds: {rounds}. Seconds: {seconds:.1f}. Seed: {seed}.".format(**summary)
    return print_table(["Bot", "Seat", "Points a round", "Wins"], rows, note)
