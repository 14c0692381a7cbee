"""`mexican-train play`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from mexican_train.bots.roster import COMPILED_BOTS
from mexican_train.cli import options
from mexican_train.cli.files import STANDARD_INPUT

_DEFAULT_BOTS = "planner,planner,planner"


def play(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Where the game is saved. By default, in your data folder."),
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with FILE, or else with your latest unfinished game.")
    ] = False,
    bots: Annotated[
        str | None, typer.Option(metavar="A,B,...", help=f"The other seats. By default, {_DEFAULT_BOTS}.")
    ] = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name.")] = None,
    preset: options.Preset = None,
    rule: options.HouseRules = None,
    seed: options.Seed = None,
    timeout: options.Timeout = options.DEFAULT_TIMEOUT,
) -> None:
    """Play against bots in the terminal.

    The game is saved after every move, so you can leave at any time and come back with --resume.
    """
    from mexican_train.bots.pool import BotPool, Pooled, load_kernel
    from mexican_train.cli.terminal import saves
    from mexican_train.cli.terminal.game_loop import TerminalGame
    from mexican_train.lab.lineup import lineup

    if file == STANDARD_INPUT:
        raise typer.BadParameter("standard input is for your moves; name a file", param_hint="FILE")
    path = None if file is None else Path(file)
    names = None if bots is None else options.bot_names(bots)
    if resume:
        if any(given is not None for given in (name, preset, rule or None, seed)):
            raise typer.BadParameter("a saved game keeps its name, rules and seed", param_hint="--resume")
        path = path or saves.latest_unfinished()
        save = saves.load(path, names)
    else:
        names = options.bot_names(_DEFAULT_BOTS) if names is None else names
        save = saves.new(name or "You", names, options.rules_from(preset, rule), seed)
    with lineup(save.bots, timeout) as makers, closing(BotPool(load_kernel, workers=1)) as pool:
        for seat, bot in enumerate(save.bots):
            if bot in COMPILED_BOTS:
                makers[seat] = Pooled(bot, pool, print).with_chance
        TerminalGame(save, path if path and resume else saves.claim(path, save), makers).run()
