"""Where the tiles that a seat cannot see may be.

Each tile that a rival was dealt or drew is a *slot*, and so is each tile of the boneyard. A deal puts one tile in
each slot: the hidden ones, and those that the rivals have since played. What was seen bans tiles from slots.
"""

from __future__ import annotations

from typing import Annotated

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, entry, inlined
from mexican_train.bots.kernel.inference.habits import HABITS
from mexican_train.bots.kernel.inference.history import LACKED, Step
from mexican_train.bots.kernel.records import Grid, Record, Row
from mexican_train.bots.kernel.rules.board import bars_doubles, ends_of, in_run, may_draw_freely, open_trains
from mexican_train.bots.kernel.rules.chance import Streams, shuffle
from mexican_train.bots.kernel.rules.hands import holds
from mexican_train.bots.kernel.rules.move_codes import (
    DRAW,
    PASS,
    STOP,
    TILE_CODES,
    is_play,
    numbers_of,
    parts_of,
    tile_code,
)
from mexican_train.bots.kernel.rules.rounds import wanted_hubs
from mexican_train.bots.kernel.rules.state import MOST_MOVES, NOTHING, SEATS, TILES, Board, Hand, Round
from mexican_train.bots.kernel.rules.supported import IN_TURN

#: When a tile that is still hidden was played.
NEVER = MOST_MOVES
#: The ways of playing that `likelihood.py` tells apart.
STYLES = 5


class HiddenTiles(Record):
    used_hubs: int
    #: The laps that were drawn for the hub.
    laps: int
    #: All the slots, and the rivals', which come first.
    count: int
    held: int
    #: Where each seat's slots begin.
    first: Annotated[Row[int], SEATS + 1]
    #: For each slot: whose it is, the move that drew it, and its tile in the latest deal.
    owner: Annotated[Row[int], TILES]
    taken_at: Annotated[Row[int], TILES]
    tiles: Annotated[Row[int], np.int16, TILES]
    played_at: Annotated[Row[int], TILE_CODES]
    #: By slot and tile.
    allowed: Annotated[Grid[int], np.uint8, TILES, TILE_CODES]
    #: Working space for `fill`.
    wanted_by: Annotated[Row[int], TILES]
    queue: Annotated[Row[int], TILES]
    #: For `sampling.py`: how well each rival's tiles explain its plays, and space to work that out.
    log_weights: Annotated[Row[float], np.float64, SEATS]
    styles: Annotated[Row[float], np.float64, STYLES]
    replayed: Hand
    prior: Annotated[Row[float], np.float64, STYLES]
    likings: Annotated[Row[float], HABITS]
    #: The rivals are the workspace's bots, and are not guessed at.
    rivals_known: int


@compiled
def lay_out(hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step]) -> None:
    """List the slots and the tiles, and work out which tile may be in which slot."""
    board, me = round_.board, round_.board.turn
    count = 0
    for seat in range(board.rules.players):
        hidden.first[seat] = count
        for index in range(NOTHING, len(steps) if seat != me else NOTHING):
            before = 0 if index == NOTHING else boards[index].sizes[seat]
            for _ in range(boards[index + 1].sizes[seat] - before):
                hidden.owner[count], hidden.taken_at[count] = seat, index
                count += 1
    hidden.first[board.rules.players] = hidden.held = count
    for slot in range(count, count + board.boneyard):
        hidden.owner[slot] = hidden.taken_at[slot] = NOTHING
    hidden.count = count + board.boneyard
    _list_tiles(hidden, round_, steps)
    for slot in range(hidden.count):
        for tile in hidden.tiles[: hidden.count]:
            when = hidden.played_at[tile]
            theirs = when == NEVER or (steps[when].seat == hidden.owner[slot] and hidden.taken_at[slot] < when)
            hidden.allowed[slot, tile] = theirs
    _ban_better_hubs(hidden, round_)
    for index in range(len(steps)):
        if steps[index].seat != me:
            _ban_after(hidden, boards, steps, index)


@entry
def lay_out_only(hidden: HiddenTiles, round_: Round, boards: Row[Board], steps: Row[Step]) -> None:
    """For a caller that samples no deals."""
    lay_out(hidden, round_, boards, steps)


@compiled
def _list_tiles(hidden: HiddenTiles, round_: Round, steps: Row[Step]) -> None:
    board, count = round_.board, 0
    for high in range(board.rules.set + 1):
        for low in range(high + 1):
            if not (board.laid[high] >> low & 1 or holds(round_.hands[board.turn], high, low)):
                hidden.tiles[count] = tile_code(high, low)
                hidden.played_at[tile_code(high, low)] = NEVER
                count += 1
    for index in range(len(steps)):
        if is_play(steps[index].move) and steps[index].seat != board.turn:
            high, low, _ = parts_of(steps[index].move)
            hidden.tiles[count] = tile_code(high, low)
            hidden.played_at[tile_code(high, low)] = index
            count += 1


