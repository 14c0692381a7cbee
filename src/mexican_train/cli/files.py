"""Reading and writing users' files, with errors that name the file."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from mexican_train.cli.messages import Failure
from mexican_train.engine.game import Game
from mexican_train.engine.reading import MAX_BYTES
from mexican_train.engine.record import read_record
from mexican_train.refusals import Refusal

STANDARD_INPUT: Final = "-"


@contextmanager
def naming(file: str | Path, verb: str) -> Iterator[None]:
    """Put the file's name on whatever goes wrong with it."""
    name = "standard input" if file == STANDARD_INPUT else file
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot {verb} {name}: {error.strerror}") from None
    except Refusal as refusal:
        raise Failure(f"{name}: {refusal}") from None


def read_to_limit(file: str | Path, limit: int = MAX_BYTES) -> bytes:
    """At most one byte more than the size limit, which is enough for a reader to refuse it."""
    data = bytearray()
    piped = file == STANDARD_INPUT
    with open(0 if piped else file, "rb", buffering=0, closefd=not piped) as stream:
        while chunk := stream.read(limit + 1 - len(data)):
            data += chunk
    return bytes(data)


def read_game(file: str) -> Game:
    with naming(file, "read"):
        return read_record(read_to_limit(file))


def create(path: Path, text: str) -> None:
    """Write a file that must not exist yet. If that fails, no part of it is left."""
    with naming(path, "write"):
        path.touch(exist_ok=False)
    try:
        overwrite(path, text, durable=False)
    except BaseException:
        path.unlink()
        raise


def overwrite(path: Path, text: str, *, durable: bool = True) -> None:
    """Replace a file in one step, so that an interruption leaves either the old text or the new."""
    with naming(path, "write"):
        target = path.resolve()
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".tmp")
        draft = Path(name)
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as stream:
                stream.write(text)
                stream.flush()
                if durable:
                    os.fsync(descriptor)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def folder_for_records(folder: Path) -> Path:
    with naming(folder, "make the folder"):
        folder.mkdir(parents=True, exist_ok=True)
        earlier = min(folder.glob("game-[0-9]*.json"), default=None)
    if earlier:
        raise Failure(f"{earlier} already exists; give --record a folder without earlier records")
    return folder
