"""The one way to say no: a code with parameters, which an edge puts into words.

The codes are a type, so mypy fails on one that is mistyped. A test fails on one that has no words.
"""

from __future__ import annotations

from typing import Any, Literal

from mexican_train.phrases import Phrase

#: A move or a choice of rules that the referee does not accept.
RuleCode = Literal[
    "no-round", "not-your-turn", "knock-due", "no-knock-due", "no-such-train", "not-in-hand", "drawn-tile-only",
    "run-own-train", "cover-double", "oldest-double", "two-trains", "start-own-train", "train-closed",
    "does-not-fit", "second-double", "own-train-first", "must-play", "must-draw", "already-drew", "boneyard-empty",
    "play-or-stop", "nothing-to-stop", "bad-move", "bad-tile", "unknown-preset", "option-value", "hand-size",
    "round-count", "first-hub", "all-trains", "player-count", "deal-too-big",
]  # fmt: skip
#: A record, a view or a checkpoint that cannot be read.
FileCode = Literal[
    "unknown-option", "round-unfinished", "hand-count", "dealt-size", "not-one-set", "empty", "not-text",
    "cut-short", "not-json", "too-deep", "long-number", "repeated-key", "missing-key", "wrong-type",
    "unknown-format", "inconsistent",
]  # fmt: skip
#: What may not be done at a table.
TableCode = Literal[
    "stale", "not-seated", "not-your-seat", "no-such-seat", "no-such-bot", "host-only", "not-started",
    "already-started", "already-seated", "game-over", "game-not-over", "round-not-over", "take-back-off",
    "too-late-to-take-back", "table-full", "last-person", "seat-of-a-bot", "name-empty", "name-too-long",
    "name-taken", "cannot-play-on",
    "colour-taken", "chat-empty", "chat-too-long", "dead-link", "already-asked", "too-many-requests", "no-next-round",
    "seat-promised", "no-such-request", "not-yours-to-answer", "hints-off", "follow-the-lesson",
    "nothing-to-review", "no-such-round", "review-failed", "coach-busy", "too-many-saved", "too-many-tabs",
    "too-many-spectators", "cannot-replay", "removed-by-host", "nothing-to-reclaim", "daily-is-fixed", "daily-closed",
    "ask-at-the-rematch", "rules-name-taken", "too-many-borrowers", "needs-numba", "no-such-puzzle",
]  # fmt: skip
#: What may not be done with a score pad or a record book.
ScoreCode = Literal[
    "keeper-only", "changed-meanwhile", "score-too-big", "hub-outside-set", "no-rounds", "bad-day", "no-such-book",
    "book-keeper-only", "dead-keeper-link", "too-many-members", "no-such-member", "played-together",
    "wrong-book-name", "pad-closed", "not-added", "too-few-players", "member-tied", "bad-time", "bad-season",
    "too-many-seasons", "no-such-evening", "evening-over", "games-unfinished", "too-few-present",
    "nothing-to-undo", "private-link-stands", "season-name-taken", "too-many-games",
]  # fmt: skip
#: What may not be done with a person's devices and notifications.
PersonCode = Literal[
    "dead-code", "code-for-another", "dead-recovery-link", "same-table", "shut-out", "no-such-device", "not-confirmed",
    "push-off", "push-service", "push-keys", "no-such-person", "too-many-companions",
]  # fmt: skip
#: A request that the server cannot serve.
ServerCode = Literal[
    "no-such-table", "no-such-code", "no-such-page", "no-cookie", "unreadable", "too-big", "too-fast",
    "too-many-tables", "too-many-guesses", "not-stored", "server-full", "bad-input",
    "device-full", "needs-server", "not-on-device", "not-downloaded", "counter-busy",
]  # fmt: skip
Code = Literal[RuleCode, FileCode, TableCode, ScoreCode, PersonCode, ServerCode]


class Refusal(ValueError):
    """Something that will not be done. Nothing has changed. `str()` gives the place and the cause in English."""

    def __init__(self, code: Code, /, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params
        self.place = ""

    def at(self, place: str) -> Refusal:
        """Note where in a larger input this arose. The outermost place is named first."""
        self.place = f"{place}, {self.place}" if self.place else place
        return self

    def _cause(self) -> str:
        return self.code

    def __str__(self) -> str:
        return f"{self.place}: {self._cause()}" if self.place else self._cause()


class BadInput(Refusal):
    """Something that a person typed or saved cannot be read. Its one parameter says where and why."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__("bad-input", cause=phrase)
        self.args, self.phrase = (phrase,), phrase

    def _cause(self) -> str:
        return str(self.phrase)
