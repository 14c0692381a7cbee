"""Who waits for a busy server's next group of changes."""

import asyncio

import pytest

from mexican_train.hosting import beat as beats
from tests.support.seeding import run


@pytest.fixture(autouse=True)
def slow_beat(monkeypatch):
    monkeypatch.setattr(beats, "SECONDS_A_BEAT", 0.3)


def waits(beat, log_id):
    waiting = beat.wait(log_id)
    try:
        waiting.send(None)
    except StopIteration:
        return False
    waiting.close()
    return True


def test_a_few_tables_never_wait_however_fast_they_change():
    async def play():
        beat = beats.Beat()
        for _ in range(8):
            assert not any(waits(beat, table) for table in "abc" * 100)
            await asyncio.sleep(0.1)

    run(play())


def test_many_tables_go_together_and_in_order_until_the_rush_is_over():
    async def play():
        beat, gone = beats.Beat(), []

        async def change(table):
            await beat.wait(table)
            gone.append(table)

        assert not any(waits(beat, table) for table in "abcd")
        await asyncio.sleep(0.31)
        changes = [asyncio.create_task(change(table)) for table in "edcba"]
        await asyncio.sleep(0)
        changes.pop(0).cancel()  # Its socket has closed.
        assert not gone
        await changes[0]
        assert gone == list("dcba")
        await change("f")
        assert not waits(beat, "f")

    run(play())
