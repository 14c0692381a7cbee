"""The `mexican-train` command. Each subcommand has a file, and imports what is slow only when it runs."""

import io
import os
import sys
import tempfile
from typing import Annotated

import typer

from mexican_train.cli.commands import bot, coach, count, join, lab, plan, play, puzzle, replay, score, serve, simulate
from mexican_train.cli.messages import PROGRAM, Failure, complain, printable
from mexican_train.lab.program_bots import BotFailure
from mexican_train.processes import start_and_stop_quickly
from mexican_train.refusals import Refusal

app = typer.Typer(
    help="The domino game Mexican Train, with friends or against bots.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(play.play)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(bot.bot)
app.command()(join.join)
app.command()(plan.plan)
app.command()(coach.hint)
app.command()(coach.review)
app.command()(puzzle.puzzle)
app.command()(score.score)
app.command()(count.count)
app.command()(lab.arena)
app.command()(lab.tips)
app.command()(serve.seat_link)
app.command()(serve.backup)
app.command()(serve.restore)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(PROGRAM, version("mexican-train"), flush=True)
        raise typer.Exit


@app.callback()
def _common_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _report(failure: BotFailure) -> None:
    for line in failure.traceback.splitlines():
        print(printable(line), file=sys.stderr)
    complain(str(failure))
    if failure.position:
        with tempfile.NamedTemporaryFile("w", prefix="position-", suffix=".json", delete=False) as saved:
            print(failure.position, file=saved)
        complain(f"to put a bot in that position again: {PROGRAM} bot NAME < {saved.name}")


def main() -> None:
    start_and_stop_quickly()
    # A letter that the terminal's encoding lacks is no reason to stop.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app(prog_name=PROGRAM)
    except BotFailure as failure:
        _report(failure)
        sys.exit(1)
    except (Failure, Refusal) as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(str(error))
        # The fault may be standard output's own, which Python would try to flush again on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)
