"""The bots that run inside the kernel. Each is given the board and its own hand, and no more."""

from __future__ import annotations

from mexican_train.bots.kernel import hands
from mexican_train.bots.kernel.chance import below
from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.features import describe_play, describe_position
from mexican_train.bots.kernel.layout import (
    DRAW,
    GREEDY,
    INPUTS,
    KNOCK,
    MOST_MOVES,
    NARROW,
    PASS,
    PLANNER,
    POSITION_INPUTS,
    STRONG,
    WIDE,
    Board,
    Desk,
    Hand,
    Network,
    Round,
)
from mexican_train.bots.kernel.machine import layer_of
from mexican_train.bots.kernel.plays import parts_of
from mexican_train.bots.kernel.rounds import advance, list_plays
from mexican_train.bots.kernel.tips import ARRANGE, COVERED_DOUBLE, SHED_HEAVY, keep_advised

_wide_layer, _narrow_layer = layer_of(WIDE), layer_of(NARROW)
#: In nodes of the search for a train, which take about as long.
_EFFORT_OF_A_SCORE = 60
_GO_ON, _SHED, _SHED_A_DOUBLE, _UNMARK = range(1, 5)


@inlined
def _urge(board: Board, hand: Hand, play: int) -> int:
    """How much `planner` wants this kind of play."""
    high, low, train = parts_of(play)
    onward = (train == board.turn) & hands.is_next(hand, high, low)
    sheds = (train != board.turn) & hands.is_spare(hand, high, low)
    covered = (high == low) & (hands.spare_partners(hand, high) != 1 << high)
    urge: int = onward * (_UNMARK if board.markers >> board.turn & 1 else _GO_ON) + sheds * (_SHED + covered)
    return urge


@compiled
def planner_play(board: Board, hand: Hand, count: int, desk: Desk) -> int:
    hands.plan(hand, board.ends[board.turn], board.rules.double_blank, desk)
    best = 0
    for index in range(count):
        best = max(best, _urge(board, hand, desk.plays[index]) << 32 | desk.plays[index])
    return best & (1 << 32) - 1


@compiled
def _random_play(seat: int, count: int, desk: Desk) -> int:
    place = below(desk, seat, count)
    for index in range(count):
        heavier = 0
        for other in range(count):
            heavier += desk.plays[other] > desk.plays[index]
        if heavier == place:
            break
    play: int = desk.plays[index]
    return play


@compiled
def _play_with_a_tip(board: Board, hand: Hand, count: int, desk: Desk) -> int:
    """The play of `greedy` or `planner`, among those that its tip advises or without its habit of one."""
    seat, tip, ignored = board.turn, desk.follows[board.turn], desk.ignores[board.turn]
    advised = keep_advised(tip or ignored, board, hand, count, desk)
    desk.choices += 1
    desk.advised += 0 < advised < count
    count = advised if tip and advised else count
    best = chosen = 0
    for index in range(count):
        play = desk.plays[index]
        urge = _urge(board, hand, play) if desk.bots[seat] == PLANNER and ignored != ARRANGE else 0
        urge -= ignored == COVERED_DOUBLE and urge == _SHED_A_DOUBLE
        rank = urge << 32 | (1 + below(desk, seat, 2**31) if ignored == SHED_HEAVY else play)
        if rank > best:
            best, chosen = rank, play
    return chosen


@compiled
def score_plays(board: Board, hand: Hand, count: int, network: Network, desk: Desk) -> int:
    """Put the network's score for each play in `desk.scores`. Gives the place of the best."""
    describe_position(board, hand, desk)
    _wide_layer(desk.position, network.first_bias, desk.inputs, network.first, 0, POSITION_INPUTS)
    best = 0
    for index in range(count):
        describe_play(board, hand, desk.plays[index], desk)
        _wide_layer(desk.wide, desk.position, desk.inputs, network.first, POSITION_INPUTS, INPUTS)
        for unit in range(WIDE):
            desk.wide[unit] = desk.wide[unit] if desk.wide[unit] > 0 else 0
        _narrow_layer(desk.narrow, network.second_bias, desk.wide, network.second, 0, WIDE)
        for unit in range(NARROW):
            desk.narrow[unit] = desk.narrow[unit] * network.last[unit] if desk.narrow[unit] > 0 else 0
        score = 0.0
        for unit in range(NARROW):
            score += desk.narrow[unit]
        desk.scores[index] = score
        if (desk.scores[index], desk.plays[index]) > (desk.scores[best], desk.plays[best]):
            best = index
    desk.effort += count * _EFFORT_OF_A_SCORE
    return best


@inlined
def _choose(board: Board, hand: Hand, network: Network, desk: Desk) -> int:
    """The move of the bot that `desk.bots` seats. It always knocks, and plays when it can."""
    if board.knock_due:
        return KNOCK
    count, bot = list_plays(board, hand, desk), desk.bots[board.turn]
    if count == 0:
        return DRAW if board.boneyard and not board.drew else PASS
    if count > 1 and desk.follows[board.turn] | desk.ignores[board.turn]:
        return _play_with_a_tip(board, hand, count, desk)
    if (count == 1) | (bot == GREEDY):
        heaviest: int = desk.heaviest
        return heaviest
    if bot == PLANNER:
        return planner_play(board, hand, count, desk)
    if bot == STRONG:
        play: int = desk.plays[score_plays(board, hand, count, network, desk)]
        return play
    return _random_play(board.turn, count, desk)


@compiled
def play_on(round_: Round, network: Network, desk: Desk, most_moves: int) -> int:
    """Play to the end of the round, or for so many moves. They are left in `desk.moves`, and counted."""
    board, count = round_.board, 0
    while not board.over and count < most_moves:
        desk.moves[count] = move = _choose(board, round_.hands[board.turn], network, desk)
        advance(round_, move)
        count += 1
    desk.effort += 2 * count
    return count


@inlined
def play_out(round_: Round, network: Network, desk: Desk) -> int:
    return play_on(round_, network, desk, MOST_MOVES)
