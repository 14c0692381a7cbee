"""From the names on a command line to bots that are ready to play."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from random import SystemRandom

from mexican_train.bots import BOT_NAMES, Bot, make_bot
from mexican_train.bots.roster import FROZEN, LEVELS, bot_called
from mexican_train.engine.chance import Chance
from mexican_train.engine.errors import quote
from mexican_train.lab.class_bots import IMPORT_PATH, ClassBot
from mexican_train.lab.program_bots import PREFIX, BotFailure, Program

#: Gives a seat's bot, drawing on this randomness (None for the system's). A program has its own.
BotMaker = Callable[[Chance | None], Bot]

_EXPERT = re.compile(r"expert:([1-9][0-9]{0,6})")


@contextmanager
def lineup(names: Sequence[str], timeout: float) -> Iterator[list[BotMaker]]:
    """One maker for each name. Each `exec:` program is started once, and ended on leaving."""
    with ExitStack() as programs:
        yield [_maker(name, timeout, programs) for name in names]


def searches(name: str) -> bool:
    return name == "expert" or _EXPERT.fullmatch(name) is not None


def is_users_own(name: str) -> bool:
    return bot_called(name) not in (*BOT_NAMES, FROZEN) and not searches(name)


def player_name(bot: str, seat: int) -> str:
    """What a bot is called in a record. A command stays out of it, since records are passed around."""
    kind = bot if bot in (*BOT_NAMES, FROZEN) else "expert" if searches(bot) else "program"
    return f"{kind} {seat}".capitalize()


def _maker(name: str, timeout: float, programs: ExitStack) -> BotMaker:
    if bot_called(name) in (*BOT_NAMES, FROZEN):
        return partial(make_bot, name)
    if budget := _EXPERT.fullmatch(name):
        from mexican_train.bots.expert import Expert

        return lambda chance: Expert(chance or SystemRandom(), int(budget[1]))
    if not name.startswith(PREFIX):
        if name.startswith("expert:"):
            raise BotFailure(f"{quote(name)} needs a number of playouts, as in expert:500")
        if re.search(r"\.py(:|$)", name):
            raise BotFailure(
                f"{quote(name)} is a file; name a class as my_bot:Keeper, or run it as {PREFIX}python FILE"
            )
        if IMPORT_PATH.fullmatch(name):
            return partial(ClassBot, name, timeout)
        known = ", ".join(dict.fromkeys([*BOT_NAMES, *LEVELS, FROZEN]))
        others = f"expert:PLAYOUTS, {PREFIX}COMMAND or module:Class"
        raise BotFailure(f"unknown bot {quote(name)}; choose from {known}, {others}")
    program = programs.enter_context(closing(Program(name.removeprefix(PREFIX), timeout)))
    return lambda _: program
