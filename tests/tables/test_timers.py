"""What a table does by itself, on a real store with short clocks."""

import asyncio
import gc
import weakref
from contextlib import ExitStack, closing

import pytest

from mexican_train import apply, legal_moves
from mexican_train.hosting.live import Watcher
from mexican_train.logs.person import Person
from mexican_train.people.secrets import digest
from mexican_train.store import Store
from mexican_train.tables.commands import models as commands
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.entries import Moved, Options
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Presence, Timing, next_due
from mexican_train.web.features import Features
from tests.support.seeding import actions, find_position, pending_change, run, seated, seed_table

QUICK = Timing(bot_pause=0, knock=0.02, knock_grace=0.02, refuse_request=0.05, host_away=0.05, after_start=0)


@pytest.fixture(scope="module")
def game():
    def wanted(game):
        return game.turn == 0 and "play" in actions(game) and apply(game, legal_moves(game)[0]).turn == 1

    return find_position(wanted, 3)


@pytest.fixture
def db(tmp_path):
    return f"sqlite:///{tmp_path}/games.sqlite3"


def watcher(person):
    return Watcher(Person.alone(person), lambda: None)


def at_table(db, table, story, present=()):
    async def main(store):
        features = Features(store, QUICK)
        live = await features.tables.live(table.id)
        with ExitStack() as stack:
            for seat in present:
                stack.enter_context(live.watched(watcher(digest(table.secrets[seat]))))
            await asyncio.wait_for(story(live), 30)
        await features.close()
        return live.table

    with closing(Store(db)) as store:
        return run(main(store))


def until(holds):
    async def story(live):
        while not holds(live.table):  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    return story


def table_at(game, people, options=None):
    return pending_change(Table("id"), [*seated(game, people, options)[0], *entries_of(game)], 1000).table


def test_the_table_waits_for_a_person_for_ever(game):
    assert next_due(table_at(game, [0]), Presence(), Timing()) is None


def test_bots_leave_a_moment_for_a_take_back_only_where_their_move_would_end_it(game):
    def pause(people, options):
        played = pending_change(table_at(game, people, options), [Moved(move=str(legal_moves(game)[0]))], 2000).table
        return next_due(played, Presence(), Timing()).at - 2000

    assert pause([0, 2], Options()) == pytest.approx(3.0)
    assert pause([0, 2], Options(take_back=False)) == pytest.approx(0.6)
    assert pause([0], Options()) == pytest.approx(0.6)


def test_somebody_who_timed_out_at_a_shared_device_has_a_moment_to_come_back(game):
    first, _ = seated(game, [0, 1], Options(take_back=False), secrets={0: "shared", 1: "shared"})
    table = pending_change(Table("id"), [*first, *entries_of(game)], 1000).table
    entries = [table.reseated(1, stand_in=True), Moved(move=str(legal_moves(game)[0]))]
    assert next_due(pending_change(table, entries, 2000).table, Presence(), Timing()).at == 2003


def test_a_turn_timer_that_ran_out_while_the_server_was_down_waits_for_people_to_reconnect(game):
    table = table_at(game, [0], Options(turn_seconds=60))
    assert next_due(table, Presence(server_started=0), Timing()).at == 1060
    assert next_due(table, Presence(server_started=5000), Timing()).at == 5015


def test_a_turn_timer_hands_the_turn_to_a_bot_and_starts_afresh_on_return(db, game):
    table = seed_table(db, game, [0, 1, 2], Options(turn_seconds=30), seconds_ago=31)
    after = at_table(db, table, until(lambda table: table.turn == 1))
    assert [seat.stand_in for seat in after.seats] == [True, False, False]

    away = table_at(game, [0], Options(turn_seconds=30))
    for on, now in ((True, 1030), (False, 1031)):
        away = pending_change(away, [away.reseated(0, stand_in=on)], now).table
    assert next_due(away, Presence(), Timing()).at == 1061


def test_bots_do_not_deal_another_round_in_an_empty_room(db, game):
    table = seed_table(db, game, [0])

    async def story(live):
        stand_in = commands.StandIn(type="stand-in", id="1", position=0, seat="seat0", on=True)
        await live.submit(watcher(digest(table.secrets[0])), stand_in)
        await until(lambda table: table.phase == "between-rounds")(live)

    assert next_due(at_table(db, table, story), Presence(), Timing()) is None


def test_a_device_that_looks_connected_but_is_silent_knocks(db):
    game = find_position(lambda game: "knock" in actions(game))
    table = seed_table(db, game, [0, 1, 2, 3])
    after = at_table(db, table, until(lambda table: table.turn != game.turn), present=[game.turn])
    assert after.moves[-1].action == "knock"


def test_hosting_passes_to_somebody_present_when_the_host_stays_away(db, game):
    table = seed_table(db, game, [0, 1, 2])
    assert at_table(db, table, until(lambda table: table.host != 0), present=[2]).host == 2
    present = table_at(game, [0, 1, 2])
    here = {seat.key: 0.0 for seat in present.seats}
    assert next_due(present, Presence(here=here), Timing()) is None


def test_a_seat_moves_when_its_old_device_lets_the_time_run_out(db, game):
    table = seed_table(db, game, [0, 1, 2])

    async def story(live):
        await live.submit(watcher("new"), commands.Ask(type="ask", id="1", position=0, seat="seat1"))
        answer = commands.Answer(type="answer", id="1", position=0, request=live.table.requests[0].key, agree=True)
        await live.submit(watcher(digest(table.secrets[0])), answer)
        assert live.table.seats_of(Person.alone("new")) == []
        await until(lambda table: not table.requests)(live)

    assert at_table(db, table, story, present=[0, 1]).seats[1].person == "new"


def test_an_idle_table_leaves_memory(db, game):
    table = seed_table(db, game, [0])

    async def main(store):
        features = Features(store)
        live = weakref.ref(await features.tables.live(table.id))
        gc.collect()
        return live()

    with closing(Store(db)) as store:
        assert run(main(store)) is None
