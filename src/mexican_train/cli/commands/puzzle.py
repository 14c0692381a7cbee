"""`mexican-train puzzle`."""

import json
from typing import Annotated

import typer

from mexican_train.cli.messages import Failure
from mexican_train.cli.options import AsJson


def puzzle(
    number: Annotated[int, typer.Argument(metavar="NUMBER", help="From 1.")],
    answer: Annotated[bool, typer.Option("--answer", help="Show the answer too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show one of the puzzles that come with the game."""
    from mexican_train import view, write_record
    from mexican_train.coach import puzzles, themes

    try:
        found = puzzles.puzzle(number)
    except IndexError as error:
        raise Failure(str(error)) from None
    game = found.game()
    why = str(found.reason(game.players))
    if as_json:
        shown = {"record": json.loads(write_record(game)), "answers": found.answers, "theme": found.theme}
        return print(json.dumps(shown | {"level": found.level, "costs": found.costs, "why": why}), flush=True)
    from mexican_train.cli.printing import new_console, player
    from mexican_train.cli.terminal.drawing import position

    console, seen = new_console(), view(game, game.turn)
    console.print(f"Puzzle {number}, level {found.level} of {puzzles.LEVELS}: find the best move.", style="bold")
    console.print(f"The hub is {seen.hub}-{seen.hub}, and the boneyard has {seen.boneyard}.\n")
    console.print(position(seen, [player(game, seat) for seat in range(found.players)], seen.legal, console.width))
    places = [str(place) for place, move in enumerate(seen.legal, 1) if str(move) in found.answers]
    told = f"{themes.THEMES[found.theme]}: move {' or '.join(places)}. {why}"
    return console.print("", told if answer else "Add --answer to see it.", sep="\n")
