"""The pad's client runs the same cases."""

import json
from pathlib import Path

import pytest

from mexican_train.sheets.typed_scores import score_in

CASES = json.loads((Path(__file__).parents[1] / "cases/typed-scores.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("text", "score"), [*CASES["read"].items(), *((text, None) for text in CASES["refused"])])
def test_a_typed_score_is_read_as_it_was_meant_or_refused(text, score):
    assert score_in(text) == score
