import json
from pathlib import Path

VIEWS = (Path(__file__).parents[1] / "cases" / "views.jsonl").read_text().splitlines()


def test_each_view_is_answered_before_the_next_is_sent(start):
    with start("bot", "planner") as bot:
        for line in VIEWS:
            print(line, end="\r\n\n", file=bot.stdin, flush=True)
            assert bot.stdout.readline().strip() in json.loads(line)["legal"]
    assert bot.returncode == 0


def test_a_bad_view_names_its_line(run):
    assert 'line 2: the key "hand_sizes" is missing' in run("bot", "greedy", typed="\n{}\n", code=1)
    no_moves = json.dumps(json.loads(VIEWS[0]) | {"legal": []})
    assert "line 1: the view has no legal move" in run("bot", "greedy", typed=no_moves, code=1)
