"""`mexican-train bot`."""

import sys
from typing import Annotated

import typer

from mexican_train.cli.messages import Failure
from mexican_train.cli.options import DEFAULT_TIMEOUT, Seed, Timeout
from mexican_train.engine.chance import Seeded
from mexican_train.engine.reading import MAX_BYTES, place
from mexican_train.engine.views import View


def bot(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A bot, such as planner.")],
    seed: Seed = None,
    timeout: Timeout = DEFAULT_TIMEOUT,
) -> None:
    """Serve one bot over the line protocol.

    It reads one view a line on standard input, and answers each with one move on standard output.
    """
    from mexican_train.lab.lineup import lineup

    with lineup([name], timeout) as (make,):
        player = make(None if seed is None else Seeded(seed))
        lines = iter(lambda: sys.stdin.buffer.readline(MAX_BYTES + 1), b"")
        for number, line in enumerate(lines, 1):
            if line.isspace():
                continue
            with place(f"line {number}"):
                view = View.parse(line)
            if not view.legal:
                raise Failure(f"line {number}: the view has no legal move to choose")
            print(player.choose(view), flush=True)
