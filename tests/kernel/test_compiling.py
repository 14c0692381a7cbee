"""The compiler and the cache, tried on a kernel of a few lines."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import event
from numba.core.errors import TypingError

from mexican_train.bots import kernel
from mexican_train.bots.kernel.compiling import compiled, entry, inlined

SMALL_KERNEL = """
import errno, os, sys
from mexican_train.bots.kernel.compiling import compiled, entry

def refuse_writing(event, given):  # As a read-only disk does. Permissions would not stop root.
    writes = event in ("os.mkdir", "os.rename") or event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
    if writes:
        raise OSError(errno.EROFS, "Read-only file system")

if "read-only" in sys.argv:
    sys.addaudithook(refuse_writing)

@compiled
def double(number):
    return 2 * number

@entry
def answer(number):
    return double(number)

print(answer(21), "loaded" if answer.stats.cache_hits else "compiled")
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "small.py").write_text(SMALL_KERNEL)
    return tmp_path / "small.py"


def run(script, cache, *arguments):
    env = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    return subprocess.check_output([sys.executable, script, *arguments], env=env, text=True).strip()


def test_a_warm_cache_is_used_although_nothing_can_be_written_and_the_sources_have_other_times(script, tmp_path):
    cache = tmp_path / "cache"
    assert run(script, cache, "read-only") == "42 compiled"
    assert not cache.exists()
    assert run(script, cache) == "42 compiled"
    os.utime(script, (1e9, 1e9))
    assert run(script, cache, "read-only") == "42 loaded"
    script.write_text(SMALL_KERNEL.replace("2 * number", "3 * number"))
    assert run(script, cache, "read-only") == "63 compiled"


def test_the_kernel_works_without_a_folder_for_its_cache(script):
    assert run(script, script / "cache") == "42 compiled"


def test_a_change_in_any_folder_of_the_kernel_gives_a_new_cache(tmp_path):
    copy = shutil.copytree(Path(kernel.__file__).parent, tmp_path / "kernel")
    command = [sys.executable, "-c", "from kernel.caching import cache_folder; print(cache_folder())"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    before = subprocess.check_output(command, cwd=tmp_path, env=env)
    (copy / "rules" / "board.py").write_text("")
    assert subprocess.check_output(command, cwd=tmp_path, env=env) != before


@pytest.fixture
def no_cache(monkeypatch):
    monkeypatch.setattr("mexican_train.bots.kernel.caching.cache_folder", lambda: None)


@compiled
def shared(number):
    return number + 1


@inlined
def by_constants(number):
    return shared(1) + shared(2) + shared(number)


@compiled
def never_calls(number):
    return shared(number) if number - number else 0


@pytest.mark.usefixtures("no_cache")
def test_a_function_is_translated_once_for_all_its_callers_and_constants():
    """LLVM drops the first call, and the later ones must still be linked."""
    with event.install_recorder("numba:run_pass") as passes:
        assert entry(lambda number: never_calls(number) + by_constants(number))(10) == 16
        assert entry(lambda number: by_constants(7) + shared(number))(10) == 24
    started = [seen.data for _, seen in passes.buffer if seen.is_start]
    lowered = [data["qualname"] for data in started if data["name"].startswith("native_lowering")]
    assert lowered.count("shared") == lowered.count("by_constants") == 1


@compiled
def mistaken(number):
    return number.no_such_field


@pytest.mark.usefixtures("no_cache")
def test_a_mistake_in_a_function_that_only_the_kernel_calls_is_named():
    with pytest.raises(TypingError, match="no_such_field"):
        entry(lambda number: mistaken(number) + 1)(1)
