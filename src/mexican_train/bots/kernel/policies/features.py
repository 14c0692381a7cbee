"""The network's inputs. They are made from the board and one hand, so they cannot depend on a hidden tile.

Counts are divided by a typical size, and pips by the set's highest number, so that one network serves every set.
For speed, what depends on the tiles is multiplied and masked, not branched on.
"""

from __future__ import annotations

import numpy as np

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import (
    assume_not_negative,
    copy_record,
    count_bits,
    highest_bit,
    lowest_bit,
    mask_of,
)
from mexican_train.bots.kernel.policies.inputs import RIVALS
from mexican_train.bots.kernel.policies.network import CHANCES, Scoring
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import ends_of, in_run, is_dead, open_trains, tests_own_end
from mexican_train.bots.kernel.rules.hands import TrainSearch
from mexican_train.bots.kernel.rules.move_codes import parts_of, weight, weight_of
from mexican_train.bots.kernel.rules.state import MEXICAN, NUMBERS, Board, Hand
from mexican_train.bots.kernel.rules.supported import COVER, ON_PASS

_numbers_in = mask_of(NUMBERS)
# In 32 bits throughout, so that all the chances are worked out in a few vector instructions.
_ONE, _HALF, _QUARTER = np.float32(1), np.float32(0.5), np.float32(0.25)
#: Where each kind begins in `Scoring.chances`.
_FAR, _ANY_END, _NEW_END, _OWN_END, _OWNER = range(0, 5 * RIVALS, RIVALS)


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
        if turns_to_go(board, rival) < turns_to_go(board, leader):
            leader = rival
    hidden = max(held + board.boneyard, 1)
    per_hidden, scoring.per_pip = 1 / hidden, 1 / rules.set
    for number in range(rules.set + 1):
        scoring.hidden[number] = unseen = (2 << rules.set) - 1 & ~board.laid[number] & ~hand.partners[number]
        scoring.unseen[number] = count_bits(unseen) * per_hidden
        unseen_pips += number * (count_bits(unseen) + (unseen >> number & 1))
    scoring.rivals[0], scoring.rivals[1], scoring.rivals[2] = following, leader, (seat + min(2, players - 1)) % players
    inputs = scoring.inputs.position
    inputs.hand_size = min(board.sizes[seat], 30) / 10
    inputs.inverse_hand_size = 1 / board.sizes[seat]
    inputs.hand_points = squashed(hand.points / (10 * rules.set))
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
        about_rival = scoring.inputs.rivals[index]
        about_rival.inverse_size = 1 / size
        about_rival.hand_size = min(size, 20) / 10
        about_rival.marked = marked
        about_rival.streak = min(board.streak[rival], 4) / 4
        scoring.inputs.outlook.kept[index] = min(board.kept[rival], 8) / 4
        for number in range(NUMBERS):
            scoring.bearing[index, number] = expected_to_hold(board, rival, number, scoring)
    scoring.turns_left = turns_to_go(board, leader)
    outlook, previous = scoring.inputs.outlook, seat - 1 if seat else players - 1
    outlook.previous_inverse_size = 1 / max(board.sizes[previous], 1)
    outlook.previous_marked = board.markers >> previous & 1
    outlook.own_train_unstarted = ~board.started >> seat & 1
    outlook.out_bonus = rules.out_bonus / 25
    outlook.last_double_binds = not rules.out_on_double


@inlined
def turns_to_go(board: Board, seat: int) -> int:
    return board.sizes[seat] + 2 * (board.markers >> seat & 1)


@inlined
def squashed(value: float) -> float:
    """Nearly the value itself when it is small, and never 4."""
    return value / (1 + value / 4)


@inlined
def expected_to_hold(board: Board, seat: int, number: int, scoring: Scoring) -> float:
    """Only the tiles drawn since a seat last lacked a number can bear it."""
    assume_not_negative(seat)
    assume_not_negative(number)
    tiles = min(board.sizes[seat], board.kept[seat] - board.lacked_at[seat, number])
    return scoring.unseen[number] * np.float32(tiles)  # type: ignore[return-value]


