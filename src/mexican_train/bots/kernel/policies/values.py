"""The points that the seat to move and its rivals can expect to be left with, when all the hands are known.

It lets a playout stop early. Only deals that were sampled from a view, or dealt for training, come here.
"""

from __future__ import annotations

from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.intrinsics import copy_record, count_bits, highest_bit, layer_of, lowest_bit, product_of
from mexican_train.bots.kernel.policies.choosing import add_hand_details, add_table_details, play_on, upper_layers
from mexican_train.bots.kernel.policies.details import describe_hand
from mexican_train.bots.kernel.policies.features import describe_position, squashed
from mexican_train.bots.kernel.policies.inputs import RIVALS, TABLE
from mexican_train.bots.kernel.policies.network import NARROW, VALUE, WIDE, Network, Valuing
from mexican_train.bots.kernel.policies.workspace import Workspace
from mexican_train.bots.kernel.records import Row
from mexican_train.bots.kernel.rules import hands
from mexican_train.bots.kernel.rules.board import ends_of
from mexican_train.bots.kernel.rules.move_codes import weight
from mexican_train.bots.kernel.rules.state import MEXICAN, NUMBERS, SEATS, Board, Hand, Round
from mexican_train.bots.kernel.rules.supported import COVER, ON_PASS

_HALF = TABLE // 2
_first_half, _second_half = layer_of(WIDE, 0, _HALF), layer_of(WIDE, _HALF, TABLE)
_last_layer = product_of(NARROW)
_EFFORT_OF_A_VALUE = 250
#: A rough count of the turns that a spare takes to shed, and that a blocked train takes to open.
_TURNS_A_SPARE, _TURNS_BLOCKED = 2, 2


@compiled
def play_laps(round_: Round, seat: int, laps: int, networks: Row[Network], work: Workspace) -> None:
    """Play until `seat` has been passed the turn so many times. Leaves the points in `work.valuing.points`.

    Unless the round is then over, each rival is given the mean of what the rivals can expect.
    """
    board, before = round_.board, seat
    while not board.over:
        laps -= (board.turn == seat) & (before != seat)
        if not laps:
            judge(round_, networks[VALUE], work)
            return
        before = board.turn
        play_on(round_, networks, work, 1)
    for player in range(board.rules.players):
        work.valuing.points[player] = round_.hands[player].points


@compiled
def judge(round_: Round, network: Network, work: Workspace) -> None:
    """At the start of a turn. The inputs are left in `work.valuing`, and their details in `work.scoring`."""
    board, valuing, scoring = round_.board, work.valuing, work.scoring
    hand, scale = round_.hands[board.turn], board.rules.set / 12
    _describe_table(round_, work)
    _describe_race(board, hand, board.turn, valuing)
    describe_position(board, hand, work.search, scoring)
    _first_half(scoring.position, network.first_bias, valuing.inputs, network.first)
    add_table_details(board, network, scoring)
    describe_hand(board, hand, scoring)
    _second_half(scoring.wide, scoring.position, valuing.inputs, network.first)
    add_hand_details(board, network, scoring)
    own = upper_layers(network, scoring)
    rivals = _last_layer(scoring.narrow, network.last_for_rivals)
    for player in range(board.rules.players):
        valuing.points[player] = (own if player == board.turn else rivals) * scale
    work.effort += _EFFORT_OF_A_VALUE


@inlined
def _describe_table(round_: Round, work: Workspace) -> None:
    board, rules, valuing = round_.board, round_.board.rules, work.valuing
    for number in range(NUMBERS):
        valuing.unlaid[number] = valuing.boneyard[number] = (2 << rules.set) - 1 & ~board.laid[number]
    for seat in range(rules.players):
        hands.plan(round_.hands[seat], board.ends[seat], rules, work.search)
        for number in range(NUMBERS):
            valuing.boneyard[number] &= ~round_.hands[seat].partners[number]
    for seat in range(rules.players):
        _describe_seat(board, round_.hands[seat], seat, valuing)
        place = seat
        while place and valuing.turns[valuing.quickest[place - 1]] > valuing.turns[seat]:
            valuing.quickest[place] = valuing.quickest[place - 1]
            place -= 1
        valuing.quickest[place] = seat
    inputs = valuing.inputs.table
    inputs.boneyard = min(board.boneyard, 20) / 20
    inputs.boneyard_empty = board.boneyard == 0
    inputs.inverse_rivals = 1 / (rules.players - 1)
    inputs.set = rules.set / 12
    inputs.double_open = board.open_count > 0
    inputs.markers = count_bits(board.markers) / 4
    inputs.under_two_trains = count_bits(board.started & ~(1 << MEXICAN)) < 2
    inputs.may_leave_a_double = rules.after_double != COVER
    inputs.marker_on_pass = rules.marker == ON_PASS
    inputs.doubles_bind = rules.doubles_bind
    inputs.own_train_first = rules.own_train_first
    inputs.out_bonus = rules.out_bonus / 25
    inputs.last_double_binds = not rules.out_on_double


