"""A view in the kernel's terms. All that `strong`, `expert` and the coach know comes through here."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mexican_train.bots.kernel import layout
from mexican_train.bots.kernel.bridge import move_code, new_desk, new_rounds, shipped_network
from mexican_train.bots.kernel.history import recall
from mexican_train.bots.kernel.layout import Array
from mexican_train.bots.kernel.tips import list_advised
from mexican_train.engine.moves import Move
from mexican_train.engine.tiles import Laid, Tile, full_set
from mexican_train.engine.views import View


class ImpossibleView(ValueError):
    """No round leads to this view. The kernel checks no index, so it must not be given one."""


class _Start(NamedTuple):
    laps: int
    starter: int
    sizes: list[int]
    boneyard: int


class Sight:
    """The position of the seat to move, and the network's score for each of its plays, in points."""

    def __init__(self, view: View, seed: int = 0) -> None:
        _check_tiles(view)
        rules, players, seat = view.rules, len(view.hand_sizes), view.legal[0].seat
        self.view, self.start, self.desk = view, _start(view), new_desk(seed=seed)
        self.rounds = new_rounds(rules, players, 2)
        self.steps: Array = np.array([(move.seat, move_code(move, rules), 0) for move in view.moves], layout.STEP)
        self.boards = np.empty(len(view.moves) + 1, layout.BOARD)
        now, first = self.rounds[0]["board"], self.boards[0]
        self.boards[0] = now
        now["turn"], now["markers"] = seat, sum(1 << marked for marked in view.markers)
        first["hub"], first["starter"], first["boneyard"] = view.hub, self.start.starter, self.start.boneyard
        first["sizes"][:players] = self.start.sizes
        # After a draw only the drawn tile has a legal play, so that one goes last.
        hand = sorted(view.hand, key={move.tile for move in view.legal}.__contains__)
        tiles = np.array([tile.high << 5 | tile.low for tile in hand], np.int64)
        count = recall(self.rounds[0], tiles, self.boards, self.steps, shipped_network(), self.desk)
        scores = dict(zip(self.desk["plays"][:count].tolist(), self.desk["scores"][:count].tolist(), strict=True))
        plays = {move_code(move, rules): move for move in view.legal if move.tile}
        _require(scores.keys() == plays.keys() or not plays)
        self.scores: dict[Move, float] = {plays[code]: scores[code] for code in sorted(plays, reverse=True)}

    def advised(self) -> list[list[Move]]:
        """For each of the six tips, the plays that it advises here."""
        rows = np.zeros((6, layout.MOST_PLAYS), np.int64)
        list_advised(self.rounds[0], self.desk, rows)
        return [[move for move in self.scores if move_code(move, self.view.rules) in row] for row in rows]

    def codes(self, moves: Sequence[Move]) -> Array:
        return np.array([move_code(move, self.view.rules) for move in moves], np.int64)


def _require(holds: object) -> None:
    if not holds:
        raise ImpossibleView("no round leads to this view")


def _check_tiles(view: View) -> None:
    whole = full_set(view.rules.set)
    _require(view.legal and len(view.moves) < layout.MOST_MOVES and min(view.boneyard, *view.hand_sizes) >= 0)
    _require(all(0 <= hub <= view.rules.set for hub in (view.hub, *view.used_hubs)))
    _require(len({view.hub, *view.used_hubs}) == len(view.used_hubs) + 1)
    trains: list[list[Laid]] = [[] for _ in view.trains]
    ends, seen = [view.hub] * len(trains), [Tile(view.hub, view.hub), *view.hand]
    for move in view.moves:
        if move.tile and move.train is not None:
            end = ends[move.train]
            _require(end in move.tile)
            ends[move.train] = move.tile.other(end)
            trains[move.train].append(Laid(end, ends[move.train]))
            seen.append(move.tile)
    _require(tuple(map(tuple, trains)) == view.trains and len(view.hand) == view.hand_sizes[view.legal[0].seat])
    _require(len(set(seen)) == len(seen) and max(seen).high <= view.rules.set)
    _require(len(seen) - len(view.hand) + sum(view.hand_sizes) + view.boneyard == len(whole))


def _start(view: View) -> _Start:
    """A view does not say how many laps were drawn for the hub, but only one number gives today's hands."""
    rules, players = view.rules, len(view.hand_sizes)
    seats = [move.seat for move in (*view.moves, view.legal[0])]
    _require(all((after - before) % players <= 1 for before, after in pairwise(seats)))
    dealt, takes = [rules.hand_size(players)] * players, {"draw": 1, "miss": rules.knock_penalty}
    stock, laps = len(full_set(rules.set)) - sum(dealt) - (rules.hub == "countdown"), 0
    while True:
        start = _Start(laps, seats[0], dealt.copy(), stock)
        start.sizes[start.starter] -= rules.hub != "countdown"
        sizes, boneyard, possible = start.sizes.copy(), stock, True
        for move in view.moves:
            wanted = takes.get(move.action, 0)
            taken = wanted if move.action == "draw" else min(wanted, boneyard)
            sizes[move.seat] += taken - (move.action == "play")
            boneyard -= taken
            possible = possible and sizes[move.seat] >= 0
        if possible and (tuple(sizes), boneyard) == (view.hand_sizes, view.boneyard):
            return start
        _require(stock)
        for seat in range(min(players, stock)):
            dealt[seat] += 1
        stock, laps = max(stock - players, 0), laps + 1
