"""The short code that joins a device to a player, and what a device is called in the player's list."""

from __future__ import annotations

import secrets

#: One address gets about 40 guesses in a code's life, so 4 chances in 100,000,000,000.
CODE_DIGITS = 12
CODE_SECONDS = 600

# The first that the User-Agent names. Most browsers name those that they descend from too.
_MACHINES = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook", "Windows": "Windows"} | {
    "Macintosh": "Mac / iPad",
    "Linux": "Linux",
}
_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox", "FxiOS": "Firefox"} | {
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


def new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def digits_of(typed: str) -> str:
    return "".join(char for char in typed if char in "0123456789")


def label_of(user_agent: str) -> str:
    names = (next((name for mark, name in known.items() if mark in user_agent), "") for known in (_MACHINES, _BROWSERS))
    return ", ".join(filter(None, names))
