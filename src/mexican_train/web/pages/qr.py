from __future__ import annotations

import segno


def qr_image(url: str) -> str:
    """An SVG image as a `data:` address. `segno.make` might give a Micro QR code, which phones reject."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)
