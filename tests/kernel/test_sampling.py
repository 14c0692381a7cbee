"""The deals that `expert` and the coach sample."""

from dataclasses import replace

import numpy as np
import pytest

from mexican_train import Deal, Rules, Seeded, Tile, apply, deal, legal_moves, shuffle, view
from mexican_train.bots.kernel.playouts import Playouts
from tests.engine.random_games import pick, random_game
from tests.support.seeding import find_position


def tile_of(code):
    return Tile(int(code) >> 5, int(code) & 31)


def sampled_game(game, playouts):
    """Replay the round on the referee, from a deal that gives each rival the tiles that were sampled for it."""
    round_, me, hidden = game.round, game.turn, playouts.hidden
    players, hub = len(game.players), Tile(round_.hub, round_.hub)
    taken = [list(map(tile_of, hidden.tiles[hidden.first[seat] : hidden.first[seat + 1]])) for seat in range(players)]
    if game.rules.hub != "countdown":
        # The hub was the last tile to come to its holder before play.
        size = playouts.boards[0].sizes[round_.starter]
        taken[round_.starter].insert(size, hub)
    hands = [tuple(tiles[: game.rules.hand]) for tiles in taken]
    hands[me], later = round_.deal.hands[me], [iter(tiles[game.rules.hand :]) for tiles in taken]
    drawers = [event.seat for event in round_.events if event.kind == "drew"]
    drawn = [
        real if seat == me else next(later[seat]) for seat, real in zip(drawers, round_.deal.boneyard, strict=False)
    ]
    rest = map(tile_of, hidden.tiles[hidden.held : hidden.count])
    twin = deal(replace(game, round=None), Deal(tuple(hands), (*drawn, *rest)))
    for move in round_.moves:
        if twin.turn is None:
            return None  # That nobody found the round blocked is the one thing that the sampler does not use.
        twin = apply(twin, move)
    return twin if twin.turn is not None else None


def test_every_sampled_deal_would_have_shown_the_seat_the_same_round():
    checked = differing = 0
    long_rounds_with_markers = (659, 666, 811, 1633, 1989)
    for seed in (*range(120), *long_rounds_with_markers):
        chance = Seeded(seed, 3)
        game = random_game(chance)
        while not game.finished:
            if game.turn is None:
                game = deal(game, shuffle(game, chance))
            if chance.randrange(40) == 0 and max(map(len, game.round.hands)) < 25:
                seen = view(game, game.turn)
                playouts = Playouts(seen, seed)
                playouts.points(seen.legal[:1], 3)
                twin = sampled_game(game, playouts)
                if twin:
                    assert replace(view(twin, game.turn), hand=()) == replace(seen, hand=())
                    checked, differing = checked + 1, differing + (twin.round.hands != game.round.hands)
            game = apply(game, pick(legal_moves(game), chance))
    assert checked > 200
    assert differing > checked * 0.8


def test_before_any_move_every_hidden_tile_is_as_likely_as_the_next():
    game = find_position(lambda game: not game.round.moves, 3, Rules("classic", set=6))
    playouts, held = Playouts(view(game, 0), 1), np.zeros((7, 7))
    for _ in range(3000):
        playouts.points((), 1)
        held += playouts.rounds[0]["hands"][1]["partners"][:7, None] >> np.arange(7) & 1
    shares = [held[tile] / 3000 for tile in (*game.round.hands[1], *game.round.hands[2], *game.round.boneyard)]
    assert shares == pytest.approx([6 / 21] * 21, abs=0.04)


def test_weighing_the_rivals_plays_finds_more_of_their_tiles_than_chance_would():
    found = by_chance = 0
    for moves in range(36, 56):
        game = find_position(
            lambda game, moves=moves: len(game.round.moves) == moves and game.turn == moves % 4, bot="planner"
        )
        playouts, rivals = (
            Playouts(view(game, game.turn), 1),
            [seat for seat in range(4) if seat != game.turn],
        )
        hidden = len(game.round.boneyard) + sum(len(game.round.hands[seat]) for seat in rivals)
        for _ in range(40):
            playouts.points((), 3)
            for seat in rivals:
                partners = playouts.rounds[0]["hands"][seat]["partners"]
                found += sum(partners[high] >> low & 1 for high, low in game.round.hands[seat])
                by_chance += len(game.round.hands[seat]) ** 2 / hidden
    assert found > 1.3 * by_chance
