import os

import platformdirs
import pytest

from tests.support.browser import LAN_NAME
from tests.support.postgres import Postgres
from tests.support.server import Server

# Tests that give a command another home folder still share the compiled kernel.
os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("mexican-train", appauthor=False)))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by many tests. Its bots move at once."""
    with Server(tmp_path_factory.mktemp("server"), "--bot-pause", "0", "--allow-host", LAN_NAME) as running:
        yield running
    assert running.log == ""


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills its server, or uses up a limit."""
    with Server(tmp_path, "--bot-pause", "0", "--allow-host", LAN_NAME) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running
