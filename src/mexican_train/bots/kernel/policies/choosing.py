"""The bots that run inside the kernel. Each is given the board and its own hand, and no more."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import layer_of
from mexican_train.bots.kernel.policies.features import describe_play, describe_position
from mexican_train.bots.kernel.policies.inputs import INPUTS, POSITION_INPUTS
from mexican_train.bots.kernel.policies.network import NARROW, WIDE, Network
from mexican_train.bots.kernel.policies.tips import ARRANGE, COVERED_DOUBLE, SHED_HEAVY, keep_advised
from mexican_train.bots.kernel.policies.workspace import GREEDY, PLANNER, STRONG, Workspace
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.chance import below
from mexican_train.bots.kernel.rules.move_codes import DRAW, KNOCK, PASS, parts_of
from mexican_train.bots.kernel.rules.rounds import advance, list_plays
from mexican_train.bots.kernel.rules.state import MOST_MOVES, Board, Hand, Round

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
    return onward * (_UNMARK if board.markers >> board.turn & 1 else _GO_ON) + sheds * (_SHED + covered)


@compiled
def planner_play(board: Board, hand: Hand, count: int, work: Workspace) -> int:
    hands.plan(hand, board.ends[board.turn], board.rules, work.search)
    best = 0
    for index in range(count):
        best = max(best, _urge(board, hand, work.legal.plays[index]) << 32 | work.legal.plays[index])
    return best & (1 << 32) - 1


@compiled
def _random_play(seat: int, count: int, work: Workspace) -> int:
    place = below(work.chance, seat, count)
    for index in range(count):
        heavier = 0
        for other in range(count):
            heavier += work.legal.plays[other] > work.legal.plays[index]
        if heavier == place:
            break
    return work.legal.plays[index]


@compiled
def _play_with_a_tip(board: Board, hand: Hand, count: int, work: Workspace) -> int:
    """The play of `greedy` or `planner`, among those that its tip advises or without its habit of one."""
    seat, tip, ignored = board.turn, work.lineup.follows[board.turn], work.lineup.ignores[board.turn]
    advised = keep_advised(tip or ignored, board, hand, count, work)
    work.lineup.choices += 1
    work.lineup.advised += 0 < advised < count
    count = advised if tip and advised else count
    best = chosen = 0
    for index in range(count):
        play = work.legal.plays[index]
        urge = _urge(board, hand, play) if work.lineup.bots[seat] == PLANNER and ignored != ARRANGE else 0
        urge -= ignored == COVERED_DOUBLE and urge == _SHED_A_DOUBLE
        rank = urge << 32 | (1 + below(work.chance, seat, 2**31) if ignored == SHED_HEAVY else play)
        if rank > best:
            best, chosen = rank, play
    return chosen


@compiled
def score_plays(board: Board, hand: Hand, count: int, network: Network, work: Workspace) -> int:
    """Put the network's score for each play in `work.scoring.scores`. Gives the place of the best."""
    scoring = work.scoring
    describe_position(board, hand, work.search, scoring)
    _wide_layer(scoring.position, network.first_bias, scoring.inputs, network.first, 0, POSITION_INPUTS)
    best = 0
    for index in range(count):
        describe_play(board, hand, work.legal.plays[index], work.search, scoring)
        _wide_layer(scoring.wide, scoring.position, scoring.inputs, network.first, POSITION_INPUTS, INPUTS)
        for unit in range(WIDE):
            scoring.wide[unit] = scoring.wide[unit] if scoring.wide[unit] > 0 else 0
        _narrow_layer(scoring.narrow, network.second_bias, scoring.wide, network.second, 0, WIDE)
        for unit in range(NARROW):
            scoring.narrow[unit] = scoring.narrow[unit] * network.last[unit] if scoring.narrow[unit] > 0 else 0
        score = 0.0
        for unit in range(NARROW):
            score += scoring.narrow[unit]
        scoring.scores[index] = score
        if (scoring.scores[index], work.legal.plays[index]) > (scoring.scores[best], work.legal.plays[best]):
            best = index
    work.effort += count * _EFFORT_OF_A_SCORE
    return best


@inlined
def _choose(board: Board, hand: Hand, network: Network, work: Workspace) -> int:
    """The move of the bot that `work.lineup.bots` seats. It always knocks, and plays when it can."""
    if board.knock_due:
        return KNOCK
    count, bot = list_plays(board, hand, work.legal), work.lineup.bots[board.turn]
    if count == 0:
        return DRAW if board.boneyard and not board.drew else PASS
    if count > 1 and work.lineup.follows[board.turn] | work.lineup.ignores[board.turn]:
        return _play_with_a_tip(board, hand, count, work)
    if (count == 1) | (bot == GREEDY):
        return work.legal.heaviest
    if bot == PLANNER:
        return planner_play(board, hand, count, work)
    if bot == STRONG:
        return work.legal.plays[score_plays(board, hand, count, network, work)]
    return _random_play(board.turn, count, work)


@compiled
def play_on(round_: Round, network: Network, work: Workspace, most_moves: int) -> int:
    """Play to the end of the round, or for so many moves. They are left in `work.moves`, and counted."""
    board, count = round_.board, 0
    while not board.over and count < most_moves:
        work.moves[count] = move = _choose(board, round_.hands[board.turn], network, work)
        advance(round_, move)
        count += 1
    work.effort += 2 * count
    return count


@inlined
def play_out(round_: Round, network: Network, work: Workspace) -> int:
    return play_on(round_, network, work, MOST_MOVES)
