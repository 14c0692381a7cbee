import json
import os
from importlib.metadata import version
from pathlib import Path

import pytest

from mexican_train.engine.reading import MAX_BYTES

TESTS = Path(__file__).parents[1]
RECORD = TESTS / "fixtures" / "record-1.json"


def test_version(run):
    assert run("--version") == f"mexican-train {version('mexican-train')}\n"


def test_json_of_a_whole_game_on_standard_input(run):
    case = json.loads((TESTS / "cases" / "games.jsonl").read_text().splitlines()[1])
    assert json.loads(run("replay", "-", "--json", typed=json.dumps(case["record"]))) == case["expect"]


def test_an_unfinished_game_shows_its_score_sheet_and_the_legal_moves(run):
    summary, shown = json.loads(run("replay", RECORD, "--json")), run("replay", RECORD)
    assert ["Total", *map(str, summary["totals"])] in [line.split() for line in shown.splitlines()]
    assert "Round 3 is unfinished. To move: Åse" in shown
    assert shown.splitlines()[-len(summary["legal"]) :] == [f"  {move}" for move in summary["legal"]]


def test_names_stay_text(run):
    record = json.loads(RECORD.read_text()) | {"players": ["[/b]:smile:", "\x1b[2J\ud800"]}
    shown = run("replay", "-", typed=json.dumps(record))
    assert "[/b]:smile:" in shown
    assert r"\x1b[2J\ud800" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("\x1b[2J[red].json", r"cannot read \x1b[2J[red].json: No such file"),
        ("-", "standard input: the record is cut short"),
    ],
)
def test_bad_input_names_the_file_and_the_cause(run, file, words):
    assert words in run("replay", file, "--json", typed='{"format": ', code=1)


def test_no_more_than_the_limit_and_a_byte_is_read(run, tmp_path):
    with (tmp_path / "big.json").open("w+b", buffering=0) as big:
        big.truncate(2 * MAX_BYTES)
        assert "limit of 5 MB" in run("replay", "-", stdin=big, code=1)
        assert big.tell() == MAX_BYTES + 1


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_broken_pipe_ends_the_command_quietly(run, flags):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as broken:
        assert run("replay", RECORD, *flags, stdout=broken, code=1) == ""


def test_a_stored_record_with_a_salt_keeps_its_seal(run):
    (first,) = json.loads(run("replay", str(TESTS / "fixtures" / "record-1-sealed.json"), "--json"))["rounds"]
    assert first["seal"] == "aaeb469bd867e72c67880a3168941055e0fe45a715b4069077aec284569dcfbc"
