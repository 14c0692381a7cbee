"""The ids, codes and links of logs."""

from __future__ import annotations

import hashlib
import secrets

CODE_DIGITS = 8
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(14))


def id_from(*parts: object) -> str:
    """The same id for the same parts, so that a request that is sent twice opens one log. A part must be secret."""
    hashed = hashlib.sha256(repr(parts).encode(errors="replace")).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in hashed[:14])


def new_code() -> str:
    """Digits only, since they can be read out in any language."""
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def new_key() -> str:
    """Names a seat or a request within one table. It is no secret."""
    return secrets.token_hex(4)


def new_book_link() -> str:
    """It starts with a letter, so that no short code can lead to a book."""
    return f"b{new_id()}{new_id()[:7]}"


def digits_of(typed: str) -> str:
    return "".join(char for char in typed if char in "0123456789")
