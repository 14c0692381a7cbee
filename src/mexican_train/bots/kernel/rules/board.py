"""The part of each move that everyone sees. Nothing here is given a hand."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative, count_bits, lowest_bit
from mexican_train.bots.kernel.rules.move_codes import parts_of
from mexican_train.bots.kernel.rules.state import MEXICAN, NOTHING, NUMBERS, SEATS, Board
from mexican_train.bots.kernel.rules.supported import (
    AFTER_ALL_TRAINS,
    AFTER_OWN_TRAIN,
    AFTER_TWO_TRAINS,
    ANYWHERE,
    COVER,
    ON_NO_FIT,
    RUN,
)

LONG_AGO = -200


@compiled
def set_out(board: Board, hub: int, starter: int) -> None:
    """Lay the hub. The caller sets `sizes` and `boneyard`."""
    board.hub, board.starter, board.turn, board.out = hub, starter, starter, NOTHING
    board.over = board.played = board.drew = board.knock_due = 0
    board.markers = board.started = board.crosswise = board.open_count = 0
    board.running = (1 << board.rules.players) - 1 if board.rules.opening == RUN else 0
    for train in range(SEATS + 1):
        board.ends[train] = hub
    for number in range(NUMBERS):
        board.laid[number] = 0
    board.laid[hub] = 1 << hub
    for seat in range(board.rules.players):
        board.kept[seat] = board.passed_over[seat] = board.streak[seat] = 0
        for number in range(NUMBERS):
            board.lacked_at[seat, number] = LONG_AGO


@inlined
def in_run(board: Board) -> int:
    return board.running >> board.turn & 1


@inlined
def is_dead(board: Board, number: int) -> bool:
    return board.laid[number] | 1 << number == (2 << board.rules.set) - 1


@inlined
def trains_open_to(board: Board, seat: int, played: int, markers: int) -> int:
    if board.running >> seat & 1:
        return 1 << seat
    oldest = doubles = 0
    if board.open_count:
        oldest = 1 << board.open_doubles[0]
        if not played or board.rules.after_double == COVER:
            return oldest
        for index in range(board.open_count):
            doubles |= 1 << board.open_doubles[index]
    usual = 1 << seat if _own_only(board, seat) else 1 << seat | 1 << MEXICAN | markers
    if board.rules.mexican_train == AFTER_ALL_TRAINS and count_bits(board.started) < board.rules.players:
        usual &= ~(1 << MEXICAN)
    return usual & ~doubles | oldest


@inlined
def _own_only(board: Board, seat: int) -> bool:
    if board.rules.open_play == AFTER_TWO_TRAINS:
        return count_bits(board.started & ~(1 << MEXICAN)) < 2
    return board.rules.open_play == AFTER_OWN_TRAIN and not board.started >> seat & 1


@inlined
def open_trains(board: Board) -> int:
    """Where the seat to move may play."""
    return trains_open_to(board, board.turn, board.played, board.markers)


@inlined
def ends_of(board: Board, trains: int) -> int:
    ends = 0
    for train in range(SEATS + 1):  # A fixed count, so that it becomes a few vector instructions.
        ends |= (trains >> train & 1) << board.ends[train]
    return ends


@inlined
def trains_ending_in(board: Board, numbers: int) -> int:
    trains = 0
    for train in range(SEATS + 1):
        trains |= (numbers >> board.ends[train] & 1) << train
    return trains


@inlined
def bars_doubles(board: Board) -> bool:
    return board.played != 0 and board.rules.after_double == ANYWHERE and not in_run(board)


@inlined
def may_draw_freely(board: Board) -> bool:
    """Whether a draw in this turn says nothing about the hand."""
    return board.rules.free_draw != 0 and board.open_count == 0


@inlined
def tests_own_end(board: Board, train: int) -> bool:
    """Whether a play on this train puts the player's marker on if nothing fits their own."""
    return (train != board.turn) & (board.rules.marker == ON_NO_FIT) & (board.open_count == 0)


@inlined
def show_play(board: Board, play: int, marks: bool) -> None:
    high, low, train = parts_of(play)
    seat = board.turn
    assume_not_negative(seat)
    own = train == seat
    if not board.forgetful:
        if marks and not board.markers >> seat & 1:  # A marker that is already on tells nobody anything.
            board.lacked_at[seat, board.ends[seat]] = board.kept[seat]
        board.passed_over[seat] |= ends_of(board, open_trains(board) & ~(1 << seat)) * own
        board.streak[seat] = (board.streak[seat] + 1) * own
        board.kept[seat] -= board.drew
    board.markers = (board.markers | marks << seat) & ~(own << seat)
    board.ends[train] = high + low - board.ends[train]
    board.started |= 1 << train
    board.crosswise = board.crosswise & ~(1 << train) | (high == low) << train
    board.laid[high] |= 1 << low
    board.laid[low] |= 1 << high
    board.sizes[seat] -= 1
    if not board.sizes[seat] and in_run(board) and board.out == NOTHING:
        board.out = seat
    board.played, board.drew = 1, 0
    still_open = 0
    for index in range(board.open_count):
        other = board.open_doubles[index]
        if other != train and not is_dead(board, board.ends[other]):
            board.open_doubles[still_open] = other
            still_open += 1
    board.open_count = still_open
    if high == low and not in_run(board):
        _open_double(board, train)


@inlined
def _open_double(board: Board, train: int) -> None:
    if not is_dead(board, board.ends[train]):
        board.open_doubles[board.open_count] = train
        board.open_count += 1


@inlined
def _show_lack(board: Board) -> None:
    numbers = 0 if board.forgetful else ends_of(board, open_trains(board))
    while numbers:
        board.lacked_at[board.turn, lowest_bit(numbers)] = board.kept[board.turn]
        numbers &= numbers - 1


@inlined
def show_taking(board: Board) -> None:
    """One tile goes from the boneyard to the seat to move."""
    board.boneyard -= 1
    board.sizes[board.turn] += 1
    board.kept[board.turn] += 1


@inlined
def show_draw(board: Board) -> None:
    if not may_draw_freely(board):
        _show_lack(board)
    show_taking(board)
    board.drew = 1


@compiled
def show_pass(board: Board) -> None:
    if not (board.drew and may_draw_freely(board)):
        _show_lack(board)
    board.markers |= 1 << board.turn
    board.streak[board.turn] = 0


@inlined
def show_next_turn(board: Board) -> None:
    players, was_running = board.rules.players, board.running
    board.running &= ~(1 << board.turn)
    board.turn = board.turn + 1 if board.turn + 1 < players else 0
    board.played = board.drew = board.knock_due = 0
    if not board.rules.doubles_bind:
        board.open_count = 0
    elif was_running and not board.running:
        for step in range(players):
            seat = (board.starter + step) % players
            if board.crosswise >> seat & 1:
                _open_double(board, seat)
