"""The value network's inputs by name, in the order of its weights. `values.py` works them out."""

from __future__ import annotations

from typing import Annotated

from mexican_train.bots.kernel.policies.inputs import RIVALS, TABLE
from mexican_train.bots.kernel.records import Record, Row


class SeatInputs(Record):
    """One hand. The open ends are those of the Mexican train and the other marked trains."""

    seated: float
    hand_size: float
    inverse_size: float
    points: float
    length: float
    no_train: float
    doubles: float
    early_points: float
    spares: float
    no_spares: float
    one_spare: float
    spare_points: float
    spare_doubles: float
    spare_double_points: float
    heaviest_spare: float
    spare_numbers: float
    #: Numbers with an odd count among the spares. The fewer, the better the spares link up.
    loose_ends: float
    fitting: float
    any_fits: float
    bridges: float
    #: Shares of the boneyard.
    draws_tail: float
    draws_tail_bridge: float
    draws_any_end: float
    others_hold_own_end: float
    marked: float
    in_run: float
    wait: float
    to_move: float
    cannot_cover: float
    inverse_turns: float


class TableInputs(Record):
    boneyard: float
    boneyard_empty: float
    inverse_rivals: float
    set: float
    double_open: float
    markers: float
    under_two_trains: float
    may_leave_a_double: float
    marker_on_pass: float
    doubles_bind: float
    own_train_first: float
    out_bonus: float
    last_double_binds: float


class RaceInputs(Record):
    """The seat against the quickest rival."""

    lead: float
    #: What is left if the train is laid for as many turns as that rival needs, and for three more.
    stranded_points: float
    stranded_later: float
    rivals_pace: float
    first_of_the_two: float


class ValueInputs(Record):
    table: TableInputs
    race: RaceInputs
    own: SeatInputs
    #: The quickest first.
    rivals: Annotated[Row[SeatInputs], RIVALS]


# Both kinds of network have one shape, so that they share their layers and their training. The details follow these.
assert ValueInputs.layout.itemsize == 4 * TABLE
