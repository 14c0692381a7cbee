"""What a person can ask of a table."""

from __future__ import annotations

from typing import Literal

from mexican_train.logs.models import SentCommand
from mexican_train.tables.entries import Colour, Pace, Reaction, TurnSeconds


class _Command(SentCommand):
    #: The `position` of the view that the sender was looking at.
    position: int


class MakeMove(_Command):
    type: Literal["move"]
    move: str


class TakeBack(_Command):
    type: Literal["take-back"]


class Step(_Command):
    """In a lesson."""

    type: Literal["step"]
    to: Literal["next", "back"]


class Ready(_Command):
    type: Literal["ready"]


class Start(_Command):
    type: Literal["start"]


class End(_Command):
    type: Literal["end"]


class Rematch(_Command):
    type: Literal["rematch"]


class PlayOn(_Command):
    type: Literal["play-on"]


class Join(_Command):
    type: Literal["join"]
    name: str
    colour: Colour | None = None


class Rename(_Command):
    type: Literal["rename"]
    name: str
    #: Which of the sender's seats, if they have several.
    seat: str | None = None


class SetColour(_Command):
    type: Literal["colour"]
    colour: Colour
    seat: str | None = None


class AddBot(_Command):
    type: Literal["add-bot"]
    bot: str


class Remove(_Command):
    type: Literal["remove"]
    seat: str


class Order(_Command):
    type: Literal["order"]
    seats: list[str]


class MakeHost(_Command):
    type: Literal["make-host"]
    seat: str


class StandIn(_Command):
    type: Literal["stand-in"]
    seat: str
    on: bool


class SetPace(_Command):
    type: Literal["pace"]
    pace: Pace


class ForgetDevices(_Command):
    """End what private links to the sender's seats have given. It is not logged."""

    type: Literal["forget-devices"]


class Ask(_Command):
    type: Literal["ask"]
    seat: str
    #: Needed when the seat is a bot's.
    name: str = ""


class Answer(_Command):
    type: Literal["answer"]
    request: str
    agree: bool


class Reclaim(_Command):
    type: Literal["reclaim"]


class Readmit(_Command):
    type: Literal["readmit"]
    seat: str


class SetTimer(_Command):
    type: Literal["turn-timer"]
    seconds: TurnSeconds


class Say(_Command):
    type: Literal["say"]
    text: str


class React(_Command):
    type: Literal["react"]
    reaction: Reaction


class Uncover(_Command):
    """For a sender with several seats: show this socket the hand of the seat to move. It is not logged."""

    type: Literal["uncover"]


class Look(_Command):
    """Whether this socket's page is on the screen. It is not logged."""

    type: Literal["look"]
    on: bool


class ReadChat(_Command):
    """The sender has read the lines up to `seq`. It is not logged."""

    type: Literal["read-chat"]
    seq: int


Command = (
    MakeMove
    | TakeBack
    | Step
    | Ready
    | Start
    | End
    | Rematch
    | PlayOn
    | Join
    | Rename
    | SetColour
    | AddBot
    | Remove
    | Order
    | MakeHost
    | StandIn
    | SetPace
    | Ask
    | Answer
    | Reclaim
    | Readmit
    | SetTimer
    | Say
    | React
)
