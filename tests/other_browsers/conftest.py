import os
from pathlib import Path

import pytest

from tests.other_browsers import drivers
from tests.other_browsers.window import Window


@pytest.fixture(params=[drivers.webkit, drivers.firefox])
def window(request, tmp_path, monkeypatch):
    """If `SCREENSHOTS` names a folder, pictures of the test's steps and of its end are saved there."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    folder = os.environ.get("SCREENSHOTS")
    with request.param(tmp_path) as browser:
        opened = Window(browser, tmp_path, Path(folder, request.param.__name__) if folder else None)
        yield opened
        opened.photograph("last")
