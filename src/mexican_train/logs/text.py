"""Limits on what people type."""

from __future__ import annotations

from collections.abc import Sequence

from mexican_train.plain_text import one_line
from mexican_train.refusals import Refusal

MAX_NAME = 40
MAX_CHAT_LINE = 500


def clean_name(text: str) -> str:
    name = one_line(text)
    if not name:
        raise Refusal("name-empty")
    if len(name) > MAX_NAME:
        raise Refusal("name-too-long", most=MAX_NAME)
    return name


def require_distinct(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    if twice := [name for name in names if folded.count(name.casefold()) > 1]:
        raise Refusal("name-taken", name=twice[0])


def clean_chat_line(text: str) -> str:
    line = one_line(text)
    if not line:
        raise Refusal("chat-empty")
    if len(line) > MAX_CHAT_LINE:
        raise Refusal("chat-too-long", most=MAX_CHAT_LINE)
    return line