@inlined
def _chance_of_any(expected: float) -> float:
    series = _ONE + expected * (_ONE + expected * (_HALF + expected * _QUARTER))
    return _ONE - _ONE / series  # type: ignore[return-value]


@inlined
def chance_of_holding(board: Board, seat: int, number: int, scoring: Scoring) -> float:
    return _chance_of_any(expected_to_hold(board, seat, number, scoring))


@compiled
def describe_play(board: Board, hand: Hand, play: int, search: TrainSearch, scoring: Scoring) -> None:
    """Write the inputs for one play, after `describe_position`."""
    rules, seat, (high, low, train) = board.rules, board.turn, parts_of(play)
    assume_not_negative(seat)
    near, far, own = board.ends[train], high + low - board.ends[train], train == seat
    own_end = board.ends[seat] + own * (far - near)
    assume_not_negative(near)
    assume_not_negative(far)
    assume_not_negative(own_end)
    after, per_pip = scoring.after, scoring.per_pip
    copy_record(after, hand)
    hands.remove(after, high, low, rules)
    hands.plan(after, own_end, rules, search)
    opens = (high == low) & (not is_dead(board, high))
    stuck = tests_own_end(board, train) & (~hand.numbers >> own_end & 1)
    marked = (not own) & (board.markers >> seat & 1 | stuck)
    far_spares = hands.spare_partners(after, far)
    inputs = scoring.inputs.play
    inputs.weight = weight_of(play) * per_pip / 2
    inputs.is_double = high == low
    inputs.opens_double = opens
    inputs.cannot_cover = opens & (after.partners[far] == 0)
    inputs.spare_covers = opens & (far_spares != 0)
    inputs.on_own_train = own
    inputs.on_mexican_train = train == MEXICAN
    inputs.covers_double = (board.open_count > 0) & (train == board.open_doubles[0])
    inputs.is_spare = hands.is_spare(hand, high, low)
    inputs.is_next_in_plan = own & hands.is_next(hand, high, low)
    inputs.plan_growth = (after.last - after.first + 1 - hand.last + hand.first) / 4
    inputs.marked_after = marked
    inputs.own_end_exposed = marked * scoring.unseen[own_end] * 6
    inputs.far = far * per_pip
    inputs.near = near * per_pip
    inputs.far_unseen = scoring.unseen[far] * 6
    inputs.far_exhausted = scoring.hidden[far] == 0
    inputs.near_unseen = scoring.unseen[near] * 6
    inputs.far_double_unseen = scoring.hidden[far] >> far & 1
    inputs.near_double_unseen = scoring.hidden[near] >> near & 1
    inputs.far_held = min(count_bits(after.partners[far]), 4) / 2
    inputs.far_double_held = hands.holds(after, far, far)
    inputs.far_spares = min(count_bits(far_spares), 3) / 2
    inputs.heaviest_far_spare = (far + highest_bit(far_spares | 1)) * (far_spares != 0) * per_pip / 2
    inputs.near_spare_held = hands.spare_partners(after, near) != 0
    inputs.near_double_held = hands.holds(after, near, near)
    elsewhere = (1 << MEXICAN | board.markers) & ~(1 << seat)
    ends = ends_of(board, elsewhere & ~(1 << train)) | (elsewhere >> train & 1) << far
    _describe_plan(board, after, own_end, scoring)
    mexican_end = board.ends[MEXICAN] + (train == MEXICAN) * (far - near)
    spare_numbers = _describe_spares(board, after, ends, mexican_end, search, scoring)
    _describe_bridges(after, spare_numbers, far, ends, scoring)
    _describe_rivals(board, train, far, ends | marked << own_end, opens, scoring)


