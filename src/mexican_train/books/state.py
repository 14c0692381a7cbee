"""A record book's own state: its name, its two links, and who is who. Its games are logs of their own."""

from __future__ import annotations

from typing import Literal

from pydantic import AliasChoices, AliasPath, Field

from mexican_train.logs.models import Frozen
from mexican_train.refusals import Refusal


class Book(Frozen):
    """Each entry is the whole book after a change. It is stored, so a field may be added but never changed."""

    kind: Literal["book"] = "book"
    name: str = ""
    #: The end of the link that the group shares. It is also the log's code.
    link: str = ""
    #: Digests of the keeper's devices, and of the private link that adds one.
    keepers: tuple[str, ...] = ()
    keeper_link: str | None = None
    #: The members who were named by hand. Anyone who has played is a member too.
    members: tuple[str, ...] = ()
    #: For a name in lower case, the member that it stands for.
    aliases: dict[str, str] = Field(default_factory=dict)

    def changed(self, **changes: object) -> list[Book]:
        return [self.model_copy(update=changes)]

    def require_keeper(self, device: str) -> Book:
        if device not in self.keepers:
            raise Refusal("book-keeper-only")
        return self


class BookSummary(Frozen):
    """Enough to list a book. Those that were stored with a game's summary have their name first in `names`."""

    name: str = Field(validation_alias=AliasChoices("name", AliasPath("names", 0)))