@compiled
def _ban_better_hubs(hidden: HiddenTiles, round_: Round) -> None:
    """Nobody held a higher unused double than the hub, nor any at all before the last draw, or lap of draws, for it."""
    board = round_.board
    wanted = wanted_hubs(board.rules, hidden.used_hubs)
    for slot in range(hidden.held):
        before_the_last_lap = slot - hidden.first[hidden.owner[slot]] < board.rules.hand + hidden.laps - 1
        early = hidden.laps > 0 and (before_the_last_lap or board.rules.hub_draw == IN_TURN)
        for number in range(0 if early else board.hub, board.rules.set + 1):
            if hidden.taken_at[slot] == NOTHING and wanted >> number & 1:
                hidden.allowed[slot, tile_code(number, number)] = False


@compiled
def _ban_after(hidden: HiddenTiles, boards: Row[Board], steps: Row[Step], index: int) -> None:
    board, seat, move = boards[index], steps[index].seat, steps[index].move
    high, low, train = parts_of(move)
    trains, own_end = open_trains(board), 1 << board.ends[seat]
    if move in (DRAW, PASS):
        free = may_draw_freely(board) and board.boneyard + board.drew > 0
        if move == PASS or not free:
            since = index - 1 if free else NOTHING
            _ban(hidden, seat, since, index, ends_of(board, trains), bars_doubles(board))
    if not is_play(move):
        return
    if steps[index].own_end == LACKED:
        _ban(hidden, seat, NOTHING, index, own_end, False)
    covers = board.open_count > 0 and train == board.open_doubles[0]
    if board.rules.own_train_first and trains >> seat & 1 and not (train == seat or covers or board.drew):
        _ban(hidden, seat, NOTHING, index, own_end, bars_doubles(board))
    following = steps[index + 1].move if index + 1 < len(steps) and steps[index + 1].seat == seat else NOTHING
    if in_run(board) and not is_play(following) and following != STOP:
        _ban(hidden, seat, NOTHING, index + 1, 1 << boards[index + 1].ends[seat], False)
    for slot in range(hidden.first[seat], hidden.first[seat + 1] if board.drew else 0):
        for tile in range(TILE_CODES if hidden.taken_at[slot] == index - 1 else 0):
            hidden.allowed[slot, tile] &= tile == tile_code(high, low)


@compiled
def _ban(hidden: HiddenTiles, seat: int, since: int, when: int, numbers: int, but_doubles: bool) -> None:
    """Before move `when`, no tile that the seat had taken from move `since` on, and still held, bore these numbers."""
    for tile in hidden.tiles[: hidden.count]:
        high, low = numbers_of(tile)
        if (
            (numbers >> high | numbers >> low) & 1
            and hidden.played_at[tile] >= when
            and not (but_doubles and high == low)
        ):
            for slot in range(hidden.first[seat], hidden.first[seat + 1]):
                if since <= hidden.taken_at[slot] < when:
                    hidden.allowed[slot, tile] = False


@compiled
def fill(hidden: HiddenTiles, chance: Streams) -> bool:
    """Order `tiles` so that each is in a slot that allows it, if any order does. This is a bipartite matching."""
    shuffle(chance, hidden.tiles, hidden.count)
    for slot in range(hidden.count):
        if not hidden.allowed[slot, hidden.tiles[slot]] and not _mend(hidden, slot):
            return False
    return True


@compiled
def _mend(hidden: HiddenTiles, start: int) -> bool:
    """Get a tile that has no slot yet to `start`, through a chain of earlier slots that each accept another."""
    for slot in range(hidden.count):
        hidden.wanted_by[slot] = NOTHING
    hidden.queue[0] = start
    head, tail = 0, 1
    while head < tail:
        wanting = hidden.queue[head]
        head += 1
        for slot in range(hidden.count):
            if hidden.wanted_by[slot] == NOTHING and hidden.allowed[wanting, hidden.tiles[slot]]:
                hidden.wanted_by[slot] = wanting
                if slot >= start:
                    while wanting != start:
                        swap(hidden, slot, wanting)
                        wanting = hidden.wanted_by[wanting]
                    swap(hidden, slot, start)
                    return True
                hidden.queue[tail] = slot
                tail += 1
    return False


@inlined
def swap(hidden: HiddenTiles, one: int, other: int) -> None:
    hidden.tiles[one], hidden.tiles[other] = hidden.tiles[other], hidden.tiles[one]
