"""A Python class as a bot, named by its import path."""

from __future__ import annotations

import inspect
import pkgutil
import re
import sys
import traceback
from pathlib import Path
from random import SystemRandom
from typing import Any, Final

from mexican_train.engine.chance import Chance
from mexican_train.engine.errors import Unreadable, quote
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.lab.programs import BotFailure, place_of

IMPORT_PATH: Final = re.compile(r"[^\W\d]\w*(?:\.\w+)*[:.][^\W\d]\w*")


class Imported:
    """One instance, whose faults are told as the bot's own. It gets `chance` if its constructor names that."""

    def __init__(self, path: str, chance: Chance | None) -> None:
        self._path = path
        # `python -m` looks in the current folder, and an installed command does not.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            kind: Any = pkgutil.resolve_name(path)
            wants_chance = "chance" in inspect.signature(kind).parameters
            self._choose = (kind(chance=chance or SystemRandom()) if wants_chance else kind()).choose
        except (Exception, SystemExit) as error:
            raise BotFailure(f"the bot {path} cannot be made: {_told(error)}") from None

    def choose(self, view: View) -> Move:
        try:
            answer = self._choose(view)
        except (Exception, SystemExit) as error:
            raise BotFailure(f"the bot {self._path} {place_of(view)} raised {_told(error)}") from None
        try:
            move = Move.parse(answer) if isinstance(answer, str) else answer
        except Unreadable:
            move = None
        if move not in view.legal:
            legal = ", ".join(map(str, view.legal))
            wrong = f"answered {quote(str(answer))}, which is not one of the legal moves: {legal}"
            raise BotFailure(f"the bot {self._path} {place_of(view)} {wrong}")
        return view.legal[view.legal.index(move)]


def _told(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    own_fault = frame.filename != __file__ and "importlib" not in frame.filename and "pkgutil" not in frame.filename
    return f"{type(error).__name__}: {error}" + (f" ({frame.filename}, line {frame.lineno})" if own_fault else "")
