"""The inputs that only a detailed network reads: those of each number, and the hand when the turn is over.

Like those of `features.py`, which must be worked out first, they are made from the board and one hand.
"""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import assume_not_negative, copy_record, count_bits, highest_bit, lowest_bit
from mexican_train.bots.kernel.policies.features import expected_to_hold, squashed, turns_to_go
from mexican_train.bots.kernel.policies.inputs import HORIZONS, RIVALS
from mexican_train.bots.kernel.policies.network import Scoring
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import ends_of, in_run, is_dead
from mexican_train.bots.kernel.rules.hands import TrainSearch
from mexican_train.bots.kernel.rules.move_codes import parts_of, weight
from mexican_train.bots.kernel.rules.state import MEXICAN, NOTHING, Board, Hand

#: In choosing a cover, a tile of the train that is left counts for this many points.
_POINTS_A_TILE = 24


@compiled
def describe_table_details(board: Board, scoring: Scoring) -> None:
    rules, seat, per_pip = board.rules, board.turn, scoring.per_pip
    table = scoring.inputs.table
    table.double_blank = rules.double_blank * per_pip / 4
    table.blank_half = rules.blank_half * per_pip / 2
    table.doubles_twice = rules.doubles_twice
    table.boneyard = min(board.boneyard, 60) / 30
    table.inverse_boneyard = 2 / (2 + board.boneyard)
    table.two_players = rules.players == 2
    table.previous_streak = min(board.streak[seat - 1 if seat else rules.players - 1], 4) / 4
    for index in range(RIVALS):
        rival, about = scoring.rivals[index], table.rivals[index]
        about.one_tile, about.two_tiles = board.sizes[rival] == 1, board.sizes[rival] == 2
        about.never_kept = board.kept[rival] == 0
        about.own_end_unseen = scoring.unseen[board.ends[rival]] * 6
        about.holds_own_end = min(scoring.bearing[index, board.ends[rival]], 2)
    urgency = 2 / (1 + scoring.turns_left)
    for number in range(rules.set + 1):
        inputs, hidden = scoring.numbers[number], scoring.hidden[number]
        inputs.present, inputs.pips, inputs.urgency = 1, number * per_pip, urgency
        inputs.unseen = scoring.unseen[number] * 6
        inputs.inverse_unseen = 1 / (1 + count_bits(hidden & ~(1 << number)))
        inputs.double_unseen = hidden >> number & 1
        inputs.held_by_rivals = inputs.held_by_the_marked = inputs.closed_ends = 0
        for index in range(RIVALS):
            inputs.held_by[index] = min(scoring.bearing[index, number], 2) / 2
            inputs.passed_over_by[index] = board.passed_over[scoring.rivals[index]] >> number & 1
        inputs.next_players_end = board.ends[scoring.rivals[0]] == number
        inputs.leaders_end = board.ends[scoring.rivals[1]] == number
    pace = 0.0
    for rival in range(rules.players):
        if rival != seat:
            marked = board.markers >> rival & 1
            pace += 1 / max(turns_to_go(board, rival), 1)
            scoring.numbers[board.ends[rival]].closed_ends += (1 - marked) / 2
            for number in range(rules.set + 1):
                held = min(expected_to_hold(board, rival, number, scoring), 2) / 4
                scoring.numbers[number].held_by_rivals += held
                scoring.numbers[number].held_by_the_marked += held * marked
    table.pace = pace


@inlined
def _likeliest_cover(board: Board, number: int, own: bool, search: TrainSearch, scoring: Scoring) -> int:
    """The far number of the cover that leaves the longest train, and of those the heaviest."""
    after, rules = scoring.after, board.rules
    if own:
        return after.route[after.first + 1] + 0
    spares = hands.spare_partners(after, number)
    if spares:
        return highest_bit(spares)
    left, best, most = after.partners[number] + 0, number, NOTHING
    while left:
        far = lowest_bit(left)
        left &= left - 1
        copy_record(scoring.covered, after)
        hands.remove(scoring.covered, max(number, far), min(number, far), rules)
        hands.plan(scoring.covered, board.ends[board.turn], rules, search)
        worth = (scoring.covered.last - scoring.covered.first) * _POINTS_A_TILE + weight(number, far, rules)
        if worth > most:
            best, most = far, worth
    return best


@compiled
def describe_turns_end(board: Board, play: int, search: TrainSearch, scoring: Scoring) -> None:
    """After `describe_play`, whose hand this takes the cover from."""
    rules, seat, (high, low, train) = board.rules, board.turn, parts_of(play)
    after, per_pip, inputs = scoring.after, scoring.per_pip, scoring.inputs.hand
    far, own = high + low - board.ends[train], train == seat
    opens = high == low and not is_dead(board, high) and not in_run(board)
    covered = opens and after.partners[far] != 0
    inputs.covered, inputs.cover_weight, inputs.cover_is_spare = covered, 0, 0
    if covered:
        far = _likeliest_cover(board, high, own, search, scoring)
        inputs.cover_weight = weight(high, far, rules) * per_pip / 2
        inputs.cover_is_spare = hands.is_spare(after, high, far)
        hands.remove(after, max(high, far), min(high, far), rules)
        hands.plan(after, far if own else board.ends[seat], rules, search)
    marked = board.markers & ~(1 << seat)
    marked_ends = ends_of(board, marked & ~(1 << train)) | (marked >> train & 1) << far
    _describe_numbers(board, marked_ends, far if train == MEXICAN else board.ends[MEXICAN], scoring)
    scoring.numbers[far].is_far, scoring.numbers[far].is_open_double = 1, opens and not covered
    _describe_train(board, board.sizes[seat] - 1 - covered, scoring)