@inlined
def _describe_plan(board: Board, after: Hand, own_end: int, scoring: Scoring) -> None:
    per_pip, first, length = scoring.per_pip, after.first, after.last - after.first
    assume_not_negative(first)
    points = early = in_time = doubles = branches = places_of_doubles = 0
    tail = own_end
    for index in range(length):
        near, tail = tail, after.route[first + index + 1]
        assume_not_negative(tail)
        cost = weight(near, tail, board.rules)
        points += cost
        early += cost * max(4 - index, 0)
        in_time += cost * (index - doubles < scoring.turns_left)
        branches += hands.spare_partners(after, tail) != 0
        doubles += near == tail
        places_of_doubles |= (near == tail) << min(index, 62)
    assume_not_negative(tail)
    spares = board.sizes[board.turn] - 1 - length
    inputs = scoring.inputs.plan
    inputs.length = min(length, 30) / 8
    inputs.is_empty = length == 0
    inputs.is_one_tile = length == 1
    inputs.points = squashed(points * per_pip / 8)
    inputs.early_points = early * per_pip * 0.1
    inputs.doubles = doubles / 2
    inputs.first_double_soon = (doubles > 0) / (1 + lowest_bit(places_of_doubles | 1 << 62))
    inputs.ends_in_double = (length > 0) & (tail == after.route[max(after.last - 1, 0)])
    inputs.branches = min(branches, 8) / 4
    inputs.tail_unseen = scoring.unseen[tail] * 6
    inputs.own_end_held = min(count_bits(after.partners[own_end]), 4) / 2
    inputs.own_end_unseen = scoring.unseen[own_end] * 6
    inputs.spares = min(spares, 20) / 4
    inputs.no_spares = spares == 0
    inputs.one_spare = spares == 1
    inputs.spare_points = squashed((after.points - points) * per_pip * (1 / 3))
    inputs.inverse_turns_to_go = 1 / (1 + length + spares - doubles)
    scoring.inputs.prospects.stranded_points = squashed((after.points - in_time) * per_pip / 4)
    scoring.inputs.prospects.own_double_unseen = scoring.hidden[own_end] >> own_end & 1


@inlined
def _describe_spares(
    board: Board, after: Hand, open_ends: int, mexican_end: int, search: TrainSearch, scoring: Scoring
) -> int:
    """Gives the spares' numbers."""
    per_pip, rules, spares = scoring.per_pip, board.rules, scoring.spares
    doubles = lone_doubles = double_pips = heaviest = fitting = heaviest_fitting = 0
    reachable = double_reach = 0.0
    for number in range(NUMBERS):
        spares.partners[number] = hands.spare_partners(after, number)
    left = numbers = _numbers_in(spares.partners)
    while left:
        number = lowest_bit(left)
        left &= left - 1
        partners, fits = spares.partners[number], open_ends >> number & 1
        double = partners >> number & 1
        reachable += scoring.unseen[number]
        double_reach += double * scoring.unseen[number]
        doubles += double
        double_pips += double * weight(number, number, rules)
        lone_doubles += partners == 1 << number
        cost = weight(number, highest_bit(partners), rules)
        if rules.blank_half | rules.doubles_twice:
            cost = max(cost, weight(number, 0, rules) * (partners & 1), weight(number, number, rules) * double)
        heaviest = max(heaviest, cost)
        fitting += fits * count_bits(partners)
        heaviest_fitting = max(heaviest_fitting, fits * cost)
    chain = chain_points = 0
    if numbers >> mexican_end & 1:
        hands.find_route(spares, mexican_end, rules, search)
        chain = spares.last
        for index in range(chain):
            chain_points += weight(spares.route[index], spares.route[index + 1], rules)
    inputs, prospects = scoring.inputs.spares, scoring.inputs.prospects
    inputs.numbers = count_bits(numbers) * per_pip * 2
    inputs.hand_numbers = count_bits(after.numbers) * per_pip
    inputs.reachable = reachable
    inputs.doubles = doubles / 2
    inputs.lone_doubles = lone_doubles
    inputs.heaviest = heaviest * per_pip / 2
    inputs.any_fits = fitting > 0
    inputs.fitting = min(fitting, 6) * (1 / 3)
    inputs.heaviest_fitting = heaviest_fitting * per_pip / 2
    inputs.hand_fits = after.numbers & open_ends != 0
    inputs.chain_length = min(chain, 8) * (1 / 3)
    inputs.chain_points = squashed(chain_points * per_pip * (1 / 3))
    inputs.open_ends = count_bits(open_ends) * (1 / 3)
    inputs.open_trains = count_bits(open_trains(board)) * (1 / 3)
    prospects.double_points = min(double_pips * per_pip / 2, 4)
    prospects.double_reach = min(double_reach * 4, 4)
    prospects.unchained = min(board.sizes[board.turn] - 1 - after.last + after.first - chain, 12) / 4
    return numbers


