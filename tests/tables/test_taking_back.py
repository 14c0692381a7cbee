"""Against bots alone, a take-back rewinds their replies too."""

import pytest

from mexican_train import apply, legal_moves
from mexican_train.logs.person import Person
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.decide import decide
from mexican_train.tables.commands.models import TakeBack
from mexican_train.tables.commands.play import entries_of, may_take_back
from mexican_train.tables.entries import DAY, Moved, Options, Seat
from mexican_train.tables.rights import rights_at
from mexican_train.tables.state import Table
from tests.support.seeding import actions, find_position, pending_change, seated


def a_lap_later(game):
    """After seat 0's first legal move, and the others' until it is to move again."""
    game = apply(game, legal_moves(game)[0])
    while game.turn not in (0, None):
        game = apply(game, legal_moves(game)[0])
    return game


@pytest.fixture(scope="module")
def game():
    """Seat 0 plays, and must draw in its next turn."""
    return find_position(
        lambda game: (
            game.turn == 0
            and "play" in actions(game)
            and apply(game, legal_moves(game)[0]).turn == 1
            and actions(a_lap_later(game)) == {"draw"}
        )
    )


def table_at(game, people, options=None):
    return pending_change(Table("id"), [*seated(game, people, options)[0], *entries_of(game)], 0).table


def moved(table):
    return pending_change(table, [Moved(move=str(legal_moves(table.game)[0]))], 0).table


def replied_to(table):
    while (table := moved(table)).turn != 0:
        pass
    return table


def taken_back(table, position):
    rights = rights_at(table, Person.alone(table.seats[0].person))
    command = TakeBack(type="take-back", id="1", position=position)
    return pending_change(table, decide(table, rights, command, 0, ()), 0).table


def test_the_replies_are_rewound_until_the_person_draws(game):
    table = replied_to(table_at(game, [0]))
    assert may_take_back(table) == 0
    assert taken_back(table, table.position).game == game
    assert may_take_back(moved(table)) is None


def test_a_take_back_may_cross_a_reply_on_its_way_but_counts_once(game):
    before = table_at(game, [0])
    seen, table = moved(before).position, replied_to(before)
    after = taken_back(table, seen)
    assert after.game == game
    for late, position in ((after, seen), (table, before.position), (table, table.position + 1)):
        with pytest.raises(Refusal) as refused:
            taken_back(late, position)
        assert refused.value.code == "too-late-to-take-back"


def test_nothing_is_rewound_among_people_or_at_a_slow_table(game):
    assert may_take_back(replied_to(table_at(game, [0], Options(turn_seconds=DAY)))) is None
    table = replied_to(table_at(game, [0, 1]))
    assert may_take_back(table) is None
    seats = (table.seats[0], Seat(key="new", name="Rocket", bot="greedy"), *table.seats[2:])
    assert may_take_back(pending_change(table, [table.seating.changed(seats=seats)], 0).table) is None
