"""The network's inputs. They are made from the board and one hand, so they cannot depend on a hidden tile.

Counts are divided by a typical size, and pips by the set's highest number, so that one network serves every set.
"""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import copy_record, count_bits, highest_bit, lowest_bit
from mexican_train.bots.kernel.policies.inputs import RIVALS
from mexican_train.bots.kernel.policies.network import Scoring
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import ends_of, in_run, is_dead, open_trains, tests_own_end
from mexican_train.bots.kernel.rules.hands import TrainSearch
from mexican_train.bots.kernel.rules.move_codes import parts_of, weight, weight_of
from mexican_train.bots.kernel.rules.state import MEXICAN, NOTHING, NUMBERS, Board, Hand
from mexican_train.bots.kernel.rules.supported import COVER, ON_PASS


@compiled
def describe_position(board: Board, hand: Hand, search: TrainSearch, scoring: Scoring) -> None:
    """Write the inputs that all plays share."""
    rules, seat, players = board.rules, board.turn, board.rules.players
    hands.plan(hand, board.ends[seat], rules, search)
    held = unseen_pips = 0
    following = leader = (seat + 1) % players
    for step in range(1, players):
        rival = (seat + step) % players
        held += board.sizes[rival]
        if _turns_to_go(board, rival) < _turns_to_go(board, leader):
            leader = rival
    hidden = max(held + board.boneyard, 1)
    for number in range(rules.set + 1):
        unseen = _unseen(board, hand, number)
        scoring.unseen[number] = count_bits(unseen) / hidden
        unseen_pips += number * (count_bits(unseen) + (unseen >> number & 1))
    scoring.rivals[0], scoring.rivals[1], scoring.rivals[2] = following, leader, (seat + min(2, players - 1)) % players
    inputs = scoring.inputs.position
    inputs.hand_size = min(board.sizes[seat], 30) / 10
    inputs.inverse_hand_size = 1 / board.sizes[seat]
    inputs.hand_points = _squashed(hand.points / (10 * rules.set))
    inputs.boneyard = min(board.boneyard, 20) / 20
    inputs.boneyard_empty = board.boneyard == 0
    inputs.inverse_rivals = 1 / (players - 1)
    inputs.set = rules.set / 12
    inputs.marked = board.markers >> seat & 1
    inputs.double_open = board.open_count > 0
    inputs.in_run = in_run(board)
    inputs.played_this_turn = board.played
    inputs.under_two_trains = count_bits(board.started & ~(1 << MEXICAN)) < 2
    inputs.rivals_marked = count_bits(board.markers & ~(1 << seat)) / 3
    inputs.mean_rival_size = min(held / (players - 1), 30) / 10
    inputs.mean_unseen_pips = unseen_pips / hidden / rules.set
    inputs.leader_size = min(board.sizes[leader], 20) / 10
    inputs.leader_nearly_out = board.sizes[leader] <= 2
    inputs.leader_is_next = leader == following
    inputs.may_leave_a_double = rules.after_double != COVER
    inputs.marker_on_pass = rules.marker == ON_PASS
    inputs.doubles_bind = rules.doubles_bind
    inputs.own_train_first = rules.own_train_first
    for index in range(RIVALS):
        rival = scoring.rivals[index]
        size, marked = max(board.sizes[rival], 1), board.markers >> rival & 1
        each = scoring.inputs.rivals[index]
        each.inverse_size = 1 / size
        each.hand_size = min(size, 20) / 10
        each.marked = marked
        each.streak = min(board.streak[rival], 4) / 4


@inlined
def _turns_to_go(board: Board, seat: int) -> int:
    return board.sizes[seat] + 2 * (board.markers >> seat & 1)


@inlined
def _unseen(board: Board, hand: Hand, number: int) -> int:
    return (2 << board.rules.set) - 1 & ~board.laid[number] & ~hand.partners[number]


@inlined
def _squashed(value: float) -> float:
    """Nearly the value itself when it is small, and never 4."""
    return value / (1 + value / 4)


@inlined
def chance_of_holding(board: Board, seat: int, numbers: int, scoring: Scoring) -> float:
    """Only the tiles drawn since a seat last lacked a number can bear it."""
    expected = 0.0
    while numbers:
        number = lowest_bit(numbers)
        numbers &= numbers - 1
        expected += scoring.unseen[number] * min(board.sizes[seat], board.kept[seat] - board.lacked_at[seat, number])
    return 1 - 1 / (1 + expected * (1 + expected * (0.5 + expected / 4)))


