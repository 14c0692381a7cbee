"""The network's inputs by name, in the order of its weights. `features.py` and `details.py` work them out.

The weights are trained for this order and meaning, so any change here needs a new network. `strong-1` has
weights of 0 for `outlook` and `prospects`, and reads nothing after those.
"""

from __future__ import annotations

from itertools import takewhile
from typing import Annotated

from mexican_train.bots.kernel.records import Record, Row
from mexican_train.bots.kernel.rules.state import NUMBERS

RIVALS = 3
#: The units of the layer that looks at each number, and the turns after which `HandDetails` counts what is left.
POOLED, HORIZONS = 64, (1, 2, 3, 5, 8)


class PositionInputs(Record):
    """What all the plays of a position share. The leader is the rival nearest to going out."""

    hand_size: float
    inverse_hand_size: float
    hand_points: float
    boneyard: float
    boneyard_empty: float
    inverse_rivals: float
    set: float
    marked: float
    double_open: float
    in_run: float
    played_this_turn: float
    under_two_trains: float
    rivals_marked: float
    mean_rival_size: float
    mean_unseen_pips: float
    leader_size: float
    leader_nearly_out: float
    leader_is_next: float
    may_leave_a_double: float
    marker_on_pass: float
    doubles_bind: float
    own_train_first: float


class RivalInputs(Record):
    """One of `Scoring.rivals`."""

    inverse_size: float
    hand_size: float
    marked: float
    streak: float


class OutlookInputs(Record):
    """More that all the plays share."""

    #: The drawn tiles that each of `Scoring.rivals` has kept. Those are seldom part of a train.
    kept: Annotated[Row[float], RIVALS]
    previous_inverse_size: float
    previous_marked: float
    own_train_unstarted: float
    out_bonus: float
    last_double_binds: float


class PlayInputs(Record):
    """The play itself. `near` is the number that it is laid against, and `far` the one that it leaves."""

    weight: float
    is_double: float
    opens_double: float
    cannot_cover: float
    spare_covers: float
    on_own_train: float
    on_mexican_train: float
    covers_double: float
    is_spare: float
    is_next_in_plan: float
    plan_growth: float
    marked_after: float
    own_end_exposed: float
    far: float
    near: float
    far_unseen: float
    far_exhausted: float
    near_unseen: float
    far_double_unseen: float
    near_double_unseen: float
    far_held: float
    far_double_held: float
    far_spares: float
    heaviest_far_spare: float
    near_spare_held: float
    near_double_held: float


class PlanInputs(Record):
    """The best train in the hand after the play."""

    length: float
    is_empty: float
    is_one_tile: float
    points: float
    early_points: float
    doubles: float
    first_double_soon: float
    ends_in_double: float
    branches: float
    tail_unseen: float
    own_end_held: float
    own_end_unseen: float
    spares: float
    no_spares: float
    one_spare: float
    spare_points: float
    inverse_turns_to_go: float


class SpareInputs(Record):
    """The tiles outside that train, and the ends where they could go. The chain is their best Mexican train."""

    numbers: float
    hand_numbers: float
    reachable: float
    doubles: float
    lone_doubles: float
    heaviest: float
    any_fits: float
    fitting: float
    heaviest_fitting: float
    hand_fits: float
    chain_length: float
    chain_points: float
    open_ends: float
    open_trains: float


class OwnerInputs(Record):
    """The rival on whose train the play is made, if any."""

    inverse_size: float
    hand_size: float
    holds_far: float
    holds_near: float
    is_next: float
    is_leader: float


class OfferInputs(Record):
    """What the play offers one of `Scoring.rivals`. Most of these are chances."""

    can_follow: float
    cannot_cover: float
    can_play: float
    can_play_new_end: float
    passed_over_far: float
    far_is_own_end: float
    holds_own_end: float


class ProspectInputs(Record):
    """How the rest of the hand may go. A bridge is an unseen tile from an end to a number that a spare has."""

    far_bridges: float
    far_bridge_share: float
    open_bridges: float
    tail_bridges: float
    tail_is_open: float
    planned_fit: float
    #: The points that are left if the train is laid for as many turns as the leader needs.
    stranded_points: float
    double_points: float
    double_reach: float
    unchained: float
    must_draw: float
    own_double_unseen: float


class RivalDetails(Record):
    one_tile: float
    two_tiles: float
    never_kept: float
    own_end_unseen: float
    holds_own_end: float


class TableDetails(Record):
    """What all the plays of a position share."""

    double_blank: float
    blank_half: float
    doubles_twice: float
    boneyard: float
    inverse_boneyard: float
    two_players: float
    previous_streak: float
    #: The sum, over all rivals, of the inverse of the turns that each needs.
    pace: float
    rivals: Annotated[Row[RivalDetails], RIVALS]


class HandDetails(Record):
    """The hand when the turn is over: after the play, and after the likeliest cover if the play is a double."""

    covered: float
    cover_weight: float
    cover_is_spare: float
    length: float
    spares: float
    no_spares: float
    spare_points: float
    #: The points that are left after each of `HORIZONS` turns on the own train.
    left_after: Annotated[Row[float], len(HORIZONS)]
    last_weight: float
    last_fits_elsewhere: float
    turns_behind: float
    is_ahead: float
    one_tile: float
    two_tiles: float
    loose_ends: float


class NumberInputs(Record):
    """One number of the set. One layer looks at each in turn, and its units are summed in `Inputs.pooled`."""

    # These are the same for every play.
    present: float
    pips: float
    unseen: float
    inverse_unseen: float
    double_unseen: float
    urgency: float
    held_by_rivals: float
    held_by_the_marked: float
    held_by: Annotated[Row[float], RIVALS]
    passed_over_by: Annotated[Row[float], RIVALS]
    next_players_end: float
    leaders_end: float
    closed_ends: float
    # These are for the hand of `HandDetails`.
    is_own_end: float
    is_tail: float
    is_before_tail: float
    planned: float
    planned_soon: float
    planned_double: float
    has_spare: float
    more_spares: float
    spare_double: float
    spare_points: float
    #: Its spares that another spare could follow.
    spares_followed: float
    is_mexican_end: float
    marked_ends: float
    is_far: float
    is_open_double: float
    #: Unseen tiles from it to a spare's number; and, if it is a spare's, to an open end and to the tail.
    bridges_to_spares: float
    bridges_to_ends: float
    bridge_to_tail: float


class Inputs(Record):
    position: PositionInputs
    rivals: Annotated[Row[RivalInputs], RIVALS]
    outlook: OutlookInputs
    play: PlayInputs
    plan: PlanInputs
    spares: SpareInputs
    owner: OwnerInputs
    offers: Annotated[Row[OfferInputs], RIVALS]
    prospects: ProspectInputs
    table: TableDetails
    hand: HandDetails
    pooled: Annotated[Row[float], POOLED]


class Described(Record):
    """All that the network is told of one play."""

    inputs: Inputs
    numbers: Annotated[Row[NumberInputs], NUMBERS]


def _place(record: type[Record], field: str) -> int:
    """How many floats come before the field."""
    return sum(record.layout[name].itemsize for name in takewhile(field.__ne__, record.fields())) // 4


INPUTS, NUMBER_INPUTS = Inputs.layout.itemsize // 4, NumberInputs.layout.itemsize // 4
#: Where the parts of `Inputs` begin. Those before `PLAY`, and those from `TABLE` to `HAND`, are shared by all plays.
PLAY, TABLE, HAND = (_place(Inputs, field) for field in ("play", "table", "hand"))
SHARED_BY_NUMBER = _place(NumberInputs, "is_own_end")
