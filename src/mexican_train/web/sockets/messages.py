"""Everything that crosses a socket. The client's types are generated from these."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from mexican_train.logs.models import Sent
from mexican_train.pads.commands import PadCommand
from mexican_train.pads.views import PadView
from mexican_train.tables.commands.models import Command, ForgetDevices, Look, ReadChat, Uncover
from mexican_train.tables.views.models import ChatLine, ReplayStep, TableView


class Ping(Sent):
    type: Literal["ping"]


class Pong(Sent):
    type: Literal["pong"] = "pong"


class Ack(Sent):
    """The command is committed. The view that shows it has already been sent."""

    type: Literal["ack"] = "ack"
    id: str


class Refused(Sent):
    type: Literal["refused"] = "refused"
    #: Null when the refusal is not of a command, or the command's id could not be read.
    id: str | None
    code: str
    text: str


class Chat(Sent):
    type: Literal["chat"] = "chat"
    lines: list[ChatLine]
    #: The `seq` up to which this person had read the chat when the socket opened.
    read: int


class Replay(Sent):
    """At a slow table, the round before each move since this person's last turn."""

    type: Literal["replay"] = "replay"
    round_number: int
    steps: list[ReplayStep]


class Line(Sent):
    """For a bot, on its turn: its view as the bot protocol has it."""

    type: Literal["line"] = "line"
    position: int
    line: str


Reply = Ack | Refused | Pong
ClientMessage = Command | Uncover | Look | ForgetDevices | ReadChat | Ping
ServerMessage = TableView | Chat | Replay | Line | Reply
PadClientMessage = PadCommand | Ping
PadServerMessage = PadView | Reply

_BY_TYPE, _LAZY = Field(discriminator="type"), Sent.model_config
read_for_table = TypeAdapter[ClientMessage](Annotated[ClientMessage, _BY_TYPE], config=_LAZY).validate_json
read_for_pad = TypeAdapter[PadClientMessage](Annotated[PadClientMessage, _BY_TYPE], config=_LAZY).validate_json
