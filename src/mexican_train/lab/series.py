"""Numbered, seeded games between the same bots. Game 7 is the same whoever plays it, and whatever else is played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mexican_train.bots.kernel.mode import has_numba
from mexican_train.bots.kernel.rules.supported import unsupported
from mexican_train.bots.pool import load_kernel
from mexican_train.bots.roster import COMPILED_BOTS, FROZEN
from mexican_train.engine.chance import Seeded
from mexican_train.engine.game import Game, apply, deal, new_game, shuffle
from mexican_train.engine.record import write_record
from mexican_train.engine.rules import Rules
from mexican_train.lab.games import play_round
from mexican_train.lab.lineup import lineup, player_name, searches
from mexican_train.lab.program_bots import BotFailure

_RULE_BOTS, _NETWORKS = {"random", "greedy", "planner"}, {"strong", FROZEN}
# Rounds in a batch: enough to outweigh the cost of starting one, and few enough to show progress.
_BATCH_OF_RULE_BOTS, _BATCH_OF_NETWORKS, _BATCH_ON_THE_REFEREE = 16_000, 2_000, 100
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Played(NamedTuple):
    """Each array is indexed by game, by turn of the lineup, and by place in the lineup."""

    points: NDArray[np.int64]
    outs: NDArray[np.int64]
    wins: NDArray[np.bool]
    starts: NDArray[np.int64]
    records: list[str]
    #: With a tip: the choices that it narrowed, and all the choices.
    advised: NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Series:
    bots: tuple[str, ...]
    rules: Rules
    seed: int
    #: How many of each game's rounds are played.
    rounds: int
    #: Whether each game is played again with the lineup turned, until every bot has had every seat.
    every_seat: bool = False
    timeout: float = 10.0
    recorded: bool = False
    #: The referee gives the same games, and is quicker for a few, since it need not be loaded.
    prefers_referee: bool = False
    #: The number of a tip that the first bot follows, or is kept from following. Only in the kernel.
    follows: int = 0
    ignores: int = 0

    @property
    def in_kernel(self) -> bool:
        on_referee = self.prefers_referee and _NETWORKS.isdisjoint(self.bots)
        # Tips are followed only in the kernel, which then refuses by name a rule that it lacks.
        on_referee |= bool(unsupported(self.rules)) and not (self.follows or self.ignores)
        on_referee |= not (has_numba() or self.follows or self.ignores)
        return not on_referee and set(self.bots) <= _RULE_BOTS | _NETWORKS

    @property
    def turns(self) -> int:
        return len(self.bots) if self.every_seat else 1

    @property
    def games_in_a_batch(self) -> int:
        rounds = _BATCH_ON_THE_REFEREE
        if any(map(searches, self.bots)):
            rounds = 1
        elif self.in_kernel and not self.recorded:
            rounds = _BATCH_OF_RULE_BOTS if _NETWORKS.isdisjoint(self.bots) else _BATCH_OF_NETWORKS
        return max(rounds // (self.rounds * self.turns), 1)

    def prepare(self) -> None:
        """Compile or load what the games need, so that it is done once and can be left out of a timing."""
        if self.in_kernel:
            self.play(range(1, 2))
        elif any(bot in COMPILED_BOTS or searches(bot) for bot in self.bots):
            load_kernel()

    def play(self, numbers: range) -> Played:
        sums = np.zeros((self.turns, len(numbers), 4, len(self.bots)), np.int64)
        advised = np.zeros(2, np.int64)
        orders = self._orders(numbers)
        if self.in_kernel:
            records = self._in_kernel(numbers, orders, sums, advised)
        else:
            records = self._on_referee(numbers, orders, sums)
        in_order = np.stack([np.roll(by_seat, -turn, -1) for turn, by_seat in enumerate(sums)], 1)
        by_place = np.take_along_axis(in_order, orders.argsort()[:, None, None], -1)
        points, outs, starts, wins = np.moveaxis(by_place, 2, 0)
        return Played(points, outs, wins > 0, starts, records, advised)

    def _orders(self, numbers: range) -> NDArray[np.int64]:
        """For each game, the lineup's places in their order round the table, from the first.

        Turning alone would keep a bot's neighbours, and following a good player costs as much as two points a round.
        """
        places = np.arange(len(self.bots), dtype=np.uint64)
        if not self.every_seat:
            return np.tile(places.astype(np.int64), (len(numbers), 1))
        keys = np.arange(numbers.start, numbers.stop, dtype=np.uint64)[:, None] * np.uint64(len(places)) + places
        for _ in range(3):
            keys = (keys ^ keys >> np.uint64(31)) * _SCRAMBLE
        keys[:, 0] = 0
        return keys.argsort(kind="stable")

    def _seated(self, items: Sequence[Any], turn: int) -> list[Any]:
        return [items[(seat - turn) % len(items)] for seat in range(len(items))]

    def _new_game(self, order: Sequence[int], turn: int) -> Game:
        seated = enumerate(self._seated(order, turn))
        return new_game([player_name(self.bots[place], seat) for seat, place in seated], self.rules)

    def _on_referee(self, numbers: range, orders: NDArray[np.int64], sums: NDArray[np.int64]) -> list[str]:
        records = []
        with lineup(self.bots, self.timeout) as makers:
            for row, (number, order) in enumerate(zip(numbers, orders.tolist(), strict=True)):
                for turn in range(self.turns):
                    bots = [makers[place](Seeded(self.seed, number, at)) for at, place in enumerate(order)]
                    game, chance = self._new_game(order, turn), Seeded(self.seed, number)
                    try:
                        for _ in range(self.rounds):
                            game = play_round(game, shuffle(game, chance), self._seated(bots, turn))
                            sums[turn, row, 2, game.round.starter if game.round else 0] += 1
                    except BotFailure as failure:
                        raise failure.during(f"game {number} of seed {self.seed}: ") from None
                    outs = [result.out for result in game.results]
                    sums[turn, row, :2] = game.totals, [outs.count(seat) for seat in range(len(bots))]
                    sums[turn, row, 3, list(game.leaders)] = 1
                    records += [write_record(game)] if self.recorded else []
        return records

    def _in_kernel(
        self, numbers: range, orders: NDArray[np.int64], sums: NDArray[np.int64], advised: NDArray[np.int64]
    ) -> list[str]:
        from mexican_train.bots.kernel.games import play_seeded
        from mexican_train.bots.kernel.policies.workspace import new_workspace

        records: list[str] = []
        for rows in self._seated_alike(orders):
            order, games = orders[rows[0]].tolist(), numbers.start + rows
            for turn in range(self.turns):
                work, found = new_workspace([self.bots[place] for place in self._seated(order, turn)]), sums[turn, rows]
                work.lineup.follows[turn], work.lineup.ignores[turn] = self.follows, self.ignores
                log = play_seeded(self.rules, work, self.seed, games, self.rounds, turn, found, self.recorded)
                advised += work.lineup.advised, work.lineup.choices
                blank = self._new_game(order, turn)
                if self.recorded:
                    records += map(write_record, self._replayed(blank, games.tolist(), log))
                ranks = found[:, 0] * 100 - found[:, 1] * (self.rules.tie_break == "most-outs")
                found[:, 3] = ranks == ranks.min(-1, keepdims=True)
                # The other tie-breaks need each round's scores, so the few games that are level go to the referee.
                if self.rules.tie_break not in ("shared", "most-outs") and self.rounds > 1:
                    level = np.flatnonzero(found[:, 3].sum(-1) > 1)
                    log = play_seeded(self.rules, work, self.seed, games[level], self.rounds, turn, found[level], True)
                    for row, game in zip(level, self._replayed(blank, games[level].tolist(), log), strict=True):
                        found[row, 3] = [seat in game.leaders for seat in range(len(order))]
                sums[turn, rows] = found
        return records

    def _seated_alike(self, orders: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        """The rows, in groups that have the same kinds of bot in the same order."""
        kinds = np.array([self.bots.index(bot) for bot in self.bots])[orders]
        keys = kinds @ len(self.bots) ** np.arange(len(self.bots))
        return [np.flatnonzero(keys == key) for key in np.unique(keys)]

    def _replayed(self, blank: Game, numbers: list[int], log: list[int]) -> Iterator[Game]:
        """A record is always the referee's work, so a fault in the kernel cannot write a false one."""
        from mexican_train.bots.kernel.rules.move_codes import move_from

        codes = iter(log)
        for number in numbers:
            game, chance = blank, Seeded(self.seed, number)
            for _ in range(self.rounds):
                game = deal(game, shuffle(game, chance))
                while game.turn is not None:
                    game = apply(game, move_from(next(codes), game.turn))
            yield game
