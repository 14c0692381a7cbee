"""`strong` and `expert`."""

import os
import subprocess
import sys
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from mexican_train import Laid, Move, Rules, Seeded, Tile, View, legal_moves, view
from mexican_train.bots import BOT_NAMES, make_bot
from mexican_train.bots.expert import Expert
from mexican_train.bots.stakes import margins, worth
from mexican_train.engine.chance import shuffled
from mexican_train.engine.rules import PRESETS
from mexican_train.lab.series import Series
from mexican_train.lab.tally import Tally
from tests.engine.random_games import random_game
from tests.engine.test_cases import CASES
from tests.support.games import play_game
from tests.support.seeding import find_position


def with_a_choice(moves, rules=None):
    return find_position(lambda game: len(game.round.moves) >= moves and len(legal_moves(game)) > 2, rules=rules)


@pytest.mark.parametrize("name", BOT_NAMES)
@pytest.mark.parametrize("preset", PRESETS)
def test_shuffling_the_hidden_tiles_changes_no_bots_seeded_move(name, preset):
    game = with_a_choice(15, Rules(preset))
    round_, me = game.round, game.turn
    moves = {make_bot(name, Seeded(1)).choose(view(game, me))}
    for seed in range(2):
        hidden = [tile for seat, hand in enumerate(round_.hands) if seat != me for tile in hand]
        tiles = iter(shuffled([*hidden, *round_.boneyard], Seeded(seed)))
        hands = tuple(
            hand if seat == me else tuple(next(tiles) for _ in hand) for seat, hand in enumerate(round_.hands)
        )
        twin = replace(game, round=replace(round_, hands=hands, boneyard=tuple(tiles), deal=None))
        assert twin.round.hands != round_.hands
        moves.add(make_bot(name, Seeded(1)).choose(view(twin, me)))
    assert len(moves) == 1


def test_expert_plays_legally_under_any_rules_and_always_knocks():
    for seed in range(12):
        game = random_game(Seeded(seed, 4))
        bots = [Expert(Seeded(seed), 8), *[make_bot("greedy")] * (len(game.players) - 1)]
        game = play_game(game, bots, Seeded(seed))
        assert all(move.action != "miss" for past in game.history for move in past.moves)


def test_the_views_of_another_referee_are_understood():
    from mexican_train.bots.kernel.playouts import Playouts

    for line in (CASES / "views.jsonl").read_text(encoding="utf-8").splitlines():
        seen = View.parse(line)
        assert Playouts(seen, 1).scores.keys() == {move for move in seen.legal if move.tile}


@pytest.mark.parametrize(
    "changes",
    [
        {"moves": ()},
        {"hub": 99},
        {"boneyard": 5000},
        {"hand_sizes": (-3, 10**30, 2, 2)},
        {"used_hubs": (10**30,)},
        {"trains": ((Laid(40, 40),),) * 5},
        {"legal": (Move(0, "play", Tile(30, 1), 0), Move(0, "play", Tile(2, 1), 1))},
    ],
    ids=lambda changes: next(iter(changes)),
)
@pytest.mark.parametrize("name", ["strong", "expert"])
def test_a_view_that_no_round_leads_to_is_answered_as_planner_would(name, changes):
    game = with_a_choice(15)
    seen = replace(view(game, game.turn), **changes)
    assert make_bot(name).choose(seen) == make_bot("planner").choose(seen)


def test_late_in_a_game_the_nearest_rival_matters_and_earlier_the_margin_does():
    game = with_a_choice(0)
    seen = replace(view(game, game.turn), legal=(Move(0, "draw"),), totals=(100, 95, 300, 300))
    beats_the_rival, beats_the_rest = points = np.array([[5.0, 20, 0, 0], [0, 2, 60, 60]])
    assert np.argmax(worth(points, replace(seen, used_hubs=tuple(range(12))))) == 0
    assert np.array_equal(worth(points, replace(seen, used_hubs=(1, 2))), margins(points, 0))
    assert margins(beats_the_rest, 0) > margins(beats_the_rival, 0)


def test_the_shipped_network_is_small_and_beats_planner():
    assert len((files("mexican_train.bots") / "strong.npz").read_bytes()) < 1_000_000
    series, tally = (
        Series(("strong", "planner", "planner", "planner"), Rules(), 77, 1, every_seat=True),
        Tally(),
    )
    tally.count(series.play(range(3000)))
    margin = tally.measures(series, 0)["margin"]
    assert margin.mean - margin.error > 3.5


def test_commands_that_need_no_kernel_do_not_import_it(tmp_path):
    code = (
        "import atexit, sys; atexit.register(lambda: print('numba' in sys.modules));"
        "import mexican_train.web.serving.server; from mexican_train.cli import main; main()"
    )
    for arguments in (
        ["--help"],
        ["bot", "planner"],
        ["simulate", "--bots", "planner,greedy", "--games", "1"],
    ):
        output = subprocess.check_output([sys.executable, "-c", code, *arguments], input="", text=True)
        assert output.endswith("False\n")


def test_the_kernel_works_without_a_folder_for_its_cache(tmp_path):
    (tmp_path / "file").touch()
    code = "from mexican_train.bots.kernel.compiling import entry; print(entry(lambda x: 2 * x)(21))"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache")}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True) == "42\n"
