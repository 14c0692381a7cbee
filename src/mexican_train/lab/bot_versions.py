"""Which version of a user's bot is playing, so that a checkpoint never adds up the results of two."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import importlib.util
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mexican_train.lab.program_bots import PREFIX
from mexican_train.lab.series import Series

_TRIAL_ROUNDS = 8


class BotVersion(NamedTuple):
    """Two digests. The files show a rare change of play, and the moves one that is in no file that we know of."""

    files: str
    #: Empty for a bot that does not repeat itself.
    moves: str

    def differs_from(self, other: BotVersion) -> bool:
        return self.files != other.files or bool(self.moves and other.moves and self.moves != other.moves)


def bot_version(bot: str, series: Series) -> BotVersion:
    trial = replace(series, bots=(bot, *["greedy"] * (len(series.bots) - 1)), rounds=1, every_seat=False, recorded=True)
    first, second = (
        [json.loads(record)["rounds"][0]["moves"] for record in trial.play(range(1, _TRIAL_ROUNDS + 1)).records]
        for _ in range(2)
    )
    return BotVersion(files_digest(bot), _digest(first) if first == second else "")


def files_digest(bot: str) -> str:
    """Of the files that the bot's name or command names, and the Python files beside them that they import."""
    found = list(_program_files(bot) if bot.startswith(PREFIX) else _module_files(bot))
    for path, root in found:
        found += [(module, root) for module in set(_imported_by(path, root)) if (module, root) not in found]
    return _digest(sorted({_content_digest(path, path.stat().st_mtime_ns) for path, _ in found}))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@cache
def _content_digest(path: Path, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _program_files(bot: str) -> Iterator[tuple[Path, Path]]:
    """Each file, with the folder that its imports start from."""
    words = [word.strip('"') for word in shlex.split(bot.removeprefix(PREFIX), posix=sys.platform != "win32")]
    if "-m" in words[:-1]:
        module = words[words.index("-m") + 1]
        yield from ((path, Path.cwd()) for path in _on_the_way(Path.cwd(), [*module.split("."), "__main__"]))
    # Unlike `Path.is_file`, this takes a word that is too long to be a name.
    named = list(filter(os.path.isfile, (word.rpartition("=")[2] for word in words)))
    for name in named or filter(None, [shutil.which(words[0])]):
        yield Path(name).resolve(), Path(name).resolve().parent


def _module_files(bot: str) -> Iterator[tuple[Path, Path]]:
    parts = re.split("[.:]", bot)
    if spec := importlib.util.find_spec(parts[0]):
        for place in spec.submodule_search_locations or [spec.origin or ""]:
            root = Path(place).parent
            yield from ((path, root) for path in _on_the_way(root, parts))


def _on_the_way(folder: Path, parts: list[str]) -> Iterator[Path]:
    """The files that importing this dotted name from this folder runs."""
    for part in filter(str.isidentifier, parts):
        yield from filter(Path.is_file, (folder / f"{part}.py", folder / part / "__init__.py"))
        folder /= part


def _imported_by(path: Path, root: Path) -> Iterator[Path]:
    if path.suffix != ".py":
        return
    # An installed bot has every library beside it, so only its own package is followed.
    own = root / path.relative_to(root).parts[0] if root.name.endswith("-packages") else root
    with contextlib.suppress(SyntaxError, ValueError, IndexError):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                level, package = getattr(node, "level", 0), getattr(node, "module", None) or ""
                for alias in node.names:
                    files = _on_the_way(
                        path.parents[level - 1] if level else root, f"{package}.{alias.name}".split(".")
                    )
                    yield from (file for file in files if file.is_relative_to(own))
