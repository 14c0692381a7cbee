"""The files of every format version keep opening. A fixture is never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("name", ["sheet-1.csv", "sheet-1.xlsx"])
def test_an_exported_sheet_opens(run, name):
    sheet = json.loads(run("score", FIXTURES / name, "--json"))
    assert sheet["players"] == ["Ada", "Bo", "Åse", "=Cy"]
    assert sheet["totals"] == [0, 35, 39, 20]


def test_a_checkpoint_goes_on(run, tmp_path):
    shutil.copy(FIXTURES / "checkpoint-1.json", tmp_path / "run.json")
    arena = ("arena", "--bots", "planner,greedy", "--rounds", 1, "--deals", 30, "--json")
    resumed = json.loads(run(*arena, "--checkpoint", "run.json", remark="after the 20 deals"))
    assert resumed["bots"] == json.loads(run(*arena, "--seed", 1))["bots"]


def test_a_saved_terminal_game_goes_on(run, tmp_path):
    saved = Path(shutil.copy(FIXTURES / "save-1.json", tmp_path))
    before = json.loads(saved.read_bytes())["rounds"][0]["moves"]
    assert "Åse" in run("play", saved, "--resume", typed="1\nquit\n")
    after = json.loads(saved.read_bytes())["rounds"][0]["moves"]
    assert after[: len(before)] == before != after
