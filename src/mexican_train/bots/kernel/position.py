"""A view in the kernel's terms. All that `strong`, `expert` and the coach know comes through here."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mexican_train.bots.kernel.inference.history import UNKNOWN, Step, recall
from mexican_train.bots.kernel.policies.network import Network, shipped_networks
from mexican_train.bots.kernel.policies.tips import list_advised
from mexican_train.bots.kernel.policies.workspace import workspace_in_a_row
from mexican_train.bots.kernel.records import Row, as_list, row_of
from mexican_train.bots.kernel.rules.move_codes import move_code
from mexican_train.bots.kernel.rules.state import MOST_MOVES, MOST_PLAYS, Board, new_rounds
from mexican_train.bots.kernel.sketched import possibly_laid, set_out_sketch
from mexican_train.engine.chance import Seeded
from mexican_train.engine.moves import Move
from mexican_train.engine.sketches import Sketch
from mexican_train.engine.tiles import Tile, full_set
from mexican_train.engine.views import View

#: A free draw or an early stop has no score, and is taken to be this many points behind the best play.
UNSCORED = 3.0
#: A play in a sketch gets its mean score over so many possible tables.
_TABLES_SCORED = 12
_NO_ROUND = "no round leads to this view"


class ImpossibleView(ValueError):
    """No round leads to this view. The kernel checks no index, so it must not be given one."""


class Position:
    """The position of the seat to move, and the network's score for each of its plays, in points.

    Raises `ImpossibleView`, or `InvalidRules` for a house rule that the kernel does not play by.
    """

    def __init__(self, view: View, seed: int = 0, network: Network | None = None) -> None:
        if not isinstance(view, Sketch):
            _check_moves(view)
            _check_tiles(view)
        rules, seat = view.rules, view.legal[0].seat
        self.workspaces = workspace_in_a_row(seed=seed)
        self.view, self.work, self._chance = view, self.workspaces[0], Seeded(seed)
        self.rounds = new_rounds(rules, len(view.hand_sizes), 2)
        self.boards = Board.zeros(len(view.moves) + 1)
        now = self.boards[0] = self.rounds[0].board
        now.turn = seat
        network = shipped_networks()[0] if network is None else network
        if isinstance(view, Sketch):
            self.steps = Step.viewing(np.zeros(0, np.int64))
            set_out_sketch(self.boards[0], view)
            tables = [self._scored(network) for _ in range(_TABLES_SCORED)]
            scores = {code: sum(table[code] for table in tables) / len(tables) for code in tables[0]}
        else:
            self.steps = _read_events(view, self.boards[0])
            scores = self._scored(network)
        _require(now.markers == sum(1 << marked for marked in view.markers))
        plays = {move_code(move, rules): move for move in view.legal if move.tile}
        _require(scores.keys() == plays.keys() or not plays)
        self.scores: dict[Move, float] = {plays[code]: scores[code] for code in sorted(plays, reverse=True)}

    def guess_the_table(self) -> None:
        """A sketch does not say which tiles are on the table, so each call lays others."""
        if isinstance(self.view, Sketch):
            self.boards[0].laid[:] = self.rounds[0].board.laid[:] = possibly_laid(self.view, self._chance)

    def _scored(self, network: Network) -> dict[int, float]:
        self.guess_the_table()
        # After a draw only the drawn tile has a legal play, so that one goes last.
        hand = sorted(self.view.hand, key={move.tile for move in self.view.legal}.__contains__)
        tiles = row_of([tile.high << 5 | tile.low for tile in hand])
        count = recall(self.rounds, tiles, self.boards, self.steps, network, self.workspaces)
        listed, scored = as_list(self.work.legal.plays[:count]), as_list(self.work.scoring.scores[:count])
        return dict(zip(listed, scored, strict=True))

    @property
    def in_run(self) -> bool:
        """Whether the seat's next play belongs to its opening run."""
        board = self.rounds[0].board
        return bool(board.running >> board.turn & 1)

    def advised(self) -> list[list[Move]]:
        """For each of the six tips, the plays that it advises here."""
        rows = np.zeros((6, MOST_PLAYS), np.int64)
        list_advised(self.rounds[0], self.work, rows)
        return [[move for move in self.scores if move_code(move, self.view.rules) in row] for row in rows]

    def codes(self, moves: Sequence[Move]) -> Row[int]:
        return row_of([move_code(move, self.view.rules) for move in moves])