@compiled
def describe_hand(board: Board, hand: Hand, scoring: Scoring) -> None:
    """The same for a hand as it is, which must have its plan."""
    inputs, seat = scoring.inputs.hand, board.turn
    copy_record(scoring.after, hand)
    inputs.covered = inputs.cover_weight = inputs.cover_is_spare = 0
    _describe_numbers(board, ends_of(board, board.markers & ~(1 << seat)), board.ends[MEXICAN], scoring)
    if board.open_count:
        scoring.numbers[board.ends[board.open_doubles[0]]].is_open_double = 1
    _describe_train(board, board.sizes[seat], scoring)


@compiled
def _describe_numbers(board: Board, marked_ends: int, mexican_end: int, scoring: Scoring) -> None:
    after, rules, per_pip = scoring.after, board.rules, scoring.per_pip
    spare_numbers = linking = odd = 0
    for number in range(rules.set + 1):
        spares = count_bits(hands.spare_partners(after, number))
        spare_numbers, linking = spare_numbers | (spares > 0) << number, linking | (spares > 1) << number
    open_ends, tail = marked_ends | 1 << mexican_end, after.route[after.last]
    assume_not_negative(tail)
    for number in range(rules.set + 1):
        inputs, hidden, itself = scoring.numbers[number], scoring.hidden[number], 1 << number
        spares, is_spares = hands.spare_partners(after, number), spare_numbers >> number & 1
        plain = count_bits(spares & ~itself)
        odd += plain & 1
        inputs.is_own_end = inputs.is_tail = inputs.is_before_tail = inputs.planned_soon = 0
        inputs.is_far = inputs.is_open_double = 0
        inputs.planned = count_bits(after.planned[number] & ~itself) / 2
        inputs.planned_double = after.planned[number] >> number & 1
        inputs.has_spare, inputs.more_spares = plain > 0, max(min(plain, 4) - 1, 0) / 2
        inputs.spare_double = spares >> number & 1
        inputs.spare_points = is_spares * weight(number, highest_bit(spares | 1), rules) * per_pip / 2
        inputs.spares_followed = min(count_bits(spares & linking & ~itself), 3) / 2
        inputs.is_mexican_end, inputs.marked_ends = number == mexican_end, marked_ends >> number & 1
        is_reached = (open_ends | 1 << tail) >> number & 1
        inputs.bridges_to_spares = is_reached * count_bits(hidden & spare_numbers) / 4
        inputs.bridges_to_ends = is_spares * count_bits(hidden & open_ends) / 2
        inputs.bridge_to_tail = is_spares * (hidden >> tail & 1)
    length, before_tail = after.last - after.first, after.route[max(after.last - 1, after.first)]
    scoring.numbers[after.route[after.first]].is_own_end = scoring.numbers[tail].is_tail = 1
    scoring.numbers[before_tail].is_before_tail = length > 0
    for index in range(min(length, 6), 0, -1):
        scoring.numbers[after.route[after.first + index]].planned_soon = 1 / index
    scoring.inputs.hand.loose_ends = odd / 4
    scoring.inputs.hand.last_fits_elsewhere = (length > 0) & (open_ends >> tail | open_ends >> before_tail) & 1


@compiled
def _describe_train(board: Board, size: int, scoring: Scoring) -> None:
    after, per_pip, inputs = scoring.after, scoring.per_pip, scoring.inputs.hand
    length, left, turns, cost, place = after.last - after.first, after.points, 0, 0, 0
    for index in range(after.first, after.last):
        near, far = after.route[index], after.route[index + 1]
        cost = weight(near, far, board.rules)
        left, turns = left - cost, turns + (near != far)
        if place < len(HORIZONS) and turns == HORIZONS[place]:
            inputs.left_after[place] = squashed(left * per_pip / 4)
            place += 1
    for later in range(place, len(HORIZONS)):
        inputs.left_after[later] = squashed(left * per_pip / 4)
    spares = size - length
    inputs.length, inputs.spares, inputs.no_spares = min(length, 30) / 8, min(spares, 20) / 4, spares == 0
    inputs.spare_points, inputs.last_weight = squashed(left * per_pip / 3), cost * per_pip / 2
    inputs.turns_behind = max(min(turns + spares - scoring.turns_left, 8), -8) / 4
    inputs.is_ahead = turns + spares < scoring.turns_left
    inputs.one_tile, inputs.two_tiles = size == 1, size == 2
