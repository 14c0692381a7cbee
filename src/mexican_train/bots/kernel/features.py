"""The network's inputs. They are made from the board and one hand, so they cannot depend on a hidden tile.

Counts are divided by a typical size, and pips by the set's highest number, so that one network serves every set.
"""

from __future__ import annotations

from mexican_train.bots.kernel import hands
from mexican_train.bots.kernel.board import ends_of, in_run, is_dead, open_trains, tests_own_end
from mexican_train.bots.kernel.compiling import compiled, inlined
from mexican_train.bots.kernel.layout import (
    COVER,
    MEXICAN,
    NOTHING,
    NUMBERS,
    ON_PASS,
    POSITION_INPUTS,
    Board,
    Desk,
    Hand,
)
from mexican_train.bots.kernel.machine import count_bits, highest_bit, lowest_bit, write_row
from mexican_train.bots.kernel.plays import parts_of, weight, weight_of


@compiled
def describe_position(board: Board, hand: Hand, desk: Desk) -> int:
    """Write the inputs that all plays share, and count them."""
    rules, seat, players = board.rules, board.turn, board.rules.players
    hands.plan(hand, board.ends[seat], rules.double_blank, desk)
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
        desk.unseen[number] = count_bits(unseen) / hidden
        unseen_pips += number * (count_bits(unseen) + (unseen >> number & 1))
    desk.rivals[0], desk.rivals[1], desk.rivals[2] = following, leader, (seat + min(2, players - 1)) % players
    at = write_row(
        desk.inputs,
        0,
        (
            min(board.sizes[seat], 30) / 10,
            1 / board.sizes[seat],
            _squashed(hand.points / (10 * rules.set)),
            min(board.boneyard, 20) / 20,
            board.boneyard == 0,
            1 / (players - 1),
            rules.set / 12,
            board.markers >> seat & 1,
            board.open_count > 0,
            in_run(board),
            board.played,
            count_bits(board.started & ~(1 << MEXICAN)) < 2,
            count_bits(board.markers & ~(1 << seat)) / 3,
            min(held / (players - 1), 30) / 10,
            unseen_pips / hidden / rules.set,
            min(board.sizes[leader], 20) / 10,
            board.sizes[leader] <= 2,
            leader == following,
            rules.after_double != COVER,
            rules.marker == ON_PASS,
            rules.doubles_bind,
            rules.own_train_first,
        ),
    )
    for rival in desk.rivals:
        size, marked = max(board.sizes[rival], 1), board.markers >> rival & 1
        at = write_row(desk.inputs, at, (1 / size, min(size, 20) / 10, marked, min(board.streak[rival], 4) / 4))
    return at


@inlined
def _turns_to_go(board: Board, seat: int) -> int:
    turns: int = board.sizes[seat] + 2 * (board.markers >> seat & 1)
    return turns


@inlined
def _unseen(board: Board, hand: Hand, number: int) -> int:
    partners: int = (2 << board.rules.set) - 1 & ~board.laid[number] & ~hand.partners[number]
    return partners


@inlined
def _squashed(value: float) -> float:
    """Nearly the value itself when it is small, and never 4."""
    return value / (1 + value / 4)


@inlined
def chance_of_holding(board: Board, seat: int, numbers: int, desk: Desk) -> float:
    """Only the tiles drawn since a seat last lacked a number can bear it."""
    expected = 0.0
    while numbers:
        number = lowest_bit(numbers)
        numbers &= numbers - 1
        expected += desk.unseen[number] * min(board.sizes[seat], board.kept[seat] - board.lacked_at[seat, number])
    return 1 - 1 / (1 + expected * (1 + expected * (0.5 + expected / 4)))


@compiled
def describe_play(board: Board, hand: Hand, play: int, desk: Desk) -> int:
    """Write the inputs for one play, after `describe_position`. Gives the number of all inputs."""
    rules, seat, (high, low, train) = board.rules, board.turn, parts_of(play)
    near, far = board.ends[train], high + low - board.ends[train]
    own_end = far if train == seat else board.ends[seat]
    after = desk.trial[0]
    desk.trial[0] = hand
    hands.remove(after, high, low, rules.double_blank)
    hands.plan(after, own_end, rules.double_blank, desk)
    opens = high == low and not is_dead(board, high)
    marked = train != seat and (
        board.markers >> seat & 1 == 1 or (tests_own_end(board, train) and not hand.numbers >> own_end & 1)
    )
    far_spares = hands.spare_partners(after, far)
    at = write_row(
        desk.inputs,
        POSITION_INPUTS,
        (
            weight_of(play) / rules.set / 2,
            high == low,
            opens,
            opens and not after.partners[far],
            opens and far_spares != 0,
            train == seat,
            train == MEXICAN,
            board.open_count > 0 and train == board.open_doubles[0],
            hands.is_spare(hand, high, low),
            train == seat and hands.is_next(hand, high, low),
            (after.last - after.first + 1 - hand.last + hand.first) / 4,
            marked,
            marked * desk.unseen[own_end] * 6,
            far / rules.set,
            near / rules.set,
            desk.unseen[far] * 6,
            desk.unseen[far] == 0,
            desk.unseen[near] * 6,
            _unseen(board, hand, far) >> far & 1,
            _unseen(board, hand, near) >> near & 1,
            min(count_bits(after.partners[far]), 4) / 2,
            hands.holds(after, far, far),
            min(count_bits(far_spares), 3) / 2,
            (far + highest_bit(far_spares)) / rules.set / 2 if far_spares else 0.0,
            hands.spare_partners(after, near) != 0,
            hands.holds(after, near, near),
        ),
    )
    elsewhere = (1 << MEXICAN | board.markers) & ~(1 << seat)
    ends = ends_of(board, elsewhere & ~(1 << train)) | (elsewhere >> train & 1) << far
    at = _describe_plan(board, after, own_end, at, desk)
    at = _describe_spares(board, after, ends, far if train == MEXICAN else board.ends[MEXICAN], at, desk)
    return _describe_rivals(board, train, far, ends | marked << own_end, opens, at, desk)


