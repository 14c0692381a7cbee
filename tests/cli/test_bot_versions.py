"""A checkpoint never adds up the results of two versions of a user's bot."""

import json
import shlex
import sys
from pathlib import Path

import pytest

FILES = {
    "mine.py": "from helpers import choice\nclass Bot:\n    def choose(self, view): return choice.pick(view.legal)\n",
    "program.py": "import json, sys\nimport helpers.choice\nfor line in sys.stdin:\n"
    "    print(helpers.choice.pick(json.loads(line)['legal']), flush=True)\n",
    "helpers/choice.py": "from . import weights\ndef pick(legal): return legal[weights.INDEX]\n",
    "helpers/weights.py": "INDEX = int(open('weights.txt').read())\n",
    "weights.txt": "0",
}
CLASS, PROGRAM, MODULE = (
    "mine:Bot",
    *(f"exec:{shlex.quote(sys.executable)} {end}" for end in ("program.py", "-m program")),
)


@pytest.fixture
def arena(run, tmp_path):
    (tmp_path / "helpers").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def arena(bot, deals, file="run.json", **expected):
        options = ("--rounds", 1, "--seed", 1, "--workers", 1, "--json", "--checkpoint", file)
        return run("arena", "--bots", f"{bot},greedy", "--deals", deals, *options, **expected)

    return arena


@pytest.mark.long
@pytest.mark.parametrize(("bot", "main"), [(CLASS, "mine.py"), (PROGRAM, "program.py"), (MODULE, "program.py")])
def test_only_the_same_version_goes_on(arena, tmp_path, bot, main):
    arena(bot, 2)
    saved = (tmp_path / "run.json").read_bytes()
    edits = {name: FILES[name] + "RARELY_USED = 1\n" for name in (main, "helpers/weights.py")} | {"weights.txt": "-1"}
    for name, text in edits.items():
        (tmp_path / name).write_text(text)
        assert "has changed since the checkpoint" in arena(bot, 4, code=1), name
        (tmp_path / name).write_text(FILES[name])
    assert (tmp_path / "run.json").read_bytes() == saved
    (tmp_path / "unrelated.py").write_text("")
    assert arena(bot, 4, remark="going on after the 2 deals") == arena(bot, 4, "fresh.json")


def test_a_finished_run_is_not_shown_as_the_new_versions(arena, tmp_path):
    arena(CLASS, 2)
    (tmp_path / "weights.txt").write_text("-1")
    assert "has changed" in arena(CLASS, 2, code=1)


def test_a_bot_that_plays_at_random_goes_on(arena, tmp_path):
    (tmp_path / "helpers/choice.py").write_text("from random import choice as pick\n")
    arena(PROGRAM, 2)
    assert json.loads(arena(PROGRAM, 4, remark="going on"))["deals"] == 4


@pytest.mark.long
def test_a_program_that_is_edited_during_the_run_stops_it(arena, tmp_path):
    """It is started twice for the trial and then once for each 50 deals, and edits itself at the second of those."""
    edit = "open('starts', 'a').write('.')\nif open('starts').read() == '....': open(__file__, 'a').write('#')\n"
    (tmp_path / "program.py").write_text(edit + FILES["program.py"])
    assert "changed during the run" in arena(PROGRAM, 150, code=1)
    assert json.loads((tmp_path / "run.json").read_bytes())["deals"] == 50


def test_a_checkpoint_without_versions_is_shown_but_never_extended(arena, tmp_path):
    old = json.loads((Path(__file__).parents[1] / "fixtures" / "checkpoint-1.json").read_bytes())
    (tmp_path / "run.json").write_text(json.dumps(old | {"lineup": [CLASS, "greedy"]}))
    for _ in range(2):
        assert json.loads(arena(CLASS, 20, remark="after the 20 deals"))["deals"] == 20
        assert "cannot go on" in arena(CLASS, 30, code=1)
