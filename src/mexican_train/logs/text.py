"""Limits on what people type."""

from __future__ import annotations

import re
import unicodedata

from mexican_train.refusals import Refusal

MAX_NAME = 40
MAX_CHAT_LINE = 500

# Control characters, lone surrogates, and the marks that would reverse the text around a name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str) -> str:
    return " ".join(_UNSAFE.sub(" ", unicodedata.normalize("NFC", text)).split())


def clean_name(text: str) -> str:
    name = one_line(text)
    if not name:
        raise Refusal("name-empty")
    if len(name) > MAX_NAME:
        raise Refusal("name-too-long", most=MAX_NAME)
    return name


def clean_chat_line(text: str) -> str:
    line = one_line(text)
    if not line:
        raise Refusal("chat-empty")
    if len(line) > MAX_CHAT_LINE:
        raise Refusal("chat-too-long", most=MAX_CHAT_LINE)
    return line
