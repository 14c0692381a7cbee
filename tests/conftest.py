import os
import random
import time
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import hypothesis
import platformdirs
import pytest
import time_machine

from mexican_train.bots import roster
from mexican_train.engine import game
from mexican_train.lab import class_bots, lineup
from mexican_train.processes import start_and_stop_quickly
from tests.support import launcher
from tests.support.browser import LAN_NAME
from tests.support.postgres import Postgres
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.site import StaticHost, build_once

#: When every run begins, for the tests, their servers and their pages in Chromium. No run reaches midnight from it.
#: It is just after the stored databases in tests/fixtures were written.
START = datetime(2027, 1, 6, 10, tzinfo=UTC)

start_and_stop_quickly()

# Tests that give a command another home folder still share the compiled kernel.
os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("mexican-train", appauthor=False)))

hypothesis.settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("repeatable")


@pytest.fixture(scope="session", autouse=True)
def _same_day():
    os.environ["TZ"], os.environ[launcher.CLOCK_AHEAD] = "UTC", str(START.timestamp() - time.time())
    time.tzset()
    with time_machine.travel(START.timestamp()):
        time.time()  # It ticks from its first reading.
        yield


@pytest.fixture(scope="session", autouse=True)
def _launched(tmp_path_factory):
    """What the launcher does for a server, for the tests that run its parts in their own process."""
    os.environ[launcher.CHANCE] = str(tmp_path_factory.mktemp("chance"))
    launcher.keep_workers_at_our_priority()
    launcher.seed_the_server()


@pytest.fixture(autouse=True)
def _same_chance(request, monkeypatch):
    """A test's chance follows from its name alone. To try it with other tiles, set `SEED` to anything."""
    name = request.node.nodeid + os.environ.get("SEED", "")
    launcher.begin_test(name)
    chance = random.Random(name)
    for module in (roster, class_bots, lineup):
        monkeypatch.setattr(module, "SystemRandom", lambda: chance)
    monkeypatch.setattr(game, "random", SimpleNamespace(SystemRandom=lambda: chance))


@pytest.fixture(scope="session")
def push_service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory, push_service):
    """Shared by many tests. Its bots move at once."""
    flags = ("--bot-pause", "0", "--allow-host", LAN_NAME, "--push-origin", push_service.origin)
    with Server(tmp_path_factory.mktemp("server"), *flags, shared=True) as running:
        yield running
    assert running.log == ""


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills its server, or uses up a limit."""
    with Server(tmp_path, "--bot-pause", "0", "--allow-host", LAN_NAME) as running:
        yield running


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """The site's folder. To save building it, set `SITE` to one that is built already."""
    own = tmp_path_factory.getbasetemp()
    return Path(os.environ.get("SITE") or build_once(own.parent if "PYTEST_XDIST_WORKER" in os.environ else own))


@pytest.fixture
def static_host(built_site):
    with StaticHost(built_site) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever runs on PostgreSQL is long, also where that is one value of a parameter."""
    for item in items:
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if "postgres" in (*item.fixturenames, *(value for value in values if isinstance(value, str))):
            item.add_marker(pytest.mark.long)
