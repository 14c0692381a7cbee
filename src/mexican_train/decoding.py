"""From the bytes of a user's text file to its text."""

import math

from charset_normalizer import from_bytes

#: Left to choose freely, it reads a short sheet's `Åse` as `Ĺse`. `utf_16` alone needs a byte-order mark.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    # A sheet is mostly digits and signs, so no reading is dropped for looking unlike prose.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # UTF-8 is never valid by accident, yet `best()` prefers `âˆ’10` to `−10`. Otherwise the best comes first.
    best = max(readings, key=lambda reading: reading.encoding == "utf_8" and "\0" not in str(reading), default=None)
    return None if best is None or "\0" in str(best) else str(best)
