"""Bots' rounds with their reviews, for `benchmarks.rating`. Each is made once, and then kept on disk."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from mexican_train import Game, Rules, Seeded, new_game, read_record, shuffle, write_record
from mexican_train.bots import Bot, make_bot
from mexican_train.bots.ladder import CHARACTERS
from mexican_train.bots.mixed import Mixed
from mexican_train.bots.plays import RuleBot
from mexican_train.bots.roster import GENERATION
from mexican_train.bots.simple import Random
from mexican_train.bots.strong import Strong
from mexican_train.coach import reviews
from mexican_train.engine.chance import Chance
from mexican_train.lab.games import play_round


class Setting(NamedTuple):
    rules: Rules = Rules()
    players: int = 4
    rivals: str = "planner"


USUAL = "usual"
SETTINGS = {
    USUAL: Setting(),
    "weak rivals": Setting(rivals="random"),
    "double-6": Setting(Rules(set=6)),
    "double-9": Setting(Rules(set=9)),
    "two players": Setting(players=2),
    "eight players": Setting(players=8),
    "hands of 5": Setting(Rules(hand=5)),
    "fewer choices": Setting(Rules(own_train_first=True, mexican_train="after-all-trains", opening="run")),
}
#: `strong`, but with one choice in eight made at random. Like a person, it copies none of the rating's yardsticks.
CARELESS = "careless"


class Key(NamedTuple):
    setting: str
    bot: str
    deal: int


class Reviewed(NamedTuple):
    """A game of one round. The bot has seat 0."""

    game: Game
    answers: list[reviews.Answer]


def _bot(name: str, chance: Chance) -> Bot:
    if name != CARELESS:
        return make_bot(name, chance)
    bot: RuleBot = Random(chance)
    for _ in range(3):
        bot = Mixed(bot, Strong(), chance)
    return bot


def played(key: Key) -> Game:
    rules, players, rivals = SETTINGS[key.setting]
    # No two bots share a deal, as no two people do.
    seed = 100 * (1 + list(SETTINGS).index(key.setting)) + [*CHARACTERS, CARELESS].index(key.bot)
    game = new_game([f"Seat {seat}" for seat in range(players)], rules)
    bots = [_bot(rivals if seat else key.bot, Seeded(seed, key.deal, seat)) for seat in range(players)]
    return play_round(game, shuffle(game, Seeded(seed, key.deal)), bots)


def path_of(folder: Path, key: Key) -> Path:
    return folder / f"{reviews.METHOD}-{GENERATION}" / f"{key.setting} {key.bot} {key.deal}.json".replace(" ", "-")


def reviewed(folder: Path, key: Key) -> Reviewed:
    if not (path := path_of(folder, key)).exists():
        game = played(key)
        choices = [question for question in reviews.questions(game, 1, 0) if question.is_choice]
        answers = [reviews.answer(question, game.players, explain=False)._asdict() for question in choices]
        path.parent.mkdir(parents=True, exist_ok=True)
        (draft := path.with_suffix(".part")).write_text(json.dumps([write_record(game), answers]), "utf-8")
        draft.replace(path)
    record, answers = json.loads(path.read_text("utf-8"))
    return Reviewed(read_record(record), [reviews.Answer(**answer) for answer in answers])
