"""`mexican-train arena` and `mexican-train tips`."""

from __future__ import annotations

import contextlib
import importlib.util
import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mexican_train.cli import options
from mexican_train.cli.files import folder_for_records, naming, overwrite, read_to_limit
from mexican_train.cli.messages import Failure, complain, printable
from mexican_train.cli.progress import progress
from mexican_train.refusals import BadInput

if TYPE_CHECKING:
    from mexican_train.lab.arena import Arena
    from mexican_train.lab.workers import WorkerGroup

Deals = Annotated[
    int | None, typer.Option("--deals", "--games", metavar="N", min=2, max=10**12, help="How many whole games to deal.")
]

_USUAL_DEALS, _DEALS_FOR_TIPS, _NO_END = 200, 1500, 10**12
_SECONDS_BETWEEN_CHECKPOINTS = 2


def arena(
    bots: Annotated[str, typer.Option(metavar="A,B,...", help="One to a seat: a name, exec:COMMAND or module:Class.")],
    deals: Deals = None,
    precision: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Play until every margin is within this, at 95%.")
    ] = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", min=1, help="Play only each game's first rounds.")] = None,
    seed: options.Seed = None,
    preset: options.Preset = None,
    rule: options.HouseRules = None,
    checkpoint: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the run here, and resume it.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the result as CSV.")] = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the result: .png, .svg or .pdf.")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write one record a game into this folder.")
    ] = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
    as_json: options.AsJson = False,
) -> None:
    """Compare bots. Each deal is played from every seat."""
    from mexican_train.lab import reports
    from mexican_train.lab.arena import Arena, read_checkpoint
    from mexican_train.lab.series import Series
    from mexican_train.lab.workers import open_workers

    names = tuple(options.bot_names(bots))
    rules = options.rules_from(preset, rule).for_players(len(names))
    if precision is not None and not precision > 0:
        raise typer.BadParameter("give more than 0 points", param_hint="--precision")
    if (rounds or 1) > rules.rounds:
        raise typer.BadParameter(f"these games have {rules.rounds} rounds", param_hint="--rounds")
    _check_outputs(chart, csv, checkpoint)
    with naming(checkpoint or "", "read"):
        saved = read_checkpoint(read_to_limit(checkpoint)) if checkpoint and checkpoint.exists() else None
        seed = options.seed_or_any(saved["seed"] if saved and seed is None else seed)
        run = Arena(
            Series(names, rules, seed, rounds or rules.rounds, every_seat=True, timeout=timeout, recorded=bool(record))
        )
        if saved:
            run.resume(saved)
    if record and saved:  # It goes on among its own earlier records.
        with naming(record, "make the folder"):
            record.mkdir(parents=True, exist_ok=True)
    elif record:
        folder_for_records(record)
    with open_workers(workers, scheduler) as worker_group:
        if checkpoint:
            with contextlib.redirect_stdout(sys.stderr):
                run.check_versions(worker_group)
        if saved:
            complain(f"going on after the {run.tally.deals:,} deals in {checkpoint}")
        _play(run, deals or (_NO_END if precision else _USUAL_DEALS), precision, worker_group, checkpoint, record)
    if precision and run.widest_error > precision:
        complain(f"--deals stopped the run at ± {run.widest_error:.2f}, before it reached --precision")
    result = run.to_json()
    if as_json:
        print(json.dumps(result), flush=True)
    else:
        _show_arena(result)
    if csv:
        overwrite(csv, reports.arena_csv(result))
    if chart:
        with naming(chart, "write"):
            chart.write_bytes(reports.arena_chart(result, chart.suffix[1:].lower()))


def _check_outputs(chart: Path | None, *others: Path | None) -> None:
    """Before a long run, not after it."""
    from mexican_train.lab.reports import CHART_FORMATS

    paths = [path for path in (chart, *others) if path]
    for path in paths:
        if path.is_dir():
            raise Failure(f"cannot write {path}: it is a folder")
    if len({path.resolve() for path in paths}) < len(paths):
        raise Failure("--checkpoint, --csv and --chart each need a file of their own")
    if chart and chart.suffix[1:].lower() not in CHART_FORMATS:
        raise typer.BadParameter("end its name in .png, .svg or .pdf", param_hint="--chart")
    if chart and not importlib.util.find_spec("matplotlib"):
        raise Failure('--chart needs the extra "plot": pip install ".[plot]"')
    for path in paths:
        with naming(path, "write"):
            path.parent.mkdir(parents=True, exist_ok=True)


