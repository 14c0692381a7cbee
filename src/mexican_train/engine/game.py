"""A whole game, and the referee's verbs."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mexican_train.engine.chance import Chance
from mexican_train.engine.dealing import shuffle_deal, start_round
from mexican_train.engine.errors import IllegalMove, InvalidRules
from mexican_train.engine.legality import legal_in
from mexican_train.engine.moves import Move
from mexican_train.engine.ranking import Tally, places
from mexican_train.engine.rules import Rules
from mexican_train.engine.state import Deal, Result, Round
from mexican_train.engine.transition import advance


@dataclass(frozen=True, slots=True)
class FinishedRound:
    deal: Deal
    moves: tuple[Move, ...]
    result: Result


@dataclass(frozen=True, slots=True)
class Game:
    """Everything about a game, hidden tiles included. Hand a player `view(game, seat)`, never this."""

    rules: Rules
    players: tuple[str, ...]
    history: tuple[FinishedRound, ...] = ()
    #: The latest round. It stays on the table after it has ended, until the next deal.
    round: Round | None = None

    @property
    def results(self) -> tuple[Result, ...]:
        return tuple(past.result for past in self.history)

    @property
    def used_hubs(self) -> tuple[int, ...]:
        """The hubs of the finished rounds."""
        return tuple(past.result.hub for past in self.history)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points over the finished rounds."""
        return total_points(self.results, len(self.players))

    @property
    def turn(self) -> int | None:
        """The seat to move; None between rounds."""
        return self.round.turn.seat if self.round and not self.round.result else None

    @property
    def finished(self) -> bool:
        return len(self.history) == self.rules.rounds

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats that would win if the game ended now."""
        results = self.results
        tallies = [
            Tally(total, [result.scores[seat] for result in results], sum(result.out == seat for result in results))
            for seat, total in enumerate(self.totals)
        ]
        return tuple(seat for seat, place in enumerate(places(tallies, self.rules.tie_break)) if place == 1)

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is finished."""
        return self.leaders if self.finished else ()


def total_points(results: Sequence[Result], players: int) -> tuple[int, ...]:
    return tuple(map(sum, zip(*[result.scores for result in results], strict=True))) or (0,) * players


def new_game(players: Sequence[str], rules: Rules | None = None) -> Game:
    """A game that waits for its first deal."""
    return Game((rules or Rules()).for_players(len(players)), tuple(players))


def shuffle(game: Game, chance: Chance | None = None) -> Deal:
    """Shuffle for the next round, with the system's randomness unless `chance` is given."""
    _check_between_rounds(game)
    return shuffle_deal(game.rules, len(game.players), game.used_hubs, chance or random.SystemRandom())


def deal(game: Game, tiles: Deal) -> Game:
    """Start the next round from these tiles. The hub is found and laid at once."""
    _check_between_rounds(game)
    return replace(game, round=start_round(game.rules, len(game.players), game.results, tiles))


def legal_moves(game: Game) -> tuple[Move, ...]:
    """What the seat to move may do. Empty only between rounds."""
    return legal_in(game.round) if game.round else ()


def apply(game: Game, move: Move | str) -> Game:
    """The game after a move. Raises `IllegalMove`, which names the rule, if it is not legal."""
    move = Move.parse(move) if isinstance(move, str) else move
    if game.round is None:
        raise IllegalMove("no-round")
    round_ = advance(game.round, move)
    history = game.history
    if round_.result:
        history += (FinishedRound(round_.deal, round_.moves, round_.result),)
    return Game(game.rules, game.players, history, round_)


def _check_between_rounds(game: Game) -> None:
    if game.finished:
        raise InvalidRules("game-over", rounds=game.rules.rounds)
    if game.turn is not None:
        raise InvalidRules("round-unfinished")