@inlined
def _describe_seat(board: Board, hand: Hand, seat: int, valuing: Valuing) -> None:
    rules, size, length = board.rules, board.sizes[seat], hand.last - hand.first
    per_pip, per_draw = 1 / rules.set, 1 / max(board.boneyard, 1)
    own_end, tail = board.ends[seat], hand.route[hand.last]
    open_ends = ends_of(board, (1 << MEXICAN | board.markers) & ~(1 << seat))
    points = early = doubles = 0
    for index in range(length):
        near, far = hand.route[hand.first + index], hand.route[hand.first + index + 1]
        cost = weight(near, far, rules)
        points, early, doubles = points + cost, early + cost * (index < 3), doubles + (near == far)
    numbers = loose = spare_doubles = double_points = heaviest = fitting = 0
    left = hand.numbers
    while left:
        number = lowest_bit(left)
        left &= left - 1
        partners = hands.spare_partners(hand, number)
        double = partners >> number & 1
        numbers |= partners
        loose ^= partners & ~(1 << number)
        spare_doubles, double_points = spare_doubles + double, double_points + double * weight(number, number, rules)
        heaviest = max(heaviest, (partners != 0) * weight(number, highest_bit(partners | 1), rules))
        fitting += (open_ends >> number & 1) * count_bits(partners)
    bridges = draws = 0
    left = open_ends | 1 << own_end
    while left:
        end = lowest_bit(left)
        left &= left - 1
        bridges += (open_ends >> end & 1) * count_bits(valuing.unlaid[end] & ~hand.partners[end] & numbers)
        draws += count_bits(valuing.boneyard[end])
    spares = size - length
    turns = length - doubles + _TURNS_A_SPARE * spares - (fitting > 0) + _TURNS_BLOCKED * (length == 0 and not fitting)
    valuing.turns[seat] = max(turns, 1)
    inputs = valuing.seats[seat]
    inputs.seated = 1
    inputs.hand_size = min(size, 30) / 10
    inputs.inverse_size = 1 / max(size, 1)
    inputs.points = min(hand.points * per_pip / 8, 12)
    inputs.length = min(length, 30) / 8
    inputs.no_train = length == 0
    inputs.doubles = doubles / 2
    inputs.early_points = early * per_pip / 4
    inputs.spares = min(spares, 20) / 4
    inputs.no_spares = spares == 0
    inputs.one_spare = spares == 1
    inputs.spare_points = squashed((hand.points - points) * per_pip / 4)
    inputs.spare_doubles = spare_doubles / 2
    inputs.spare_double_points = min(double_points * per_pip / 2, 4)
    inputs.heaviest_spare = heaviest * per_pip / 2
    inputs.spare_numbers = count_bits(numbers) * per_pip * 2
    inputs.loose_ends = count_bits(loose) / 4
    inputs.fitting = min(fitting, 6) / 3
    inputs.any_fits = fitting > 0
    inputs.bridges = min(bridges, 24) / 8
    inputs.draws_tail = count_bits(valuing.boneyard[tail]) * per_draw * 3
    inputs.draws_tail_bridge = count_bits(valuing.boneyard[tail] & numbers) * per_draw * 3
    inputs.draws_any_end = min(draws * per_draw, 1) * 2
    others = valuing.unlaid[own_end] & ~valuing.boneyard[own_end] & ~hand.partners[own_end]
    inputs.others_hold_own_end = min(count_bits(others), 8) / 4
    inputs.marked = board.markers >> seat & 1
    inputs.in_run = board.running >> seat & 1
    inputs.wait = (seat - board.turn + rules.players * (seat < board.turn)) / rules.players
    inputs.to_move = seat == board.turn
    inputs.cannot_cover = (board.open_count > 0) & (hand.partners[board.ends[board.open_doubles[0]]] == 0)
    inputs.inverse_turns = 2 / (1 + valuing.turns[seat])


@inlined
def _describe_race(board: Board, hand: Hand, seat: int, valuing: Valuing) -> None:
    inputs, players, quickest = valuing.inputs, board.rules.players, valuing.quickest
    copy_record(inputs.own, valuing.seats[seat])
    place, pace = 0, 0.0
    for index in range(RIVALS):
        place += place < players and quickest[place] == seat
        copy_record(inputs.rivals[index], valuing.seats[quickest[place] if place < players else SEATS])
        place += 1
    for rival in range(players):
        pace += (rival != seat) * valuing.seats[rival].inverse_turns
    leader = quickest[1] if quickest[0] == seat else quickest[0]
    turns, soon, later = valuing.turns[leader], hand.points, hand.points
    for index in range(hand.last - hand.first):
        cost = weight(hand.route[hand.first + index], hand.route[hand.first + index + 1], board.rules)
        soon, later = soon - cost * (index < turns), later - cost * (index < turns + 3)
    inputs.race.lead = max(min(turns - valuing.turns[seat], 12), -12) / 4
    inputs.race.stranded_points = min(soon / (4 * board.rules.set), 12)
    inputs.race.stranded_later = min(later / (4 * board.rules.set), 12)
    inputs.race.rivals_pace = pace / 2
    inputs.race.first_of_the_two = valuing.seats[seat].wait < valuing.seats[leader].wait
