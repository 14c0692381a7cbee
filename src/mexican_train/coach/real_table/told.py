"""What a player tells of a table. The player is seat 0, and it is their turn."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from mexican_train.engine.moves import MEXICAN, train_name
from mexican_train.engine.rules import MAX_PLAYERS, MIN_PLAYERS, SETS
from mexican_train.engine.tiles import full_set

#: What a move leaves the player to do.
Next = Literal["go-on", "wait", "knock", "out"]

_Number = Annotated[int, Field(ge=0, le=max(SETS))]
_Count = Annotated[int, Field(ge=0, le=len(full_set(max(SETS))))]
_Tiles = Annotated[list[str], Field(max_length=len(full_set(max(SETS))))]


class ToldTrain(BaseModel):
    #: Null if it has not been started.
    end: _Number | None = None
    #: Its last tiles as they lie, if any are known. An open double is one.
    tiles: _Tiles = []
    marker: bool = False
    #: A rival's tiles. Null is as many as were dealt.
    held: _Count | None = None


class Told(BaseModel):
    hub: _Number
    hand: _Tiles
    #: The player's own, the rivals' in playing order, and the Mexican train.
    trains: Annotated[list[ToldTrain], Field(min_length=MIN_PLAYERS + 1, max_length=MAX_PLAYERS + 1)]
    #: The names of their trains, oldest first.
    open_doubles: Annotated[list[str], Field(max_length=MAX_PLAYERS + 1)] = []
    #: Null leaves it to a guess.
    boneyard: _Count | None = None
    #: What the player has laid in this turn, and the tile that they have drawn since.
    so_far: Literal["nothing", "double", "run"] = "nothing"
    drawn: str | None = None

    @property
    def players(self) -> int:
        return len(self.trains) - 1

    @property
    def train_names(self) -> dict[str, int]:
        return {train_name(train): train for train in (*range(self.players), MEXICAN)}
