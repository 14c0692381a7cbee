"""Another program as a bot, over the line protocol."""

from __future__ import annotations

import json
import os
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Final

from mexican_train.engine.errors import quote
from mexican_train.engine.moves import Move
from mexican_train.engine.views import View
from mexican_train.processes import on_stop

PREFIX: Final = "exec:"
_LONGEST_ANSWER = 1000
_SECONDS_TO_EXIT = 1


class BotFailure(Exception):
    """A bot that is unknown, or that cannot start, hangs, dies or answers illegally."""

    def __init__(self, message: str, position: str = "", traceback: str = "") -> None:
        """`position` is the view that it failed at, as a line of the bot protocol."""
        super().__init__(message, position, traceback)
        self.message, self.position, self.traceback = message, position, traceback

    def __str__(self) -> str:
        return self.message

    def during(self, when: str) -> BotFailure:
        return BotFailure(f"{when}{self.message}", self.position, self.traceback)


def place_of(view: View) -> str:
    return f"in seat {view.seat}, at round {len(view.used_hubs) + 1}, move {len(view.moves) + 1},"


def legal_answer(bot: str, answer: object, view: View) -> Move:
    """The legal move that a user's bot has answered with, as a `Move` or as its text."""
    with suppress(ValueError):
        return view.legal[view.legal.index(Move.parse(answer) if isinstance(answer, str) else answer)]
    fault = f"answered {quote(str(answer))}, which is not one of the legal moves: {', '.join(map(str, view.legal))}"
    raise BotFailure(f"the bot {bot} {place_of(view)} {fault}", json.dumps(view.to_json()))


class Program:
    """A running `exec:` bot. It is not a shell command: its words are only split as a shell would."""

    def __init__(self, command: str, timeout: float) -> None:
        self._name = PREFIX + command
        self._timeout = timeout
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        if not command.strip():
            raise self._failure("names no command")
        try:
            # A process group of its own keeps Ctrl-C from it, and lets `close` end its children too.
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            advice = f"; try {PREFIX}python {command}" if command.split()[0].endswith(".py") else ""
            raise self._failure(f"cannot start: {getattr(error, 'strerror', error)}{advice}") from None
        on_stop.append(self.close)
        Thread(target=self._converse, daemon=True).start()

    def choose(self, view: View) -> Move:
        position, where = json.dumps(view.to_json()), place_of(view)
        self._questions.put(position.encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._timeout)
        except Empty:
            raise self._failure(
                f"{where} gave no answer within {self._timeout:g} s; it must end each line and flush it", position
            ) from None
        if not line:
            raise self._failure(f"{where} {self._ending()} without an answer", position)
        answer = line.decode("utf-8-sig", errors="replace").strip()
        return legal_answer(self._name, answer, view)

    def close(self) -> None:
        """Close the program's input, and kill it if it does not take the hint."""
        with suppress(ValueError):
            on_stop.remove(self.close)
        self._questions.put(b"")
        if self._exit_status() is None:
            if sys.platform == "win32":
                self._process.kill()
            else:
                with suppress(ProcessLookupError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _converse(self) -> None:
        """Writing can block as well as reading, so both are done where a timeout can leave them behind."""
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError), self._process.stdout as answers, self._process.stdin as questions:
            while question := self._questions.get():
                questions.write(question)
                questions.flush()
                self._answers.put(answers.readline(_LONGEST_ANSWER))
        self._answers.put(b"")

    def _exit_status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode

    def _ending(self) -> str:
        status = self._exit_status()
        if status is None:
            return "closed its input or output"
        return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"

    def _failure(self, what: str, position: str = "") -> BotFailure:
        return BotFailure(f"the bot {self._name} {what}", position)
