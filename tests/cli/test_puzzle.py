import json

import pytest

from mexican_train import legal_moves, read_record
from mexican_train.coach.themes import THEMES


def test_a_puzzles_record_ends_at_its_position(run):
    puzzle = json.loads(run("puzzle", 1, "--json"))
    legal = set(map(str, legal_moves(read_record(json.dumps(puzzle["record"])))))
    assert set() < set(puzzle["answers"]) < legal
    assert puzzle["why"] not in " ".join(run("puzzle", 1).split())
    told = " ".join(run("puzzle", 1, "--answer").split())
    assert THEMES[puzzle["theme"]] in told
    assert puzzle["why"] in told


@pytest.mark.parametrize("number", [0, 10**6])
def test_a_number_that_has_no_puzzle_is_refused(run, number):
    assert "they run from 1 to" in run("puzzle", number, code=1)
