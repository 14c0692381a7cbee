"""The bots that run inside the kernel. Each is given the board and its own hand, and no more."""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import layer_of, pooler_of, product_of, rectifier_of
from mexican_train.bots.kernel.policies.details import describe_table_details, describe_turns_end
from mexican_train.bots.kernel.policies.features import describe_play, describe_position
from mexican_train.bots.kernel.policies.inputs import HAND, INPUTS, NUMBER_INPUTS, PLAY, POOLED, SHARED_BY_NUMBER, TABLE
from mexican_train.bots.kernel.policies.network import NARROW, WIDE, Network, Scoring
from mexican_train.bots.kernel.policies.tips import ARRANGE, COVERED_DOUBLE, SHED_HEAVY, keep_advised
from mexican_train.bots.kernel.policies.workspace import GREEDY, PLANNER, STRONG, Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.chance import below
from mexican_train.bots.kernel.rules.move_codes import DRAW, KNOCK, PASS, parts_of
from mexican_train.bots.kernel.rules.rounds import advance, list_plays
from mexican_train.bots.kernel.rules.state import MOST_MOVES, NOTHING, Board, Hand, Round

_shared_layer, _wide_layer = layer_of(WIDE, 0, PLAY), layer_of(WIDE, PLAY, TABLE)
_table_layer, _hand_layer = layer_of(WIDE, TABLE, HAND), layer_of(WIDE, HAND, INPUTS)
_shared_number_layer = layer_of(POOLED, 0, SHARED_BY_NUMBER)
_number_layer, _pool = layer_of(POOLED, SHARED_BY_NUMBER, NUMBER_INPUTS), pooler_of(POOLED)
_narrow_layer, _last_layer = layer_of(NARROW, 0, WIDE), product_of(NARROW)
_rectify_wide, _rectify_narrow = rectifier_of(WIDE), rectifier_of(NARROW)
#: In nodes of the search for a train, which take about as long.
_EFFORT_OF_A_SCORE = 100
#: In points.
WORST_SLIP = 3.0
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


@inlined
def upper_layers(network: Network, scoring: Scoring) -> float:
    """From the first layer's sums, in `scoring.wide`, to the output."""
    _rectify_wide(scoring.wide)
    _narrow_layer(scoring.narrow, network.second_bias, scoring.wide, network.second)
    _rectify_narrow(scoring.narrow)
    return _last_layer(scoring.narrow, network.last)


@compiled
def add_table_details(board: Board, network: Network, scoring: Scoring) -> None:
    """To `scoring.position`, after `describe_position`."""
    describe_table_details(board, scoring)
    _table_layer(scoring.position, scoring.position, scoring.inputs, network.first)
    for number in range(board.rules.set + 1):
        _shared_number_layer(scoring.shared[number].units, scoring.nothing, scoring.numbers[number], network.by_number)


@compiled
def add_hand_details(board: Board, network: Network, scoring: Scoring) -> None:
    """To `scoring.wide`, once they have been described."""
    for number in range(board.rules.set + 1):
        _number_layer(scoring.sums, scoring.shared[number].units, scoring.numbers[number], network.by_number)
        _pool(scoring.inputs.pooled, scoring.inputs.pooled if number else scoring.nothing, scoring.sums)
    _hand_layer(scoring.wide, scoring.wide, scoring.inputs, network.first)


@compiled
def score_plays(board: Board, hand: Hand, count: int, network: Network, work: Workspace) -> int:
    """Put the network's score for each play in `work.scoring.scores`. Gives the place of the best."""
    scoring = work.scoring
    describe_position(board, hand, work.search, scoring)
    _shared_layer(scoring.position, network.first_bias, scoring.inputs, network.first)
    if network.detailed[0]:
        add_table_details(board, network, scoring)
    for index in range(count):
        describe_play(board, hand, work.legal.plays[index], work.search, scoring)
        _wide_layer(scoring.wide, scoring.position, scoring.inputs, network.first)
        if network.detailed[0]:
            describe_turns_end(board, work.legal.plays[index], work.search, scoring)
            add_hand_details(board, network, scoring)
        scoring.scores[index] = upper_layers(network, scoring)
    work.effort += count * _EFFORT_OF_A_SCORE
    return best_scored(count, NOTHING, work)


@inlined
def best_scored(count: int, but: int, work: Workspace) -> int:
    """The place of the play with the highest score, leaving out the one in place `but`."""
    scores, plays, best = work.scoring.scores, work.legal.plays, 1 * (but == 0)
    for index in range(1, count):
        better = (scores[index] > scores[best]) | (scores[index] == scores[best]) & (plays[index] > plays[best])
        best += (better & (index != but)) * (index - best)
    return best


@compiled
def slip_from(best: int, count: int, work: Workspace) -> int:
    """The place of the second choice, if a good player might take it."""
    second = best_scored(count, best, work)
    return second if work.scoring.scores[best] - work.scoring.scores[second] < WORST_SLIP else best


@compiled
def _play_with_a_tip(board: Board, hand: Hand, count: int, work: Workspace) -> int:
    """The play of `greedy` or `planner`, among those that its tip advises or without its habit of one."""
    seat, tip, ignored = board.turn, work.lineup.follows[board.turn], work.lineup.ignores[board.turn]
    advised, bot = keep_advised(tip or ignored, board, hand, count, work), work.lineup.bots[seat]
    work.lineup.choices += 1
    work.lineup.advised += 0 < advised < count
    count = advised if tip and advised else count
    best = chosen = 0
    for index in range(count):
        play = work.legal.plays[index]
        urge = _urge(board, hand, play) if bot == PLANNER and ignored != ARRANGE else 0
        urge -= ignored == COVERED_DOUBLE and urge == _SHED_A_DOUBLE
        rank = urge << 32 | (1 + below(work.chance, seat, 2**31) if ignored == SHED_HEAVY else play)
        if rank > best:
            best, chosen = rank, play
    return chosen


@inlined
def _choose(board: Board, hand: Hand, networks: Row[Network], work: Workspace) -> int:
    """The move of the bot that `work.lineup.bots` seats. It always knocks, and plays when it can."""
    if board.knock_due:
        return KNOCK
    seat = board.turn
    count, bot = list_plays(board, hand, work.legal), work.lineup.bots[seat]
    if count == 0:
        return DRAW if board.boneyard and not board.drew else PASS
    if count > 1 and work.lineup.follows[seat] | work.lineup.ignores[seat]:
        return _play_with_a_tip(board, hand, count, work)
    if (count == 1) | (bot == GREEDY):
        return work.legal.heaviest
    if bot == PLANNER:
        return planner_play(board, hand, count, work)
    if bot < STRONG:
        return _random_play(seat, count, work)
    best = score_plays(board, hand, count, networks[bot - STRONG], work)
    if work.lineup.slips[seat] and below(work.chance, seat, 100) < work.lineup.slips[seat]:
        best = slip_from(best, count, work)
    return work.legal.plays[best]


@compiled
def play_on(round_: Round, networks: Row[Network], work: Workspace, most_moves: int) -> int:
    """Play to the end of the round, or for so many moves. They are left in `work.moves`, and counted."""
    board, count = round_.board, 0
    while not board.over and count < most_moves:
        work.moves[count] = move = _choose(board, round_.hands[board.turn], networks, work)
        advance(round_, move)
        count += 1
    work.effort += 2 * count
    return count


@inlined
def play_out(round_: Round, networks: Row[Network], work: Workspace) -> int:
    return play_on(round_, networks, work, MOST_MOVES)