def _play(
    run: Arena,
    deals: int,
    precision: float | None,
    worker_group: WorkerGroup,
    checkpoint: Path | None,
    record: Path | None,
) -> None:
    # Ctrl-C can come while a batch is half counted, so the state between two batches is what is kept.
    counted, state, kept_at = run.tally.deals, run.checkpoint(), time.monotonic()
    try:
        with progress(deals) as show, contextlib.redirect_stdout(sys.stderr):
            for needed in run.play(deals, precision, worker_group):
                show(run.tally.deals, needed)
                for number, text in enumerate(run.records, counted * run.series.turns + 1):
                    overwrite((record or Path()) / f"game-{number:06}.json", text, durable=False)
                counted, state = run.tally.deals, run.checkpoint()
                if checkpoint and time.monotonic() > kept_at + _SECONDS_BETWEEN_CHECKPOINTS:
                    overwrite(checkpoint, state)
                    kept_at = time.monotonic()
    except BaseException as stop:
        if checkpoint and counted and not isinstance(stop, BadInput):  # That comes before any new deal.
            overwrite(checkpoint, state)
            complain(f"stopped with {counted:,} deals in {checkpoint}; the same command goes on from here")
        elif isinstance(stop, KeyboardInterrupt):
            complain("stopped before a deal was counted" if checkpoint else "stopped; --checkpoint keeps a run")
        raise
    if checkpoint:
        overwrite(checkpoint, state)


def _show_arena(result: dict[str, Any]) -> None:
    from mexican_train.cli.printing import print_table
    from mexican_train.intervals import Estimate
    from mexican_train.lab.reports import SHARES, TITLES, labels

    def figure(row: dict[str, Any], name: str) -> str:
        form = ".1%" if name in SHARES else "+.2f" if name == "margin" else ".2f"
        return format(Estimate(row[name], row[f"{name}_error"]), form)

    named = zip(labels(result), result["bots"], strict=True)
    rows = [[printable(label), *(figure(row, name) for name in TITLES)] for label, row in named]
    note = "{deals:,} deals from every seat, {rounds:,} rounds, seed {seed}. 95% intervals.".format(**result)
    print_table(
        ["Bot", *TITLES.values()], rows, f"{note}\nMargin: the others' mean points a round, minus the bot's own."
    )


def tips(
    players: Annotated[int, typer.Option(metavar="N", help="How many sit at the table.")] = 4,
    deals: Deals = None,
    rivals: Annotated[str | None, typer.Option(metavar="BOT", help="The other players, such as strong.")] = None,
    seed: options.Seed = None,
    preset: options.Preset = None,
    rule: options.HouseRules = None,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.AsJson = False,
) -> None:
    """Measure what each of the six tips is worth."""
    from mexican_train.bots.roster import bot_called
    from mexican_train.cli.printing import print_table
    from mexican_train.intervals import Estimate
    from mexican_train.lab.tips import PLAYERS, RIVALS, measure_tips
    from mexican_train.lab.workers import open_workers

    rules, rivals = options.rules_from(preset, rule).for_players(players), rivals and bot_called(rivals)
    if rivals is not None and rivals not in RIVALS:
        raise typer.BadParameter(f"choose from {', '.join(RIVALS)}", param_hint="--rivals")
    # The default is the same number of plays, whatever the table.
    deals = deals or max(_DEALS_FOR_TIPS * 13 * 4 * 60 // (rules.rounds * players * players * (rules.hand or 1)), 50)
    with open_workers(workers, scheduler) as worker_group, progress(12) as show:
        result = measure_tips(rules, players, deals, options.seed_or_any(seed), worker_group, show, rivals)
    if as_json:
        return print(json.dumps(result), flush=True)
    rows = [
        [f"{row['tip']}. {row['text']}"]
        + [
            text
            for found in map(row.get, PLAYERS)
            for text in (f"{Estimate(found['gain'], found['error']):+.2f}", f"{found['applies']:.1%}")
        ]
        for row in result["tips"]
    ]
    note = (
        f"{deals:,} deals from every seat, seed {result['seed']}. Points a round gained, with 95% intervals.\n"
        "Applies: the share of choices that the tip narrows."
    )
    return print_table(["Tip", "Naive", "Applies", "Planner", "Applies"], rows, note)