@inlined
def _describe_plan(board: Board, after: Hand, own_end: int, at: int, desk: Desk) -> int:
    unit, length = board.rules.set, after.last - after.first
    points = early = doubles = branches = 0
    first_double = NOTHING
    for index in range(length):
        near, far = after.route[after.first + index], after.route[after.first + index + 1]
        cost = weight(near, far, board.rules.double_blank)
        points += cost
        early += cost * max(4 - index, 0)
        branches += hands.spare_partners(after, far) != 0
        if near == far:
            doubles += 1
            first_double = index if first_double == NOTHING else first_double
    tail = after.route[after.last]
    spares = board.sizes[board.turn] - 1 - length
    return write_row(
        desk.inputs,
        at,
        (
            min(length, 30) / 8,
            length == 0,
            length == 1,
            _squashed(points / (8 * unit)),
            early / (10 * unit),
            doubles / 2,
            0.0 if first_double == NOTHING else 1 / (1 + first_double),
            length > 0 and tail == after.route[after.last - 1],
            min(branches, 8) / 4,
            desk.unseen[tail] * 6,
            min(count_bits(after.partners[own_end]), 4) / 2,
            desk.unseen[own_end] * 6,
            min(spares, 20) / 4,
            spares == 0,
            spares == 1,
            _squashed((after.points - points) / (3 * unit)),
            1 / (1 + length + spares - doubles),
        ),
    )


@inlined
def _describe_spares(board: Board, after: Hand, open_ends: int, mexican_end: int, at: int, desk: Desk) -> int:
    unit, double_blank = board.rules.set, board.rules.double_blank
    spares = desk.trial[1]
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
            reachable += desk.unseen[number]
            doubles += partners >> number & 1
            lone_doubles += partners == 1 << number
            cost = weight(number, highest_bit(partners), double_blank)
            heaviest = max(heaviest, cost)
            if open_ends >> number & 1:
                fitting += count_bits(partners)
                heaviest_fitting = max(heaviest_fitting, cost)
    chain = chain_points = 0
    if numbers >> mexican_end & 1:
        hands.find_route(spares, mexican_end, double_blank, desk)
        chain = spares.last
        for index in range(chain):
            chain_points += spares.route[index] + spares.route[index + 1]
    return write_row(
        desk.inputs,
        at,
        (
            count_bits(numbers) / unit * 2,
            count_bits(after.numbers) / unit,
            reachable,
            doubles / 2,
            lone_doubles,
            heaviest / unit / 2,
            fitting > 0,
            min(fitting, 6) / 3,
            heaviest_fitting / unit / 2,
            after.numbers & open_ends != 0,
            min(chain, 8) / 3,
            _squashed(chain_points / (3 * unit)),
            count_bits(open_ends) / 3,
            count_bits(open_trains(board)) / 3,
        ),
    )


@inlined
def _describe_rivals(board: Board, train: int, far: int, ends: int, opens: bool, at: int, desk: Desk) -> int:
    """What the play offers the owner of its train, the next two players, and whoever is nearest to going out."""
    theirs = train != board.turn and train != MEXICAN
    owner = train if theirs else board.turn
    at = write_row(
        desk.inputs,
        at,
        (
            theirs / max(board.sizes[owner], 1),
            theirs * min(board.sizes[owner], 20) / 10,
            theirs * chance_of_holding(board, owner, 1 << far, desk),
            theirs * chance_of_holding(board, owner, 1 << board.ends[train], desk),
            train == desk.rivals[0],
            train == desk.rivals[1],
        ),
    )
    offered = opens or ends >> far & 1 == 1
    for rival in desk.rivals:
        own_end = far if train == rival else board.ends[rival]
        holding = chance_of_holding(board, rival, 1 << far, desk)
        anywhere = chance_of_holding(board, rival, ends | 1 << own_end, desk)
        at = write_row(
            desk.inputs,
            at,
            (
                offered * holding,
                opens * (1 - holding),
                anywhere,
                chance_of_holding(board, rival, ends & ~board.passed_over[rival], desk),
                offered and board.passed_over[rival] >> far & 1 == 1,
                far == board.ends[rival],
                chance_of_holding(board, rival, 1 << own_end, desk),
            ),
        )
    return at
