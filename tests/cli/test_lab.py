import csv
import json
import signal
import time

import pytest

ARENA = ("arena", "--bots", "planner,random", "--json")


@pytest.mark.long
def test_an_interrupted_arena_resumes_to_the_same_result(run, start, tmp_path):
    with start(*ARENA, "--precision", 0.001, "--checkpoint", "run.json") as process:
        while not (tmp_path / "run.json").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        output, message = process.communicate(timeout=60)
    assert output == ""
    assert "goes on from here" in message
    assert "Traceback" not in message
    saved = json.loads((tmp_path / "run.json").read_text())
    more = ("--deals", saved["deals"] + 100)
    assert f"with {saved['deals']:,} deals" in message
    assert run(*ARENA, *more, "--checkpoint", "run.json", remark="going on") == run(
        *ARENA, *more, "--seed", saved["seed"]
    )
    assert "with other rules" in run(*ARENA, "--preset", "classic", "--checkpoint", "run.json", code=1)


def test_a_table_csv_and_a_chart(run, tmp_path):
    flags = ("--deals", 20, "--precision", 0.01, "--csv", "a.csv", "--chart", "a.svg")
    output = run("arena", "--bots", "planner,greedy,greedy", *flags, remark="before it reached --precision")
    assert "greedy 2" in output
    first, *_ = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert f"{float(first['margin']):+.2f} ± {float(first['margin_error']):.2f}" in output
    assert "Games won" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("def choose(self, view): return 1 / 0", "raised ZeroDivisionError: division by zero"),
        ("def choose(self, view): return 'fly'", 'answered "fly", which is not one of the legal moves'),
        ("def choose(self, view): raise SystemExit(0)", "raised SystemExit"),
        ("raise SystemExit", "cannot be made: SystemExit"),
        ("pass", "cannot be made: AttributeError"),
    ],
)
def test_a_class_that_fails_is_named_with_its_fault(run, tmp_path, body, says):
    (tmp_path / "mine.py").write_text(f"class Bot:\n    {body}\n")
    assert says in run("arena", "--bots", "mine:Bot,greedy", "--deals", 2, code=1)


def test_what_a_class_prints_stays_out_of_the_json(start, tmp_path):
    (tmp_path / "mine.py").write_text(
        "class Bot:\n    def choose(self, view): return print('hm') or str(view.legal[0])"
    )
    with start("arena", "--bots", "mine.Bot,greedy", "--deals", 2, "--rounds", 1, "--json") as process:
        assert json.loads(process.communicate()[0])["rounds"] == 4


@pytest.mark.parametrize(
    ("flags", "code", "says"),
    [
        (["--precision", 0], 2, "more than 0"),
        (["--rounds", 14], 2, "13 rounds"),
        (["--csv", "."], 1, "it is a folder"),
    ],
)
def test_bad_options_are_refused_before_the_run(run, flags, code, says):
    assert says in run(*ARENA, *flags, code=code)


def test_tips_has_one_entry_for_each(run):
    found = json.loads(run("tips", "--players", 3, "--preset", "classic", "--deals", 5, "--json"))
    assert [tip["tip"] for tip in found["tips"]] == [1, 2, 3, 4, 5, 6]
    assert found["rules"]["hand"] == 16


@pytest.mark.parametrize(
    ("fault", "says"), [("1 / 0", "raised ZeroDivisionError"), ("time.sleep(99)", "no answer within 1 s")]
)
def test_a_class_that_crashes_or_hangs_leaves_its_traceback_and_its_position(run, tmp_path, fault, says):
    source = f"import time\ndef think(): return {fault}\nclass Bot:\n    def choose(self, view): return think()\n"
    (tmp_path / "mine.py").write_text(source)
    message = run("arena", "--bots", "mine:Bot,easy", "--deals", 2, "--timeout", 1, code=1)
    assert all(part in message for part in (says, "line 4, in choose", "line 2, in think"))
    (saved,) = tmp_path.glob("position-*.json")
    assert str(saved) in message
    assert run("bot", "Medium", typed=saved.read_text()).strip() in json.loads(saved.read_text())["legal"]


def test_arena_records_each_deal_from_every_seat_and_takes_the_apps_levels(run, tmp_path):
    options = ("--bots", "easy,medium", "--rounds", 1, "--record", "games", "--checkpoint", "run.json", "--json")
    assert [row["bot"] for row in json.loads(run("arena", *options, "--deals", 2))["bots"]] == ["greedy", "planner"]
    run("arena", *options, "--deals", 3, remark="going on")
    games = [json.loads(path.read_text()) for path in sorted((tmp_path / "games").iterdir())]
    assert len({json.dumps([game["players"], game["rounds"][0]["hands"]]) for game in games}) == len(games) == 6


def test_results_get_their_folder_and_names_stay_whole_in_80_columns(run, tmp_path):
    shown = run("arena", "--bots", "planner,greedy,random", "--deals", 3, "--rounds", 1, "--csv", "new/a.csv")
    assert all(name in shown for name in ("planner", "greedy", "random"))
    assert "…" not in shown
    assert max(map(len, shown.splitlines())) <= 80
    assert "planner" in (tmp_path / "new" / "a.csv").read_text("utf-8-sig")
