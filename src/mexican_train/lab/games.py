"""The loop in which bots play."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train.bots import Bot
from mexican_train.engine.chance import Chance
from mexican_train.engine.game import Game, apply, deal, legal_moves, shuffle
from mexican_train.engine.state import Deal
from mexican_train.engine.views import view


def play_round(game: Game, tiles: Deal, bots: Sequence[Bot]) -> Game:
    """Deal these tiles and play the round out, one bot to a seat. A forced move is made without asking."""
    game = deal(game, tiles)
    while legal := legal_moves(game):
        seat = legal[0].seat
        game = apply(game, legal[0] if len(legal) == 1 else bots[seat].choose(view(game, seat)))
    return game


def play_game(game: Game, bots: Sequence[Bot], chance: Chance) -> Game:
    """Play every round that is left, shuffling with `chance`."""
    while not game.finished:
        game = play_round(game, shuffle(game, chance), bots)
    return game