@compiled
def describe_play(board: Board, hand: Hand, play: int, search: TrainSearch, scoring: Scoring) -> None:
    """Write the inputs for one play, after `describe_position`."""
    rules, seat, (high, low, train) = board.rules, board.turn, parts_of(play)
    near, far = board.ends[train], high + low - board.ends[train]
    own_end = far if train == seat else board.ends[seat]
    after = scoring.after
    copy_record(after, hand)
    hands.remove(after, high, low, rules)
    hands.plan(after, own_end, rules, search)
    opens = high == low and not is_dead(board, high)
    marked = train != seat and (
        board.markers >> seat & 1 == 1 or (tests_own_end(board, train) and not hand.numbers >> own_end & 1)
    )
    far_spares = hands.spare_partners(after, far)
    inputs = scoring.inputs.play
    inputs.weight = weight_of(play) / rules.set / 2
    inputs.is_double = high == low
    inputs.opens_double = opens
    inputs.cannot_cover = opens and not after.partners[far]
    inputs.spare_covers = opens and far_spares != 0
    inputs.on_own_train = train == seat
    inputs.on_mexican_train = train == MEXICAN
    inputs.covers_double = board.open_count > 0 and train == board.open_doubles[0]
    inputs.is_spare = hands.is_spare(hand, high, low)
    inputs.is_next_in_plan = train == seat and hands.is_next(hand, high, low)
    inputs.plan_growth = (after.last - after.first + 1 - hand.last + hand.first) / 4
    inputs.marked_after = marked
    inputs.own_end_exposed = marked * scoring.unseen[own_end] * 6
    inputs.far = far / rules.set
    inputs.near = near / rules.set
    inputs.far_unseen = scoring.unseen[far] * 6
    inputs.far_exhausted = scoring.unseen[far] == 0
    inputs.near_unseen = scoring.unseen[near] * 6
    inputs.far_double_unseen = _unseen(board, hand, far) >> far & 1
    inputs.near_double_unseen = _unseen(board, hand, near) >> near & 1
    inputs.far_held = min(count_bits(after.partners[far]), 4) / 2
    inputs.far_double_held = hands.holds(after, far, far)
    inputs.far_spares = min(count_bits(far_spares), 3) / 2
    inputs.heaviest_far_spare = (far + highest_bit(far_spares)) / rules.set / 2 if far_spares else 0.0
    inputs.near_spare_held = hands.spare_partners(after, near) != 0
    inputs.near_double_held = hands.holds(after, near, near)
    elsewhere = (1 << MEXICAN | board.markers) & ~(1 << seat)
    ends = ends_of(board, elsewhere & ~(1 << train)) | (elsewhere >> train & 1) << far
    _describe_plan(board, after, own_end, scoring)
    _describe_spares(board, after, ends, far if train == MEXICAN else board.ends[MEXICAN], search, scoring)
    _describe_rivals(board, train, far, ends | marked << own_end, opens, scoring)


@inlined
def _describe_plan(board: Board, after: Hand, own_end: int, scoring: Scoring) -> None:
    unit, length = board.rules.set, after.last - after.first
    points = early = doubles = branches = 0
    first_double = NOTHING
    for index in range(length):
        near, far = after.route[after.first + index], after.route[after.first + index + 1]
        cost = weight(near, far, board.rules)
        points += cost
        early += cost * max(4 - index, 0)
        branches += hands.spare_partners(after, far) != 0
        if near == far:
            doubles += 1
            first_double = index if first_double == NOTHING else first_double
    tail = after.route[after.last]
    spares = board.sizes[board.turn] - 1 - length
    inputs = scoring.inputs.plan
    inputs.length = min(length, 30) / 8
    inputs.is_empty = length == 0
    inputs.is_one_tile = length == 1
    inputs.points = _squashed(points / (8 * unit))
    inputs.early_points = early / (10 * unit)
    inputs.doubles = doubles / 2
    inputs.first_double_soon = 0.0 if first_double == NOTHING else 1 / (1 + first_double)
    inputs.ends_in_double = length > 0 and tail == after.route[after.last - 1]
    inputs.branches = min(branches, 8) / 4
    inputs.tail_unseen = scoring.unseen[tail] * 6
    inputs.own_end_held = min(count_bits(after.partners[own_end]), 4) / 2
    inputs.own_end_unseen = scoring.unseen[own_end] * 6
    inputs.spares = min(spares, 20) / 4
    inputs.no_spares = spares == 0
    inputs.one_spare = spares == 1
    inputs.spare_points = _squashed((after.points - points) / (3 * unit))
    inputs.inverse_turns_to_go = 1 / (1 + length + spares - doubles)


