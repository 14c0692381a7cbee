"""Programs that some tests need, and that not every machine has."""

import os
import shutil
import sys
from pathlib import Path

import pytest


def missing(name, advice=".ci/run installs it"):
    """A developer's test is skipped, and CI's fails."""
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop(f"{name} is not installed; {advice}")


def program(*names, folders=(), advice=".ci/run installs it"):
    """The path of the first of these that is installed."""
    path = os.pathsep.join([os.environ["PATH"], *map(str, folders)])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or missing(names[0], advice)


def node():
    """With the packages of package.json."""
    node_package("acorn")
    return program("node", folders=[Path(sys.executable).parent], advice="`make dev` installs it")


def node_package(name):
    folder = Path(__file__).parents[2] / "node_modules" / name
    return folder if folder.exists() else missing("node_modules", "`make dev` installs it")
