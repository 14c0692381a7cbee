"""`mexican-train plan`."""

import json
import re
from typing import Annotated, Literal

import typer

from mexican_train.cli.files import STANDARD_INPUT, naming, read_to_limit
from mexican_train.cli.messages import Failure
from mexican_train.cli.options import AsJson


def plan(
    tiles: Annotated[list[str], typer.Argument(metavar="TILES", help='Such as "12-5 5-3", or - for standard input.')],
    end: Annotated[int | None, typer.Option(metavar="N", help="The number to start at. By default, any.")] = None,
    highest: Annotated[int, typer.Option("--set", metavar="N", min=1, max=18, help="The set's highest double.")] = 12,
    goal: Annotated[Literal["tiles", "pips"], typer.Option(help="What to have the most of first.")] = "tiles",
    as_json: AsJson = False,
) -> None:
    """The best train from a hand."""
    from mexican_train.decoding import decode
    from mexican_train.planner import best_train, read_hand

    text = " ".join(tiles)
    if text == STANDARD_INPUT:
        with naming(text, "read"):
            piped = decode(read_to_limit(text))
        if piped is None:
            raise Failure("standard input is not text")
        text = piped
    if end is not None and not 0 <= end <= highest:
        raise Failure(f"--end {end} is not a number of the double-{highest} set")
    hand = read_hand(text, highest)
    best = best_train(hand, end, goal)
    if as_json:
        print(json.dumps(best.to_json()), flush=True)
        return
    if not re.search("[-/|:x]", text):  # Bare numbers were paired, and a missing one would shift the rest.
        print("Read:  ", " ".join(map(str, hand)) or "none", flush=True)
    for label, part in (("Train: ", best.train), ("Spares:", best.left)):
        size = f"{len(part)} tile{'' if len(part) == 1 else 's'}, {sum(map(sum, part))} pips"
        print(label, f"{' '.join(map(str, part))}  ({size})" if part else "none", flush=True)
