"""The inputs. They follow from a seed that is new for each run, so nothing can be tuned to them."""

from __future__ import annotations

import json
import random
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from mexican_train import Game, Rules, apply, deal, legal_moves, new_game, shuffle
from mexican_train.coach import reviews
from mexican_train.engine.tiles import full_set
from mexican_train.sheets.files import csv_of
from mexican_train.sheets.sheets import Row, Sheet
from tests.support import pictures
from tests.support.device_logs import DeviceTable, device_file
from tests.support.seeding import NAMES


class Size(NamedTuple):
    players: int
    rules: Rules
    #: Of one person: games on their page, and those that are unfinished or that they download, bring or delete.
    past_games: int
    whole_games: int
    chat_lines: int
    book_games: int
    members: int
    hand: int
    megapixels: float
    #: For the commands that let bots play.
    deals: int
    #: A fifth of the pushes that hang.
    hanging: int


SIZES = {
    "small": Size(2, Rules(set=6, rounds=2), 5, 1, 1, 5, 6, 5, 1, 2, 0),
    # Ten times the usual, but for the table, which is the largest that there can be, less a round to play on to.
    "large": Size(12, Rules(set=18, rounds=18), 5000, 50, 500, 2000, 60, 150, 48, 1000, 12),
}


class Inputs:
    def __init__(self, size: Size, seed: int) -> None:
        self.size, self.seed, self.chance = size, seed, random.Random(seed)
        self.members = [f"Member {number}" for number in range(size.members)]

    def played(self, players: int, rules: Rules) -> list[Game]:
        """Every position of a game."""
        games = [new_game(NAMES[:players], rules)]
        while not (game := games[-1]).finished:
            legal = legal_moves(game)
            games.append(apply(game, self.chance.choice(legal)) if legal else deal(game, shuffle(game, self.chance)))
        return games

    @cached_property
    def positions(self) -> list[Game]:
        """Of a game whose last round has a choice of plays."""
        while True:
            games = self.played(self.size.players, self.size.rules)
            if any(_has_a_choice(game) and len(game.results) == game.rules.rounds - 1 for game in games):
                return games

    @property
    def finished(self) -> Game:
        return self.positions[-1]

    @cached_property
    def choice(self) -> Game:
        """Early in the last round."""
        return next(
            game for game in self.positions if len(game.results) == game.rules.rounds - 1 and _has_a_choice(game)
        )

    @cached_property
    def breaks(self) -> list[Game]:
        """After each round but the last."""
        return [game for game in self.positions if game.turn is None][1:-1]

    @cached_property
    def choices_to_review(self) -> int:
        """Those of seat 0 in the first round."""
        return sum(question.is_choice for question in reviews.questions(self.finished, 1, 0))

    @cached_property
    def usual_game(self) -> Game:
        return self.played(4, Rules())[-1]

    @cached_property
    def short_game(self) -> Game:
        return self.played(4, Rules(set=6, rounds=1))[-1]

    @cached_property
    def hand(self) -> str:
        return " ".join(map(str, self.chance.sample(full_set(self.size.rules.set), self.size.hand)))

    def sheet(self, names: list[str], highest: int = 12) -> Sheet:
        rounds = []
        for hub in range(highest, -1, -1):
            out = self.chance.randrange(len(names))
            scores = tuple(0 if seat == out else self.chance.randint(1, 90) for seat in range(len(names)))
            rounds.append(Row(hub, scores, out))
        return Sheet(tuple(names), tuple(rounds), (0,) * len(names))

    @cached_property
    def season(self) -> bytes:
        """A spreadsheet with a row for each game."""
        names, games = self.members[:6], self.size.book_games // 4 + 3
        rows = [
            [date.today() - timedelta(games - game), *(self.chance.randint(100, 500) for _ in names)]
            for game in range(games)
        ]
        return csv_of([["Date", *names], *rows])

    @cached_property
    def device_file(self) -> bytes:
        log = DeviceTable(bots=["planner"] * 3, rules=Rules()).play().log
        logs = (log.model_copy(update={"id": f"device{number:08}"}) for number in range(self.size.whole_games))
        return json.dumps(device_file(*logs)).encode()

    @cached_property
    def photo(self) -> bytes:
        image = pictures.hand()
        scale = (1e6 * self.size.megapixels / (image.width * image.height)) ** 0.5
        return pictures.saved(image.resize((round(scale * image.width), round(scale * image.height))))


def _has_a_choice(game: Game) -> bool:
    legal = legal_moves(game)
    return len(legal) > 1 and all(move.action == "play" for move in legal)


def moves_in(game: Game) -> int:
    return sum(len(past.moves) for past in game.history)
