"""The loop in which bots play."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train.bots import Bot
from mexican_train.engine.game import Game, apply, deal, legal_moves
from mexican_train.engine.state import Deal
from mexican_train.engine.views import view


def play_round(game: Game, tiles: Deal, bots: Sequence[Bot]) -> Game:
    """Deal these tiles and play the round out, one bot to a seat. A forced move is made without asking."""
    game = deal(game, tiles)
    while legal := legal_moves(game):
        seat = legal[0].seat
        game = apply(game, legal[0] if len(legal) == 1 else bots[seat].choose(view(game, seat)))
    return game
