import json
import shlex
import sys

import pytest

from mexican_train import read_record

SHORT = ("--games", 3, "--seed", 5, "--preset", "classic", "--rule", "set=9", "--rule", "rounds=2")


def test_json_sums_up_the_records_and_a_second_run_leaves_them_alone(run, tmp_path):
    command = ("simulate", "--bots", "random,greedy,planner", *SHORT, "--record", "out/a", "--json")
    summary = json.loads(run(*command))
    assert "game-0001.json already exists" in run(*command, code=1)
    games = [read_record(path.read_bytes()) for path in (tmp_path / "out" / "a").iterdir()]
    assert summary["games"] == 3
    assert summary["rounds"] == 6
    assert len(games) == 3
    assert summary["seconds"] > 0
    assert {(game.rules.preset, game.rules.set) for game in games} == {("classic", 9)}
    assert summary["seats"] == [
        {
            "bot": bot,
            "points_per_round": sum(game.totals[seat] for game in games) / 6,
            "wins": sum(seat in game.winners for game in games),
        }
        for seat, bot in enumerate(["random", "greedy", "planner"])
    ]


def test_a_bot_served_as_a_program_plays_as_the_built_in_one(run):
    def points(bot):
        summary = json.loads(run("simulate", "--bots", f"random,{bot}", *SHORT, "--json"))
        return [seat["points_per_round"] for seat in summary["seats"]]

    served = shlex.join([sys.executable, "-c", "import os, mexican_train.cli as c; c.main()", "bot", "planner"])
    assert points(f"exec:{served}") == points("planner")


def test_the_table_names_each_bot_and_the_seed(run):
    shown = run("simulate", "--bots", "greedy, planner", *SHORT)
    assert [line.split()[0] for line in shown.splitlines()[2:4]] == ["greedy", "planner"]
    assert "Seed: 5." in shown


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--bots", "greedy"], 1, "2 to 12 players, not 1"),
        (["--bots", "greedy,exec:false"], 1, "game 1 of seed 5: the bot exec:false in seat 1"),
        (["--rule", "jokers=2"], 1, 'unknown option "jokers"'),
        (["--record", "file/folder"], 1, "cannot make the folder file/folder"),
        (["--rule", "free_draw"], 2, "KEY=VALUE"),
        (["--games", "0"], 2, "--games"),
    ],
)
def test_bad_arguments_name_the_cause(run, tmp_path, arguments, code, words):
    (tmp_path / "file").touch()
    assert words in run("simulate", "--bots", "greedy,greedy", *SHORT, *arguments, code=code)
