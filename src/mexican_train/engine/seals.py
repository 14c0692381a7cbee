"""A deal's seal: shown when the tiles are dealt, it gives none of them away, and no other deal matches it."""

from __future__ import annotations

import hashlib
import re
import secrets

from mexican_train.engine.errors import Unreadable, quote
from mexican_train.engine.state import Deal

_SALT = re.compile(r"[0-9a-fA-F]{32,}")


def new_salt() -> str:
    return secrets.token_hex(16)


def read_salt(text: str) -> str:
    if not _SALT.fullmatch(text):
        raise Unreadable("wrong-type", expected="a salt of 32 or more hex digits", found=quote(text))
    return text


def seal(deal: Deal) -> str | None:
    """None for a deal that has no salt."""
    if deal.salt is None:
        return None
    lines = (deal.salt, *(" ".join(map(str, tiles)) for tiles in (*deal.hands, deal.boneyard)))
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()
