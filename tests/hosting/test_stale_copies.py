"""No answer rests on a copy that is behind the store. Nothing tells these two servers of each other's changes."""

from contextlib import closing

import pytest

from mexican_train import Rules
from mexican_train.logs.person import Person
from mexican_train.pads.commands import SetCell, decide
from mexican_train.pads.rights import Writer
from mexican_train.refusals import Refusal
from mexican_train.store import Store
from mexican_train.web.features import Features
from tests.support.seeding import run


@pytest.fixture
def on_two_servers(tmp_path):
    """Run a story with a pad whose one score is 1, as each of two servers has it."""

    def tell(story):
        async def main(store):
            one, other = Features(store), Features(store)
            here = await one.pads.live(await one.pads.open(Person.alone("keeper"), Rules(), ["Ada", "Bo"], None))
            await submit(here, score(1, was=None))
            await story(here, await other.pads.live(here.id), store)
            return await Features(store).pads.live(here.id)

        with closing(Store(f"sqlite:///{tmp_path}/games.sqlite3")) as store:
            return run(main(store)).state.get("score", 12, 0)

    return tell


async def submit(live, command):
    await live.change(lambda pad: decide(pad, Writer(Person.alone("keeper")), command), [command.id])


def score(value, was):
    return SetCell(type="set", id=f"{was}>{value}", what="score", slot=12, player=0, value=value, was=was)


def test_an_edit_that_looks_like_nothing_to_do_is_made(on_two_servers):
    async def story(here, there, _):
        await submit(here, score(2, was=1))
        await submit(there, score(1, was=2))

    assert on_two_servers(story) == 1


def test_an_edit_that_looks_like_a_clash_is_made(on_two_servers):
    async def story(here, there, _):
        await submit(here, score(2, was=1))
        await submit(there, score(3, was=2))

    assert on_two_servers(story) == 3


def test_nothing_is_acknowledged_on_a_log_that_has_been_deleted(on_two_servers):
    async def story(here, there, store):
        await store.append(deleting={here.id: None})
        with pytest.raises(Refusal, match="no-such-table"):
            await submit(there, score(1, was=1))

    with pytest.raises(Refusal, match="no-such-table"):
        on_two_servers(story)
