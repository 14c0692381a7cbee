"""The game record: rules, actual shuffles and moves, as JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, Final

from mexican_train.engine.errors import Unreadable, quote
from mexican_train.engine.game import Game, apply, deal, new_game
from mexican_train.engine.moves import Move
from mexican_train.engine.reading import expect, field, items, list_field, load_json, place
from mexican_train.engine.rules import Rules
from mexican_train.engine.seals import read_salt
from mexican_train.engine.state import Deal
from mexican_train.engine.tiles import Tile

FORMAT: Final = "mexican-train/1"


def read_record(data: str | bytes) -> Game:
    """Replay a record. A `Refusal` names the place and the cause of the first fault."""
    record = expect(load_json(data, "record"), dict)
    if field(record, "format", str) != FORMAT:
        raise Unreadable("unknown-format", found=quote(record["format"]), known=quote(FORMAT))
    options = field(record, "rules", dict)
    with place("rules"):
        rules = Rules.from_json(options)
    game = new_game(list_field(record, "players", str, str), rules)
    for number, round_ in enumerate(field(record, "rounds", list), 1):
        with place(f"round {number}"):
            game = _replay_round(game, expect(round_, dict))
    return game


def _replay_round(game: Game, round_: Mapping[str, Any]) -> Game:
    hands = list_field(round_, "hands", list, lambda hand: items(hand, str, Tile.parse))
    salt = read_salt(field(round_, "salt", str)) if "salt" in round_ else None
    game = deal(game, Deal(hands, list_field(round_, "boneyard", str, Tile.parse), salt))
    for number, text in enumerate(field(round_, "moves", list), 1):
        with place(f"move {number}"):
            move = Move.parse(expect(text, str))
        with place(f"move {number} ({quote(text)})"):
            game = apply(game, move)
    return game


def write_record(game: Game, *, finished_only: bool = False) -> str:
    """The record as JSON text, one round to a line.

    An unfinished round shows every hand, so pass `finished_only` for a record that players will see.
    """
    rounds = [_round_json(past.deal, past.moves) for past in game.history]
    if game.round and not game.round.result and not finished_only:
        rounds.append(_round_json(game.round.deal, game.round.moves))
    lines = ",".join(f"\n  {json.dumps(round_)}" for round_ in rounds)
    return (
        f'{{"format": "{FORMAT}",\n'
        f' "rules": {json.dumps(game.rules.to_json() | {"first_hub": game.rules.top_hub})},\n'
        f' "players": {json.dumps(game.players)},\n'
        f' "rounds": [{lines}]}}\n'
    )


def _round_json(tiles: Deal, moves: Sequence[Move]) -> dict[str, Any]:
    return {
        "hands": [[str(tile) for tile in hand] for hand in tiles.hands],
        "boneyard": [str(tile) for tile in tiles.boneyard],
        "moves": [str(move) for move in moves],
        **({"salt": tiles.salt} if tiles.salt else {}),
    }