@inlined
def _describe_spares(
    board: Board, after: Hand, open_ends: int, mexican_end: int, search: TrainSearch, scoring: Scoring
) -> None:
    unit, rules = board.rules.set, board.rules
    spares = scoring.spares
    numbers = doubles = lone_doubles = heaviest = fitting = heaviest_fitting = 0
    reachable = 0.0
    for number in range(NUMBERS):
        spares.partners[number] = hands.spare_partners(after, number)
    left = after.numbers
    while left:
        number = lowest_bit(left)
        left &= left - 1
        partners = spares.partners[number]
        if partners:
            numbers |= 1 << number
            reachable += scoring.unseen[number]
            doubles += partners >> number & 1
            lone_doubles += partners == 1 << number
            cost = weight(number, highest_bit(partners), rules)
            if rules.blank_half | rules.doubles_twice:
                cost = max(cost, weight(number, 0, rules) * (partners & 1))
                cost = max(cost, weight(number, number, rules) * (partners >> number & 1))
            heaviest = max(heaviest, cost)
            if open_ends >> number & 1:
                fitting += count_bits(partners)
                heaviest_fitting = max(heaviest_fitting, cost)
    chain = chain_points = 0
    if numbers >> mexican_end & 1:
        hands.find_route(spares, mexican_end, rules, search)
        chain = spares.last
        for index in range(chain):
            chain_points += weight(spares.route[index], spares.route[index + 1], rules)
    inputs = scoring.inputs.spares
    inputs.numbers = count_bits(numbers) / unit * 2
    inputs.hand_numbers = count_bits(after.numbers) / unit
    inputs.reachable = reachable
    inputs.doubles = doubles / 2
    inputs.lone_doubles = lone_doubles
    inputs.heaviest = heaviest / unit / 2
    inputs.any_fits = fitting > 0
    inputs.fitting = min(fitting, 6) / 3
    inputs.heaviest_fitting = heaviest_fitting / unit / 2
    inputs.hand_fits = after.numbers & open_ends != 0
    inputs.chain_length = min(chain, 8) / 3
    inputs.chain_points = _squashed(chain_points / (3 * unit))
    inputs.open_ends = count_bits(open_ends) / 3
    inputs.open_trains = count_bits(open_trains(board)) / 3


@inlined
def _describe_rivals(board: Board, train: int, far: int, ends: int, opens: bool, scoring: Scoring) -> None:
    """What the play offers the owner of its train, the next two players, and whoever is nearest to going out."""
    theirs = train != board.turn and train != MEXICAN
    owner = train if theirs else board.turn
    inputs = scoring.inputs.owner
    inputs.inverse_size = theirs / max(board.sizes[owner], 1)
    inputs.hand_size = theirs * min(board.sizes[owner], 20) / 10
    inputs.holds_far = theirs * chance_of_holding(board, owner, 1 << far, scoring)
    inputs.holds_near = theirs * chance_of_holding(board, owner, 1 << board.ends[train], scoring)
    inputs.is_next = train == scoring.rivals[0]
    inputs.is_leader = train == scoring.rivals[1]
    offered = opens or ends >> far & 1 == 1
    for index in range(RIVALS):
        rival = scoring.rivals[index]
        own_end = far if train == rival else board.ends[rival]
        holding = chance_of_holding(board, rival, 1 << far, scoring)
        anywhere = chance_of_holding(board, rival, ends | 1 << own_end, scoring)
        each = scoring.inputs.offers[index]
        each.can_follow = offered * holding
        each.cannot_cover = opens * (1 - holding)
        each.can_play = anywhere
        each.can_play_new_end = chance_of_holding(board, rival, ends & ~board.passed_over[rival], scoring)
        each.passed_over_far = offered and board.passed_over[rival] >> far & 1 == 1
        each.far_is_own_end = far == board.ends[rival]
        each.holds_own_end = chance_of_holding(board, rival, 1 << own_end, scoring)
