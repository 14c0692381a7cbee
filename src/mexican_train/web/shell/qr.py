from __future__ import annotations

from functools import lru_cache


def qr_image(url: str) -> str:
    """An SVG image as a `data:` address. A link with a secret, which follows a `#`, is not remembered."""
    return _drawn(url) if "#" in url else _remembered(url)


def _drawn(url: str) -> str:
    import segno

    # `segno.make` might give a Micro QR code, which phones reject.
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)


#: To draw one takes longer than the rest of its page.
_remembered = lru_cache(maxsize=512)(_drawn)
