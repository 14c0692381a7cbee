"""The kernel's source without Numba."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from mexican_train.bots.kernel.mode import is_compiled
from tests.kernel.uncompiled import answer, views_with_a_choice


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 100), marks=pytest.mark.long)], ids=["few", "many"])
def test_uncompiled_every_score_is_the_same_to_the_last_bit_and_so_is_every_move(seeds):
    assert is_compiled()
    command = [sys.executable, "-W", "error", "-m", "tests.kernel.uncompiled", *map(str, seeds)]
    uncompiled = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[2]))
    assert len(uncompiled) > 20 * len(seeds)
    for seen, found in zip(views_with_a_choice(seeds), uncompiled, strict=True):
        assert found == answer(seen), seen
