"""What a phone needs to put the app on its Home Screen."""

from typing import Any


def web_manifest(static: str, start: str) -> dict[str, Any]:
    icons = [
        {"src": f"{static}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    # An iPhone lets only a "standalone" app have notifications. An older one has its own cookies, and needs a code.
    app = {"name": "Mexican Train", "start_url": start, "display": "standalone", "icons": icons}
    return app | {"theme_color": "#2c6653", "background_color": "#f5ecdc"}
