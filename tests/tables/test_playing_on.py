"""A short game is played on to the full one, and stays one game."""

import json

import pytest

from mexican_train import Rules, legal_moves, read_record, write_record
from mexican_train.books.games import Kept, games_of
from mexican_train.books.state import Book
from mexican_train.hosting.live_table import LiveTable
from mexican_train.logs.person import Person
from mexican_train.refusals import Refusal
from mexican_train.tables import entries as log
from mexican_train.tables.commands.decide import decide
from mexican_train.tables.commands.models import PlayOn
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.rights import rights_at
from mexican_train.tables.sheet import scores_of
from mexican_train.tables.state import Table
from mexican_train.tables.summary import summary_of
from tests.support.seeding import find_position, pending_change, seated


@pytest.fixture(scope="module")
def game():
    return find_position(lambda game: game.winners == (0,), 3, Rules(set=6, rounds=2))


def finished(game, people=(0,), **opened):
    first, *rest = seated(game, people)[0]
    return pending_change(Table("id"), [first.model_copy(update=opened), *rest, *entries_of(game)], 0)


def played_on(table, seat=0):
    rights = rights_at(table, Person.alone(table.seats[seat].person))
    return pending_change(table, decide(table, rights, PlayOn(type="play-on", id="1", position=0), 0, ()), 0)


def in_book(table):
    (game,) = games_of(Book(), [Kept(table.id, True, summary_of(table), scores_of(table))], {})
    return game


def test_the_result_is_open_again_and_then_that_of_the_full_game(game):
    table, (append,) = finished(game)
    rows = list(append.rows)
    assert in_book(table).over
    table, (append,) = played_on(table)
    rows += append.rows
    result = json.loads(append.credits[0].data)
    assert (append.phase, table.rounds_dealt, result["state"], result["won"]) == ("playing", 3, "unfinished", False)
    assert not in_book(table).over
    while table.phase != "over":
        moves = legal_moves(table.game)
        table, (append,) = pending_change(table, [log.Moved(move=str(moves[0])) if moves else log.Readied(seat=0)], 0)
        rows += append.rows
    result = json.loads(append.credits[0].data)
    assert (result["state"], len(result["rounds"]), result["total"]) == ("finished", 7, table.game.totals[0])
    assert table.game.results[:2] == game.results
    assert sorted(table.game.used_hubs) == list(range(7))
    assert in_book(table).over
    assert read_record(write_record(table.game)).results == table.game.results
    assert LiveTable.replayed(Table("id"), rows) == table
    assert table.plays_on_to is None


def test_the_host_decides_and_the_others_get_ready(game):
    table = finished(game, (0, 1)).table
    with pytest.raises(Refusal) as refused:
        played_on(table, 1)
    assert refused.value.code == "host-only"
    assert played_on(table).table.awaited == [1]


@pytest.mark.parametrize("purpose", ["daily", "lesson", "retry"])
def test_only_an_ordinary_game_goes_on(game, purpose):
    with pytest.raises(Refusal) as refused:
        played_on(finished(game, purpose=purpose).table)
    assert refused.value.code == "cannot-play-on"


def test_not_after_a_rematch_or_an_early_end(game):
    table = finished(game).table
    assert table.plays_on_to == 7
    assert pending_change(table, [log.Rematched(table="next")], 0).table.plays_on_to is None
    ended = pending_change(played_on(table).table, [log.Ended()], 0).table
    assert ended.plays_on_to is None
