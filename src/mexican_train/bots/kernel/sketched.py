"""A sketch's board. It remembers no draws, passes or choices, since none were told."""

from __future__ import annotations

from mexican_train.bots.kernel.rules.board import LONG_AGO
from mexican_train.bots.kernel.rules.state import MEXICAN, NOTHING, NUMBERS, Board
from mexican_train.engine.chance import Chance
from mexican_train.engine.sketches import Sketch, possible_table


def set_out_sketch(board: Board, sketch: Sketch) -> None:
    """All but the tiles on the table, on a blank board that has the rules."""
    players = len(sketch.hand_sizes)
    trains = [*range(players), MEXICAN]
    board.hub, board.boneyard, board.starter = sketch.hub, sketch.boneyard, len(sketch.running) % players
    board.played, board.drew = int(sketch.has_played), int(sketch.has_drawn)
    board.out = next((seat for seat in range(1, players) if not sketch.hand_sizes[seat]), NOTHING)
    board.markers, board.running = (sum(1 << seat for seat in seats) for seats in (sketch.markers, sketch.running))
    for place, train in enumerate(trains):
        board.ends[train] = sketch.end(place)
        board.started |= (sketch.ends[place] is not None) << train
        board.crosswise |= any(laid.tile.is_double for laid in sketch.trains[place][-1:]) << train
    board.open_count = len(sketch.open_doubles)
    for index, train in enumerate(sketch.open_doubles):
        board.open_doubles[index] = trains[train]
    for seat, size in enumerate(sketch.hand_sizes):
        board.sizes[seat] = size
        for number in range(NUMBERS):
            board.lacked_at[seat, number] = LONG_AGO


def possibly_laid(sketch: Sketch, chance: Chance) -> list[int]:
    """A possible table, as `Board.laid` has it."""
    laid = [0] * NUMBERS
    for high, low in possible_table(sketch, chance):
        laid[high] |= 1 << low
        laid[low] |= 1 << high
    return laid
