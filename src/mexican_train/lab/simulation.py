"""Many seeded games between the same bots, and their sum."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from mexican_train.engine.chance import Seeded
from mexican_train.engine.game import Game, new_game
from mexican_train.engine.rules import Rules
from mexican_train.lab.games import play_game
from mexican_train.lab.lineup import BotMaker, player_name
from mexican_train.lab.programs import BotFailure


@dataclass
class Simulation:
    """Keeps sums and no games, so that memory does not grow with their number."""

    bots: Sequence[str]
    rules: Rules
    seed: int
    games: int = 0
    rounds: int = 0
    seconds: float = 0
    points: Counter[int] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)

    def play(self, number: int, makers: Sequence[BotMaker]) -> Game:
        """Play and count game `number`. Its shuffles and each seat's choices are streams of their own."""
        game = new_game([player_name(bot, seat) for seat, bot in enumerate(self.bots)], self.rules)
        bots = [make(Seeded(self.seed, number, seat)) for seat, make in enumerate(makers)]
        started = time.perf_counter()
        try:
            game = play_game(game, bots, Seeded(self.seed, number))
        except BotFailure as failure:
            raise BotFailure(f"game {number} of seed {self.seed}: {failure}") from None
        self.seconds += time.perf_counter() - started
        self.games += 1
        self.rounds += len(game.results)
        self.points.update(dict(enumerate(game.totals)))
        self.wins.update(game.winners)
        return game

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "rounds": self.rounds,
            "seconds": self.seconds,
            "seed": self.seed,
            "rules": self.rules.to_json(),
            "seats": [
                {"bot": bot, "points_per_round": self.points[seat] / self.rounds, "wins": self.wins[seat]}
                for seat, bot in enumerate(self.bots)
            ],
        }