@inlined
def _describe_bridges(after: Hand, spare_numbers: int, far: int, open_ends: int, scoring: Scoring) -> None:
    tail, bridges, planned = after.route[after.last], 0, 0
    left = open_ends
    while left:
        end = lowest_bit(left)
        left &= left - 1
        bridges += count_bits(scoring.hidden[end] & spare_numbers)
        planned += count_bits(after.planned[end])
    far_bridges = count_bits(scoring.hidden[far] & spare_numbers)
    inputs = scoring.inputs.prospects
    inputs.far_bridges = far_bridges / 4
    inputs.far_bridge_share = far_bridges / max(count_bits(scoring.hidden[far]), 1)
    inputs.open_bridges = min(bridges, 24) / 8
    inputs.tail_bridges = count_bits(scoring.hidden[tail] & spare_numbers) / 4
    inputs.tail_is_open = open_ends >> tail & 1
    inputs.planned_fit = min(planned, 8) / 4
    inputs.must_draw = (after.last == after.first) & (after.numbers & open_ends == 0)


@inlined
def _describe_rivals(board: Board, train: int, far: int, ends: int, opens: bool, scoring: Scoring) -> None:
    """What the play offers the owner of its train, the next two players, and whoever is nearest to going out."""
    theirs = (train != board.turn) & (train != MEXICAN)
    owner, chances = train * theirs, scoring.chances
    chances[_OWNER] = expected_to_hold(board, owner, far, scoring)
    chances[_OWNER + 1] = expected_to_hold(board, owner, board.ends[train], scoring)
    for index in range(RIVALS):
        rival = scoring.rivals[index]
        assume_not_negative(rival)
        own_end = board.ends[rival] + (train == rival) * (far - board.ends[rival])
        assume_not_negative(own_end)
        chances[_FAR + index] = scoring.bearing[index, far]
        chances[_OWN_END + index] = scoring.bearing[index, own_end]
        chances[_ANY_END + index] = scoring.bearing[index, own_end] * (~ends >> own_end & 1)
        chances[_NEW_END + index] = 0
    left = ends
    while left:
        end = lowest_bit(left)
        left &= left - 1
        for index in range(RIVALS):
            new = ~board.passed_over[scoring.rivals[index]] >> end & 1
            chances[_ANY_END + index] += scoring.bearing[index, end]
            chances[_NEW_END + index] += scoring.bearing[index, end] * new
    for index in range(CHANCES):
        chances[index] = _chance_of_any(chances[index])
    inputs = scoring.inputs.owner
    inputs.inverse_size = theirs / max(board.sizes[owner], 1)
    inputs.hand_size = theirs * min(board.sizes[owner], 20) * 0.1
    inputs.holds_far = theirs * chances[_OWNER]
    inputs.holds_near = theirs * chances[_OWNER + 1]
    inputs.is_next = train == scoring.rivals[0]
    inputs.is_leader = train == scoring.rivals[1]
    offered = opens | ends >> far & 1
    for index in range(RIVALS):
        rival, offer = scoring.rivals[index], scoring.inputs.offers[index]
        assume_not_negative(rival)
        offer.can_follow = offered * chances[_FAR + index]
        offer.cannot_cover = opens * (1 - chances[_FAR + index])
        offer.can_play = chances[_ANY_END + index]
        offer.can_play_new_end = chances[_NEW_END + index]
        offer.passed_over_far = offered & board.passed_over[rival] >> far & 1
        offer.far_is_own_end = far == board.ends[rival]
        offer.holds_own_end = chances[_OWN_END + index]
