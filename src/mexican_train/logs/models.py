"""The bases of what is stored in a log, and of what is sent to a client or by one."""

from __future__ import annotations

import sys
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, ValidatorFunctionWrapHandler, WrapValidator

from mexican_train.logs.person import Person


def _known_zone(name: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(name)
    except OSError:  # Pydantic 2.12 lets it through for a folder of zones, such as "Europe".
        raise ValueError("no such time zone") from None


Zone = Annotated[ZoneInfo, WrapValidator(_known_zone)]


class Frozen(BaseModel):
    # In a browser each page starts Python anew, and uses few of them. A server's threads must not race to build one.
    model_config = ConfigDict(frozen=True, defer_build=sys.platform == "emscripten")


class Sent(BaseModel):
    """Its schema is built on first use, so that a server starts sooner. Only the event loop's thread may use one."""

    model_config = ConfigDict(defer_build=True)


class SentCommand(Sent):
    model_config = ConfigDict(frozen=True, strict=True)

    #: Chosen by the sender. A command that is sent again under the same id applies once.
    id: str = Field(min_length=1, max_length=64, pattern=r"^[!-~]+$")

    def keys_for(self, person: Person) -> list[str]:
        return command_keys(person, self.id)


def command_keys(person: Person, command_id: str) -> list[str]:
    """Two persons may choose the same id. The first key is stored, and the others are from before a join."""
    return [f"{own[:16]}:{command_id}" for own in (person.id, *person.ids - {person.id})]


class InBook(Frozen):
    """The record book that a game is kept in."""

    id: str
    #: How often the group's link had been replaced by then.
    link_number: int = 0
