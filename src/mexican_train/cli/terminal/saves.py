"""Saved games. Each is a game record with one more key, `terminal`, for the bots and the seed."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Final

from platformdirs import user_data_path

from mexican_train.bots.roster import BOT_NAMES, FROZEN
from mexican_train.cli.files import create, naming, read_to_limit
from mexican_train.cli.messages import PROGRAM, Failure, complain
from mexican_train.engine.chance import Chance, Seeded
from mexican_train.engine.game import Game, new_game
from mexican_train.engine.reading import field, list_field, load_json, place
from mexican_train.engine.record import read_record, write_record
from mexican_train.engine.rules import Rules
from mexican_train.lab.lineup import player_name, searches

PERSON: Final = 0
_KEY = "terminal"


@dataclass(frozen=True, slots=True)
class Save:
    game: Game
    #: The bots of seats 1 and up.
    bots: tuple[str, ...]
    seed: int | None

    def chance(self) -> Chance | None:
        """A stream for the next shuffle or move alone, so that resuming changes nothing."""
        if self.seed is None:
            return None
        game = self.game
        step = len(game.round.moves) + 1 if game.round and game.turn is not None else 0
        return Seeded(self.seed, len(game.history), step)

    def text(self) -> str:
        record = json.loads(write_record(self.game))
        return json.dumps(record | {_KEY: {"bots": self.bots, "seed": self.seed}}) + "\n"


def new(name: str, bots: Sequence[str], rules: Rules, seed: int | None) -> Save:
    players = [name, *(player_name(bot, seat) for seat, bot in enumerate(bots, 1))]
    return Save(new_game(players, rules), tuple(bots), seed)


def claim(path: Path | None, save: Save) -> Path:
    """Write a new game to a file of its own, never over another."""
    if path is None:
        with naming(_folder(), "make the folder"):
            _folder().mkdir(parents=True, exist_ok=True)
        path = _folder() / f"{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}.json"
    elif path.exists():
        raise Failure(f"{path} already exists; add --resume to go on with it, or name another file")
    create(path, save.text())
    return path


def load(path: Path, bots: Sequence[str] | None) -> Save:
    """Open a saved game. `bots`, if given, take over the other seats."""
    save = _read(path)
    if bots is None:
        # A file may come from anyone, so it never decides what is run.
        if not all(bot in (*BOT_NAMES, FROZEN) or searches(bot) for bot in save.bots):
            raise Failure(
                f"{path} was played against a bot that is not built in; to run it, name the bots again with --bots"
            )
        bots = save.bots
    if len(bots) != len(save.game.players) - 1:
        raise Failure(f"{path} has {len(save.game.players) - 1} seats for bots, not {len(bots)}")
    return Save(save.game, tuple(bots), save.seed)


def latest_unfinished() -> Path:
    for path in sorted(_folder().glob("*.json"), key=lambda path: path.lstat().st_mtime_ns, reverse=True):
        try:
            if not _read(path).game.finished:
                return path
        except Failure as failure:
            complain(f"skipping a saved game: {failure}")
    raise Failure(f"there is no unfinished game in {_folder()}; start one with `{PROGRAM} play`")


def _read(path: Path) -> Save:
    with naming(path, "read"):
        data = read_to_limit(path)
        game, record = read_record(data), load_json(data, "record")
        if _KEY not in record:
            raise Failure(f"{path} is a record, but not a game saved by `{PROGRAM} play`")
        extra = field(record, _KEY, dict)
        with place(_KEY):
            seed = None if extra.get("seed") is None else field(extra, "seed", int)
            return Save(game, list_field(extra, "bots", str, str), seed)


def _folder() -> Path:
    return user_data_path("mexican-train", appauthor=False) / "terminal"
