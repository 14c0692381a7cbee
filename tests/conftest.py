import os

import platformdirs
import pytest

from mexican_train.processes import start_and_stop_quickly
from tests.support.browser import LAN_NAME
from tests.support.postgres import Postgres
from tests.support.push_service import PushService
from tests.support.server import Server

start_and_stop_quickly()

# Tests that give a command another home folder still share the compiled kernel.
os.environ.setdefault("NUMBA_CACHE_DIR", str(platformdirs.user_cache_path("mexican-train", appauthor=False)))

# A server's bots and reviews yield to every other process, so other tests would starve them. Here all are equal.
if hasattr(os, "nice"):
    os.nice(19)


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
def postgres():
    with Postgres() as running:
        yield running
