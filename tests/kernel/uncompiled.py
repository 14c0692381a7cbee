"""Positions under random rules, and what the kernel makes of them. Run as a program, it answers without Numba."""

import json
import sys

from mexican_train import Seeded, apply, deal, legal_moves, shuffle, view
from mexican_train.bots import make_bot
from mexican_train.coach.hints import network_hint
from tests.engine.random_games import pick, random_game


def views_with_a_choice(seeds):
    """Half of the moves are `planner`'s. The others are of any kind, free draws and early stops among them."""
    planner = make_bot("planner")
    for seed in seeds:
        chance = Seeded(seed, 24)
        game = random_game(chance)
        while not game.finished and len(game.history) < 2:
            if game.turn is None:
                game = deal(game, shuffle(game, chance))
                continue
            seen = view(game, game.turn)
            if len(seen.legal) > 1:
                yield seen
            game = apply(game, planner.choose(seen) if chance.randrange(2) else pick(legal_moves(game), chance))


def answer(seen):
    from mexican_train.bots.kernel.position import Position

    with_hint = len(seen.moves) % 8 == 0
    return {
        "scores": {str(move): score for move, score in Position(seen).scores.items()},
        "moves": [str(make_bot(name, Seeded(len(seen.moves))).choose(seen)) for name in ("strong", "tricky")],
        "hint": [advice.to_json() for advice in network_hint(seen, "ABCDEFGHIJKL")] if with_hint else None,
    }


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(("numba", "llvmlite", "platformdirs", "multiprocessing")))
    json.dump([answer(seen) for seen in views_with_a_choice(map(int, sys.argv[1:]))], sys.stdout)
