"""Dealing, the legal plays, and what a move does. A test walks this beside the referee."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative, count_bits, highest_bit, lowest_bit
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import (
    bars_doubles,
    ends_of,
    in_run,
    is_dead,
    open_trains,
    set_out,
    show_draw,
    show_next_turn,
    show_pass,
    show_play,
    show_taking,
    tests_own_end,
    trains_ending_in,
    trains_open_to,
)
from mexican_train.bots.kernel.rules.chance import Streams, shuffle
from mexican_train.bots.kernel.rules.move_codes import DRAW, MISS, PASS, STOP, is_play, parts_of, play_code, tile_code
from mexican_train.bots.kernel.rules.state import NOTHING, Board, Hand, PlayList, Round
from mexican_train.bots.kernel.rules.supported import (
    AFTER_ALL_RUNS,
    COUNTDOWN,
    COVER,
    HIGHEST_HELD,
    IN_TURN,
    WINNER,
    Options,
)


@inlined
def wanted_hubs(rules: Options, used_hubs: int) -> int:
    if rules.hub == HIGHEST_HELD:
        return (2 << rules.first_hub) - 1 & ~used_hubs
    return 1 << rules.first_hub - count_bits(used_hubs)


@compiled
def deal(round_: Round, used_hubs: int, chance: Streams) -> None:
    """Shuffle, deal, and find the hub. With `used_hubs`, `round_` holds the round before."""
    board, rules = round_.board, round_.board.rules
    next_in_turn = count_bits(used_hubs) % rules.players
    last_winner = _winner(round_) if used_hubs else 0
    wanted, count = wanted_hubs(rules, used_hubs), 0
    for high in range(rules.set + 1):
        for low in range(high + 1):
            round_.boneyard[count] = tile_code(high, low)
            count += not (rules.hub == COUNTDOWN and high == low and wanted >> high & 1)
    shuffle(chance, round_.boneyard, count)
    round_.next_draw = round_.parted = 0
    for seat in range(rules.players):
        hands.empty(round_.hands[seat])
        board.sizes[seat] = rules.hand
        for _ in range(rules.hand):
            _take(round_, seat)
    if rules.hub == COUNTDOWN:
        hub, starter = highest_bit(wanted), last_winner if rules.starter == WINNER else next_in_turn
    else:
        hub, starter = _find_hub(round_, wanted, count, next_in_turn)
    board.boneyard = count - round_.next_draw
    set_out(board, hub, starter)


@inlined
def _winner(round_: Round) -> int:
    lowest = 0
    for seat in range(round_.board.rules.players):
        lowest = seat if round_.hands[seat].points < round_.hands[lowest].points else lowest
    return lowest if round_.board.out == NOTHING else round_.board.out


@inlined
def _find_hub(round_: Round, wanted: int, tiles: int, drawer: int) -> tuple[int, int]:
    board, rules = round_.board, round_.board.rules
    while True:
        for hub in range(rules.set, -1, -1):
            for seat in range(rules.players * (wanted >> hub & 1)):
                if hands.holds(round_.hands[seat], hub, hub):
                    hands.remove(round_.hands[seat], hub, hub, rules)
                    board.sizes[seat] -= 1
                    return hub, seat
        first, lap = (drawer, 1) if rules.hub_draw == IN_TURN else (0, min(rules.players, tiles - round_.next_draw))
        drawer = (drawer + 1) % rules.players
        for seat in range(first, first + lap):
            _take(round_, seat)
            board.sizes[seat] += 1


@inlined
def _take(round_: Round, seat: int) -> None:
    hands.add(round_.hands[seat], round_.boneyard[round_.next_draw], round_.board.rules)
    round_.next_draw += 1


@compiled
def part_the_draws(round_: Round) -> None:
    """Give each seat its own place in the shuffled boneyard, which leaves every draw as random as it was.

    Two trials of one deal then give a seat the same tiles although the others draw more or fewer, so they differ less.
    """
    board = round_.board
    for index in range(board.boneyard):
        round_.boneyard[index] = round_.boneyard[round_.next_draw + index]
    round_.parted = board.boneyard
    for seat in range(board.rules.players):
        round_.places[seat] = seat * board.boneyard // board.rules.players


@inlined
def _draw(round_: Round, seat: int) -> None:
    if round_.parted:
        _take_from_own_place(round_, seat)
    else:
        _take(round_, seat)


@compiled
def _take_from_own_place(round_: Round, seat: int) -> None:
    place = round_.places[seat]
    while round_.boneyard[place] == NOTHING:
        place = place + 1 if place + 1 < round_.parted else 0
    hands.add(round_.hands[seat], round_.boneyard[place], round_.board.rules)
    round_.boneyard[place], round_.places[seat] = NOTHING, place


@inlined
def _layable(board: Board, hand: Hand, end: int) -> int:
    """The far numbers of the tiles that the seat to move may lay against this end."""
    partners = hand.partners[end]
    if board.drew:
        fits = hand.drawn_high == end or hand.drawn_low == end
        partners = 1 << hand.drawn_high + hand.drawn_low - end if fits else 0
    return partners & ~(1 << end) if bars_doubles(board) else partners


@compiled
def list_plays(board: Board, hand: Hand, legal: PlayList) -> int:
    """Put the legal plays in `legal.plays` and the first in rank in `legal.heaviest`, and count them."""
    seat, trains, count = board.turn, open_trains(board), 0
    heaviest, rules = 0, board.rules
    assume_not_negative(seat)
    if board.rules.own_train_first and trains >> seat & 1 and _layable(board, hand, board.ends[seat]):
        trains &= 1 << seat | (1 << board.open_doubles[0] if board.open_count else 0)
    # Whether a tile fits a train is a coin toss, so all the trains are tested at once, and none is branched on.
    trains &= trains_ending_in(board, 1 << hand.drawn_high | 1 << hand.drawn_low if board.drew else hand.numbers)
    while trains:
        train = lowest_bit(trains)
        trains &= trains - 1
        end = board.ends[train]
        assume_not_negative(end)
        partners = _layable(board, hand, end)
        while partners:
            assume_not_negative(count)
            legal.plays[count] = play = play_code(end, lowest_bit(partners), train, seat, rules)
            heaviest, count = max(heaviest, play), count + 1
            partners &= partners - 1
    legal.heaviest = heaviest
    return count


@inlined
def advance(round_: Round, move: int) -> None:
    """Make a move, which must be legal."""
    board = round_.board
    seat = board.turn
    assume_not_negative(seat)
    if is_play(move):
        if _play(round_, move):
            return
    elif move == DRAW:
        show_draw(board)
        _draw(round_, seat)
        return
    elif move == PASS:
        show_pass(board)
    elif move == MISS:
        for _ in range(min(board.rules.knock_penalty, board.boneyard)):
            show_taking(board)
            _draw(round_, seat)
    ends_turn = is_play(move) or move in (PASS, STOP)
    if ends_turn and board.rules.knock_penalty and board.played and board.sizes[seat] == 1:
        board.knock_due, board.drew = 1, 0
        board.open_count *= board.rules.doubles_bind
        return
    show_next_turn(board)
    if board.out != NOTHING:  # Somebody has gone out in their run, and the others still get theirs.
        if not board.running:
            _finish(round_, board.out)
    elif not board.boneyard and _is_blocked(round_):
        _finish(round_, NOTHING)


@compiled
def _finish(round_: Round, out: int) -> None:
    """Each hand's `points` is then its score."""
    board = round_.board
    board.over, board.out, board.open_count = 1, out, 0
    for seat in range(board.rules.players):
        round_.hands[seat].points -= board.rules.out_bonus * (board.sizes[seat] == 0)


@inlined
def _play(round_: Round, play: int) -> bool:
    """True unless the play passes the turn on."""
    board, rules = round_.board, round_.board.rules
    seat, (high, low, train) = board.turn, parts_of(play)
    assume_not_negative(seat)
    hand = round_.hands[seat]
    show_play(board, play, tests_own_end(board, train) & (hand.partners[board.ends[seat]] == 0))
    hands.remove(hand, high, low, rules)
    live_double = high == low and not is_dead(board, high)
    if not board.sizes[seat]:
        if in_run(board) and rules.out_in_run == AFTER_ALL_RUNS:
            return False
        if not (live_double and not rules.out_on_double and not in_run(board) and board.boneyard):
            _finish(round_, seat)
        return True
    if in_run(board):
        return hand.numbers >> board.ends[seat] & 1 == 1
    return live_double if rules.after_double == COVER else high == low


@compiled
def _is_blocked(round_: Round) -> bool:
    board = round_.board
    everyone = (1 << board.rules.players) - 1
    for seat in range(board.rules.players):
        if round_.hands[seat].numbers & ends_of(board, trains_open_to(board, seat, 0, everyone)):
            return False
    return True
