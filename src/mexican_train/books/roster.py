"""Who a record book knows, and whom a name in a game stands for."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from mexican_train.logs.models import Frozen


class Name(Frozen):
    #: In lower case.
    text: str
    #: Once it has been given to somebody else: when the last game started in which it is still this member's.
    until: float | None = None
    #: The games from before that which were still going on without it. There it can only be a latecomer's.
    but: tuple[str, ...] = ()


class Member(Frozen):
    #: It never changes.
    key: str
    name: str
    #: The present one, and those from before.
    names: tuple[Name, ...]
    #: A `nickname` was never more than another name for whoever it is merged into.
    status: Literal["member", "guest", "nickname"] = "member"
    merged_into: str = ""
    #: For somebody who was only typed into a game's form: when the latest game before that one started.
    expected_after: float | None = None

    @staticmethod
    def called(name: str, key: str) -> "Member":
        return Member(key=key, name=name, names=(Name(text=name.casefold()),))

    def changed(self, **changes: object) -> "Member":
        return self.model_copy(update=changes)


class Roster:
    def __init__(self, entries: Sequence[Member]) -> None:
        self._by_key = {member.key: member for member in entries}
        self._bearers: defaultdict[str, list[tuple[float, str, tuple[str, ...]]]] = defaultdict(list)
        for member in entries:
            for name in member.names:
                self._bearers[name.text].append((math.inf if name.until is None else name.until, member.key, name.but))

    def with_key(self, key: str) -> Member:
        """After every merge."""
        member = self._by_key[key]
        while member.merged_into:
            member = self._by_key[member.merged_into]
        return member

    def has_had(self, key: str, name: str) -> bool:
        return any(self.with_key(bearer[1]) is self.with_key(key) for bearer in self._bearers.get(name.casefold(), ()))

    def called(self, name: str, started: float = math.inf, game: str = "") -> Member | None:
        """In a game that started then, or else in the next."""
        bearers = [
            bearer
            for bearer in self._bearers.get(name.casefold(), ())
            if started <= bearer[0] and game not in bearer[2]
        ]
        return self.with_key(min(bearers)[1]) if bearers else None
