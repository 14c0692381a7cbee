import json
import signal

import pytest

from mexican_train import Move, read_record, view
from mexican_train.cli.terminal.answers import UnclearAnswer, move_for
from mexican_train.engine.rules import PRESETS
from tests.engine.positions import position, refusal

SMALL = ("--seed", 2, "--bots", "random,planner", "--rule", "set=6", "--rule", "rounds=2")
FIRST_MOVES = "1\n" * 200


def saved(tmp_path):
    return [read_record(path.read_bytes()) for path in tmp_path.rglob("*.json")]


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_ends_with_the_totals_of_its_record(run, tmp_path, preset):
    shown = run("play", *SMALL, "--preset", preset, "--name", "[/b]\x1b", typed=FIRST_MOVES)
    (game,) = saved(tmp_path)
    assert game.finished
    assert ["Total", *map(str, game.totals)] in [line.split() for line in shown.splitlines()]
    assert ("laid it as the hub" if preset == "highest-double" else "was set aside") in shown
    assert "Planner 2 played [" in shown
    assert r"[/b]\x1b played [" in shown


def test_a_game_that_is_left_and_resumed_goes_as_it_would_have(run, tmp_path):
    assert "play --resume" in run("play", *SMALL, typed="1\n1\n")
    assert not saved(tmp_path)[0].finished
    run("play", *SMALL, typed=FIRST_MOVES)
    run("play", "--resume", typed=FIRST_MOVES)
    resumed, straight = saved(tmp_path)
    assert resumed == straight
    assert "no unfinished game" in run("play", "--resume", code=1)


def test_ctrl_c_loses_nothing(start, tmp_path):
    with start("play", *SMALL, "--preset", "classic") as playing:
        print("1", file=playing.stdin, flush=True)
        next(line for line in playing.stdout if line.startswith("Planner 2 "))
        playing.send_signal(signal.SIGINT)
        assert "The game is saved" in playing.stdout.read()
    assert playing.returncode == 0
    assert {move.seat for move in saved(tmp_path)[0].round.moves} == {0, 1, 2}


def test_a_refusal_names_the_rule_and_no_hidden_tile_is_shown(run, tmp_path):
    shown = run("play", "--seed", 3, "--preset", "classic", typed="knock\n13-13\nwhat\nhelp\nscores\nquit\n1\n")
    for words in ("a knock is due only", "13-13 is not in", '"what" is not a move', "no round is finished"):
        assert words in shown
    round_ = saved(tmp_path)[0].round
    assert round_.moves == ()
    assert {tile for hand in (*round_.hands, round_.boneyard) for tile in hand if f"[{tile}]" in shown} == set(
        round_.hands[0]
    )


@pytest.mark.parametrize("bot", ["exec:touch ran", "os:abort"])
def test_a_save_is_never_played_over_and_never_runs_a_program(run, tmp_path, bot):
    run("play", "game.json", *SMALL, typed="")
    path = tmp_path / "game.json"
    text = json.dumps(json.loads(path.read_text()) | {"terminal": {"bots": ["greedy", bot]}})
    path.write_text(text)
    assert "already exists" in run("play", "game.json", code=1)
    assert "name the bots again" in run("play", "game.json", "--resume", code=1)
    assert "keeps its name, rules and seed" in run("play", "--resume", "--preset", "classic", code=2)
    assert path.read_text() == text
    assert list(tmp_path.iterdir()) == [path]
    assert "The game is over" in run("play", path, "--resume", "--bots", "greedy,greedy", typed=FIRST_MOVES)


GAME = position("6-1 6-2 3-4 5-0", "6-3 4-0", trains={0: "6-4 4-1", 1: "6-5"})


@pytest.mark.parametrize(
    ("answer", "move"),
    [
        ("1", "0 play 6-1 0"),
        ("2-6", "0 play 6-2 M"),
        ("6 1 m", "0 play 6-1 M"),
        ("play 1-6 own", "0 play 6-1 0"),
    ],
)
def test_a_move_is_typed_by_number_or_by_tile(answer, move):
    assert move_for(answer, view(GAME, 0)) == Move.parse(move)


def test_a_tile_with_two_places_asks_which_and_one_with_none_draws_the_rule():
    with pytest.raises(UnclearAnswer, match="6-1 0 or 6-1 M"):
        move_for("6-1", view(GAME, 0))
    assert refusal(GAME, move_for("5-0", view(GAME, 0))).code == "train-closed"
