from __future__ import annotations


def qr_image(url: str) -> str:
    """An SVG image as a `data:` address. `segno.make` might give a Micro QR code, which phones reject."""
    import segno

    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)
