"""Moves in a player's words, for hints and reviews."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from mexican_train import MEXICAN, Move
from mexican_train.phrases import N_
from mexican_train.web.language import Language

VERDICTS = {"fine": N_("Fine"), "inaccuracy": N_("Inaccuracy"), "mistake": N_("Mistake"), "blunder": N_("Blunder")}
_ACTIONS = {
    "draw": N_("Draw a tile"),
    "pass": N_("Pass"),
    "knock": N_("Knock"),
    "miss": N_("Miss the knock"),
    "stop": N_("End the run"),
}


_DEEDS = {
    "draw": N_("drew"),
    "pass": N_("passed"),
    "knock": N_("knocked"),
    "miss": N_("missed the knock"),
    "stop": N_("ended the run"),
}


def shown_move(move: Move, names: Sequence[str], language: Language, *, past: bool = False) -> dict[str, Any]:
    """`laid` is the tile as it lies in the train, if the move is a play."""
    _, laid = language.gettext, str(move).split()[2] if move.tile else None
    if move.train is None:
        text = _((_DEEDS if past else _ACTIONS)[move.action])
    elif move.train == MEXICAN:
        text = _("{tile} on the Mexican train", tile=laid)
    elif move.train == move.seat:
        text = _("{tile} on own train", tile=laid)
    else:
        text = _("{tile} on {name}’s train", tile=laid, name=names[move.train])
    return {"move": str(move), "laid": laid, "text": text}
