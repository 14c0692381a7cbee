"""Where the tiles that a seat cannot see may be.

Each tile that a rival was dealt or drew is a *place*, and so is each tile of the boneyard. A deal puts one tile in
each place: the hidden ones, and those that the rivals have since played. What was seen bans tiles from places.
"""

from __future__ import annotations

from mexican_train.bots.kernel.board import bars_doubles, ends_of, in_run, may_draw_freely, open_trains
from mexican_train.bots.kernel.chance import shuffle
from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.hands import holds
from mexican_train.bots.kernel.history import LACKED
from mexican_train.bots.kernel.layout import (
    DRAW,
    MOST_MOVES,
    NOTHING,
    PASS,
    STOP,
    TILE_CODES,
    Array,
    Desk,
    Guess,
    Round,
)
from mexican_train.bots.kernel.plays import is_play, numbers_of, parts_of, tile_code
from mexican_train.bots.kernel.rounds import wanted_hubs

#: When a tile that is still hidden was played.
NEVER = MOST_MOVES


@compiled
def lay_out(guess: Guess, round_: Round, boards: Array, steps: Array) -> None:
    """List the places and the tiles, and work out which tile may be in which place."""
    board, me = round_.board, round_.board.turn
    count = 0
    for seat in range(board.rules.players):
        guess.first[seat] = count
        for index in range(NOTHING, len(steps) if seat != me else NOTHING):
            before = 0 if index == NOTHING else boards[index].sizes[seat]
            for _ in range(boards[index + 1].sizes[seat] - before):
                guess.owner[count], guess.taken_at[count] = seat, index
                count += 1
    guess.first[board.rules.players] = guess.held = count
    for place in range(count, count + board.boneyard):
        guess.owner[place] = guess.taken_at[place] = NOTHING
    guess.count = count + board.boneyard
    _list_tiles(guess, round_, steps)
    for place in range(guess.count):
        for tile in guess.tiles[: guess.count]:
            when = guess.played_at[tile]
            theirs = when == NEVER or (steps[when].seat == guess.owner[place] and guess.taken_at[place] < when)
            guess.allowed[place, tile] = theirs
    _ban_better_hubs(guess, round_)
    for index in range(len(steps)):
        if steps[index].seat != me:
            _ban_after(guess, boards, steps, index)


@compiled
def _list_tiles(guess: Guess, round_: Round, steps: Array) -> None:
    board, count = round_.board, 0
    for high in range(board.rules.set + 1):
        for low in range(high + 1):
            if not (board.laid[high] >> low & 1 or holds(round_.hands[board.turn], high, low)):
                guess.tiles[count] = tile_code(high, low)
                guess.played_at[tile_code(high, low)] = NEVER
                count += 1
    for index in range(len(steps)):
        if is_play(steps[index].move) and steps[index].seat != board.turn:
            high, low, _ = parts_of(steps[index].move)
            guess.tiles[count] = tile_code(high, low)
            guess.played_at[tile_code(high, low)] = index
            count += 1


@compiled
def _ban_better_hubs(guess: Guess, round_: Round) -> None:
    """Nobody held a higher unused double than the hub, nor any at all before the last lap of draws for it."""
    board = round_.board
    wanted = wanted_hubs(board.rules, guess.used_hubs)
    for place in range(guess.held):
        early = guess.laps > 0 and place - guess.first[guess.owner[place]] < board.rules.hand + guess.laps - 1
        for number in range(0 if early else board.hub, board.rules.set + 1):
            if guess.taken_at[place] == NOTHING and wanted >> number & 1:
                guess.allowed[place, tile_code(number, number)] = False


@compiled
def _ban_after(guess: Guess, boards: Array, steps: Array, index: int) -> None:
    board, seat, move = boards[index], steps[index].seat, steps[index].move
    high, low, train = parts_of(move)
    trains, own_end = open_trains(board), 1 << board.ends[seat]
    if move in (DRAW, PASS):
        free = may_draw_freely(board) and board.boneyard + board.drew > 0
        if move == PASS or not free:
            since = index - 1 if free else NOTHING
            _ban(guess, seat, since, index, ends_of(board, trains), bars_doubles(board))
    if not is_play(move):
        return
    if steps[index].own_end == LACKED:
        _ban(guess, seat, NOTHING, index, own_end, False)
    covers = board.open_count > 0 and train == board.open_doubles[0]
    if board.rules.own_train_first and trains >> seat & 1 and not (train == seat or covers or board.drew):
        _ban(guess, seat, NOTHING, index, own_end, bars_doubles(board))
    following = steps[index + 1].move if index + 1 < len(steps) and steps[index + 1].seat == seat else NOTHING
    if in_run(board) and not is_play(following) and following != STOP:
        _ban(guess, seat, NOTHING, index + 1, 1 << boards[index + 1].ends[seat], False)
    for place in range(guess.first[seat], guess.first[seat + 1] if board.drew else 0):
        for tile in range(TILE_CODES if guess.taken_at[place] == index - 1 else 0):
            guess.allowed[place, tile] &= tile == tile_code(high, low)


@compiled
def _ban(guess: Guess, seat: int, since: int, when: int, numbers: int, but_doubles: bool) -> None:
    """Before move `when`, no tile that the seat had taken from move `since` on, and still held, bore these numbers."""
    for tile in guess.tiles[: guess.count]:
        high, low = numbers_of(tile)
        if (
            (numbers >> high | numbers >> low) & 1
            and guess.played_at[tile] >= when
            and not (but_doubles and high == low)
        ):
            for place in range(guess.first[seat], guess.first[seat + 1]):
                if since <= guess.taken_at[place] < when:
                    guess.allowed[place, tile] = False


@compiled
def fill(guess: Guess, desk: Desk) -> bool:
    """Order `tiles` so that each is in a place that allows it, if any order does. This is a bipartite matching."""
    shuffle(desk, guess.tiles, guess.count)
    for place in range(guess.count):
        if not guess.allowed[place, guess.tiles[place]] and not _mend(guess, place):
            return False
    return True


@compiled
def _mend(guess: Guess, start: int) -> bool:
    """Get a tile that has no place yet to `start`, through a chain of earlier places that each accept another."""
    for place in range(guess.count):
        guess.wanted_by[place] = NOTHING
    guess.queue[0] = start
    head, tail = 0, 1
    while head < tail:
        wanting = guess.queue[head]
        head += 1
        for place in range(guess.count):
            if guess.wanted_by[place] == NOTHING and guess.allowed[wanting, guess.tiles[place]]:
                guess.wanted_by[place] = wanting
                if place >= start:
                    while wanting != start:
                        swap(guess, place, wanting)
                        wanting = guess.wanted_by[wanting]
                    swap(guess, place, start)
                    return True
                guess.queue[tail] = place
                tail += 1
    return False


@inlined
def swap(guess: Guess, one: int, other: int) -> None:
    guess.tiles[one], guess.tiles[other] = guess.tiles[other], guess.tiles[one]