def _require(holds: object) -> None:
    if not holds:
        raise ImpossibleView(_NO_ROUND)


def _check_moves(view: View) -> None:
    players = len(view.hand_sizes)
    _require(view.legal and len(view.moves) < MOST_MOVES and min(view.boneyard, *view.hand_sizes) >= 0)
    seats = [move.seat for move in (*view.moves, view.legal[0])]
    _require(min(seats) >= 0 and max(seats) < players and len(view.trains) == players + 1)
    _require(all((after - before) % players <= 1 for before, after in pairwise(seats)))
    _require(view.boneyard or all(move.action != "draw" for move in view.legal))


def _check_tiles(view: View) -> None:
    whole = full_set(view.rules.set)
    _require(all(0 <= hub <= view.rules.top_hub for hub in (view.hub, *view.used_hubs)))
    _require(len({view.hub, *view.used_hubs}) == len(view.used_hubs) + 1)
    trains: list[list[tuple[int, int]]] = [[] for _ in view.trains]
    ends, seen = [view.hub] * len(trains), [Tile(view.hub, view.hub), *view.hand]
    for move in view.moves:
        if (tile := move.tile) and move.train is not None:
            end = ends[move.train]
            if end not in tile:
                raise ImpossibleView(_NO_ROUND)
            ends[move.train] = tile.high + tile.low - end
            trains[move.train].append((end, ends[move.train]))
            seen.append(tile)
    _require(tuple(map(tuple, trains)) == view.trains and len(view.hand) == view.hand_sizes[view.legal[0].seat])
    _require(len(set(seen)) == len(seen) and max(seen).high <= view.rules.set)
    _require(len(seen) - len(view.hand) + sum(view.hand_sizes) + view.boneyard == len(whole))


def _read_events(view: View, first: Board) -> Row[Step]:
    """Set out the board before the first move, and give each move with what it caused. They must add up to the view."""
    rules, moves, players = view.rules, view.moves, len(view.hand_sizes)
    sizes, taken, marked, starters = [rules.hand_size(players)] * players, [0] * len(moves), [0] * len(moves), []
    for after, kind, seat, _, _ in view.events:
        if kind == "hub-laid":
            starters.append(seat)
        elif kind == "drew" and after == 0 and seat is not None and 0 <= seat < players:
            sizes[seat] += 1
        elif kind in ("drew", "marker-on"):
            _require(0 < after <= len(moves) and seat == moves[after - 1].seat)
            (taken if kind == "drew" else marked)[after - 1] += 1
    starter = (moves or view.legal)[0].seat
    _require(starters == [starter])
    sizes[starter] -= rules.hub != "countdown"
    first.hub, first.starter, first.boneyard = view.hub, starter, view.boneyard + sum(taken)
    first.sizes[:players] = sizes
    steps: list[int] = []  # The fields of each in turn, since NumPy is slow to read tuples as records.
    for move, count, marker in zip(moves, taken, marked, strict=True):
        seat, action = move.seat, move.action
        sizes[seat] += count - (action == "play")
        allowed = count <= rules.knock_penalty if action == "miss" else count == (action == "draw")
        if sizes[seat] < 0 or not allowed:
            raise ImpossibleView(_NO_ROUND)
        steps += seat, move_code(move, rules), count, marker, UNKNOWN
    _require(tuple(sizes) == view.hand_sizes)
    return Step.viewing(np.array(steps, np.int64))
