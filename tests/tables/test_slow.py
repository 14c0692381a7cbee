"""A slow table's clock. Time is a number here, so days pass at once."""

import gc
import time
from contextlib import closing

import pytest

from mexican_train import Rules, legal_moves
from mexican_train.hosting.scheduler import HORIZON_SECONDS
from mexican_train.logs.person import Person
from mexican_train.push.alerts import alerts_for
from mexican_train.store import Store
from mexican_train.tables.commands.holidays import MOST_DAYS, pause
from mexican_train.tables.commands.play import entries_of
from mexican_train.tables.entries import DAY, Moved, Options, Readied
from mexican_train.tables.rights import rights_at
from mexican_train.tables.state import Table
from mexican_train.tables.timers import Presence, Timing, next_due, turn_deadline
from mexican_train.web.features import Features
from tests.support.seeding import actions, find_position, pending_change, run, seated, seed_table

START = 1000
SLOW = Options(turn_seconds=DAY)


class Clocked:
    """A table of three people that nobody is connected to."""

    def __init__(self, game, options=SLOW):
        self.table = pending_change(Table("id"), [*seated(game, [0, 1, 2], options)[0], *entries_of(game)], START).table
        self.presence, self.now, self.calls = Presence(), START, []

    @property
    def due(self):
        return next_due(self.table, self.presence, Timing())

    def commit(self, entries):
        before, self.table = self.table, pending_change(self.table, entries, self.now).table
        self.calls += [(call.cause, call.seat) for call in alerts_for(before, self.table)]
        return [entry.kind for entry in entries]

    def step(self, at=None):
        due, self.now = self.due, at or self.due.at
        return self.commit(due.entries(self.now) if due.entries else [Moved(move=str(legal_moves(self.table.game)[0]))])


@pytest.fixture(scope="module")
def game():
    return find_position(lambda game: game.turn == 0 and "play" in actions(game) and len(game.round.moves) > 6, 3)


def test_a_reminder_comes_first_and_then_a_bot_plays_that_one_turn(game):
    slow = Clocked(game)
    assert (slow.step(), slow.now, slow.calls) == (["reminded"], START + DAY / 2, [("reminder", "seat0")])
    assert (slow.step(), slow.now) == (["timed-out"], START + DAY)
    while slow.table.turn == 0:
        slow.step()
    assert not slow.table.bot_plays(0)
    assert slow.table.lineups[-1].stood_in_for == {0}


@pytest.mark.parametrize("action", ["draw", "pass", "knock"])
def test_a_move_with_no_choice_is_made_at_once_and_is_still_the_persons_own(action):
    game = find_position(lambda game: actions(game) - {"miss"} == {action}, 3)
    slow = Clocked(game)
    slow.step()
    assert (slow.table.moves[-1].action, slow.table.lineups[-1].stood_in_for) == (action, set())
    assert slow.now < START + 5


def test_the_only_tile_that_fits_is_not_laid_for_a_person():
    game = find_position(lambda game: actions(game) == {"play"} and len(legal_moves(game)) == 1, 3)
    assert Clocked(game).step() == ["reminded"]


@pytest.mark.parametrize("restarted", [True, False], ids=["the server was down", "it slept"])
def test_a_deadline_that_no_server_saw_gives_a_day_more_and_a_reminder(game, restarted):
    slow, back = Clocked(game), START + DAY + (10 if restarted else 4000)
    slow.presence.server_started = back if restarted else 0
    assert slow.step(at=back) == ["extended"]
    assert [(*slow.step(), slow.now - back) for _ in range(2)] == [("reminded", DAY / 2), ("timed-out", DAY)]


def test_the_next_round_is_dealt_without_anybody_and_one_person_is_called():
    slow = Clocked(find_position(lambda game: game.history, 3, Rules(set=6)))
    slow.step()
    assert (slow.table.rounds_dealt, slow.now < START + 10) == (2, True)
    while not slow.calls:
        slow.step()
    assert slow.calls == [("turn", f"seat{slow.table.turn}")]


def test_a_short_timer_covers_the_next_round_from_when_the_first_is_ready():
    live = Clocked(find_position(lambda game: game.history, 3, Rules(set=6)), Options(turn_seconds=30))
    assert live.due is None
    live.now = 5000
    live.commit([Readied(seat=1)])
    live.step()
    assert (live.now, live.table.rounds_dealt) == (5030, 2)


def test_the_host_stays_the_host_however_long_away(game):
    slow = Clocked(game)
    slow.presence.here = {slow.table.seats[1].key: 0.0}
    assert slow.step() == ["reminded"]


def test_a_game_that_everybody_has_left_rests_until_somebody_looks_in(game):
    slow = Clocked(game)
    while slow.due:
        slow.step()
    assert (slow.table.phase, slow.table.clock.turns_missed) == ("playing", 9)
    slow.presence.here = {slow.table.seats[1].key: 0.0}
    assert slow.step(at=slow.now + 30 * DAY) == ["extended"]
    assert turn_deadline(slow.table, Presence(), Timing()) == slow.now + DAY


def test_a_waiting_game_holds_no_memory_and_the_store_wakes_it(tmp_path, game):
    db = f"sqlite:///{tmp_path}/games.sqlite3"
    waiting = seed_table(db, game, [0, 1, 2], SLOW)
    due = seed_table(db, game, [0, 1, 2], SLOW, seconds_ago=DAY / 2 + 5)

    async def main(store):
        features = Features(store)
        await features.tables.live(waiting.id)
        await features.tables.wake(time.time() + HORIZON_SECONDS)
        while not (await features.tables.get(due.id)).clock.reminded:
            pass
        await features.tables.get(due.id)
        gc.collect()
        in_memory = list(features.registry.in_memory)
        await features.close()
        return in_memory, await store.listings.to_wake(time.time() + HORIZON_SECONDS, 9)

    with closing(Store(db)) as store:
        assert run(main(store)) == ([], [])


def take_holiday(slow, days, seat=0):
    rights = rights_at(slow.table, Person.alone(slow.table.seats[seat].person))
    return slow.commit(pause(slow.table, rights, days, slow.now))


def test_after_a_holiday_there_is_a_whole_turn_with_its_reminder(game):
    slow = Clocked(game)
    slow.step()
    take_holiday(slow, 7)
    back = slow.now + 7 * DAY
    assert (slow.step(), slow.now) == (["reminded"], back + DAY / 2)
    assert (slow.step(), slow.now) == (["timed-out"], back + DAY)


def test_a_holiday_gives_nobody_else_more_time(game):
    slow = Clocked(game)
    slow.now += 100
    take_holiday(slow, 7, seat=1)
    assert slow.due.at == START + DAY / 2


def test_holidays_cannot_hold_a_game_up_for_good(game):
    slow = Clocked(game)
    take_holiday(slow, 21)
    slow.now += 21 * DAY
    take_holiday(slow, 21)
    assert slow.table.seats[0].paused_until == START + MOST_DAYS * DAY
    slow.now += 7 * DAY + 1
    assert take_holiday(slow, 3) == take_holiday(slow, 0) == []


def test_coming_back_early_costs_only_the_days_that_have_begun(game):
    slow = Clocked(game)
    take_holiday(slow, 14)
    slow.now += 1.5 * DAY
    take_holiday(slow, 0)
    assert (slow.table.seats[0].days_paused, slow.table.seats[0].paused_until) == (2, slow.now)
