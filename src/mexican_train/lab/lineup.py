"""From the names on a command line to bots that are ready to play."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from mexican_train.bots import BOT_NAMES, Bot, make_bot
from mexican_train.engine.chance import Chance
from mexican_train.engine.errors import quote
from mexican_train.lab.programs import PREFIX, BotFailure, Program

#: Gives a seat's bot, drawing on this randomness (None for the system's). A program has its own.
BotMaker = Callable[[Chance | None], Bot]


@contextmanager
def lineup(names: Sequence[str], timeout: float) -> Iterator[list[BotMaker]]:
    """One maker for each name. Each `exec:` program is started once, and ended on leaving."""
    with ExitStack() as programs:
        yield [_maker(name, timeout, programs) for name in names]


def player_name(bot: str, seat: int) -> str:
    """What a bot is called in a record. A command stays out of it, since records are passed around."""
    return f"{bot if bot in BOT_NAMES else 'program'} {seat}".capitalize()


def _maker(name: str, timeout: float, programs: ExitStack) -> BotMaker:
    if name in BOT_NAMES:
        return partial(make_bot, name)
    if not name.startswith(PREFIX):
        raise BotFailure(f"unknown bot {quote(name)}; choose from {', '.join(BOT_NAMES)}, or {PREFIX}COMMAND")
    program = programs.enter_context(closing(Program(name.removeprefix(PREFIX), timeout)))
    return lambda _: program
