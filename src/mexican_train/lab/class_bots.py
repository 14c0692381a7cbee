"""A Python class as a bot, named by its import path."""

from __future__ import annotations

import inspect
import json
import pkgutil
import re
import sys
import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from random import SystemRandom
from typing import Any, Final

from mexican_train.engine.chance import Chance
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.lab.program_bots import BotFailure, legal_answer, place_of

IMPORT_PATH: Final = re.compile(r"[^\W\d]\w*(?:\.\w+)*[:.][^\W\d]\w*")


class ClassBot:
    """One instance, whose faults are told as the bot's own. It gets `chance` if its constructor names that."""

    def __init__(self, path: str, timeout: float, chance: Chance | None) -> None:
        self._path, self._timeout = path, timeout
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
        return legal_answer(self._path, self._answer_in_time(view), view)

    def _answer_in_time(self, view: View) -> Any:
        """It thinks in a thread, which can be left behind if it hangs."""
        answer: Future[Any] = Future()

        def think() -> None:
            try:
                answer.set_result(self._choose(view))
            except BaseException as error:
                answer.set_exception(error)

        thread = threading.Thread(target=think, daemon=True)
        thread.start()
        thread.join(self._timeout)
        if not answer.done():
            frames = traceback.extract_stack(sys._current_frames().get(thread.ident or 0))
            raise self._failure(view, f"gave no answer within {self._timeout:g} s", frames)
        if error := answer.exception():
            raise self._failure(view, f"raised {_told(error)}", traceback.extract_tb(error.__traceback__))
        return answer.result()

    def _failure(self, view: View, what: str, frames: Sequence[traceback.FrameSummary]) -> BotFailure:
        own = [frame for frame in frames if frame.filename not in (__file__, threading.__file__)]
        lines = ["The bot was here:\n", *traceback.format_list(own)] if own else []
        return BotFailure(f"the bot {self._path} {place_of(view)} {what}", json.dumps(view.to_json()), "".join(lines))


def _told(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    own_fault = frame.filename != __file__ and "importlib" not in frame.filename and "pkgutil" not in frame.filename
    return f"{type(error).__name__}: {error}" + (f" ({frame.filename}, line {frame.lineno})" if own_fault else "")
