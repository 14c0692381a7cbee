"""From what the person types to a move. Whether it is legal is for the referee to say."""

from __future__ import annotations

import re
from typing import Final

from mexican_train.engine.errors import quote
from mexican_train.engine.moves import MEXICAN, Move, train_name
from mexican_train.engine.tiles import Tile
from mexican_train.engine.views import View

HELP: Final = """\
  2          the move with that number; Enter alone makes a forced move
  12-5       that tile, where it has only one place to go
  12-5 M     that tile on a train: M, a seat's number, or own
  draw, pass, knock, miss, stop   or d, p, k, s
  scores     the score sheet
  quit       leave; the game is saved after every move"""

_ACTIONS = ("draw", "pass", "knock", "miss", "stop")
_INITIALS = {"d": "draw", "p": "pass", "k": "knock", "s": "stop"}
_PLAY = re.compile(r"(?:play )?\[?([0-9]{1,2})[- ]([0-9]{1,2})\]?(?: (?:on )?(m|own|[0-9]{1,2}))?")


class UnclearAnswer(Exception):
    """An answer that names no one move."""


def numbered_moves(view: View) -> list[Move]:
    """Plays by train, own train first, and then what else is legal."""
    plays = [move for move in view.legal if move.tile]
    plays.sort(key=lambda move: move.tile or (), reverse=True)
    plays.sort(key=lambda move: (move.train != view.seat, move.train))
    return plays + [move for move in view.legal if not move.tile]


def move_for(answer: str, view: View) -> Move:
    """`answer` is in lower case, with single spaces."""
    moves = numbered_moves(view)
    seat = moves[0].seat
    by_number = {str(number): move for number, move in enumerate(moves, 1)}
    if answer in by_number:
        return by_number[answer]
    if not answer and len(moves) == 1:
        return moves[0]
    if (action := _INITIALS.get(answer, answer)) in _ACTIONS:
        return Move.parse(f"{seat} {action}")
    match = _PLAY.fullmatch(answer)
    if not match:
        problem = f"{quote(answer)} is not a move. " if answer else ""
        raise UnclearAnswer(f"{problem}Type a number from the list, a tile like 12-5, or help.")
    tile = Tile(int(match[1]), int(match[2]))
    if match[3]:
        return Move.parse(f"{seat} play {tile} {seat if match[3] == 'own' else match[3]}")
    return Move(seat, "play", tile, _train_meant(tile, seat, view))


def _train_meant(tile: Tile, seat: int, view: View) -> int:
    legal = [move.train for move in view.legal if move.tile == tile and move.train is not None]
    if len(legal) > 1:
        ways = " or ".join(f"{tile} {train_name(train)}" for train in legal)
        raise UnclearAnswer(f"{tile} can go on more than one train. Type {ways}.")
    # For a tile with no legal place, a train that it fits draws the most telling refusal.
    trains = (seat, MEXICAN, *range(len(view.hand_sizes)))
    fitting = [train for train in trains if view.end(train) in tile]
    return (*legal, *fitting, *view.open_doubles, seat)[0]
