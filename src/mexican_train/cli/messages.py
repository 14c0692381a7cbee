"""Errors, and users' text made safe for a terminal."""

from __future__ import annotations

import sys
from typing import Final

PROGRAM: Final = "mexican-train"


class Failure(Exception):
    """Bad input to a command. Its message is printed, and the exit code is 1."""


def printable(text: str) -> str:
    """The text with everything that a terminal might obey spelled out, as in `\\x1b`."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def complain(message: str) -> None:
    print(f"{PROGRAM}: {printable(message)}", file=sys.stderr)
