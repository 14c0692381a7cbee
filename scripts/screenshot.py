"""Draw the README's picture of the table, and the icons for a phone's home screen."""

from __future__ import annotations

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from mexican_train import Game, legal_moves
from mexican_train.web.shell.assets import STATIC
from tests.support.browser import PHONE, launch, new_device, sit
from tests.support.seeding import find_position, seed_table
from tests.support.server import Server

TARGET = Path(__file__).parents[1] / "docs" / "table.png"


def _is_lively(game: Game) -> bool:
    round_ = game.round
    if round_ is None or game.turn != 3 or len(game.history) < 2:
        return False
    return 24 < len(round_.moves) < 32 and len(round_.markers) == 1 and len(legal_moves(game)) > 2


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser, table = launch(playwright), seed_table(server.db, find_position(_is_lively, bot="planner"))
        images = ""
        for size, scheme in (((1100, PHONE[1]), "light"), (PHONE, "dark")):
            page = new_device(browser, size, color_scheme=scheme)
            sit(page, server.url, table)
            page.click("[data-action=arrange]")
            page.wait_for_selector("[data-group=train] [data-tile]")
            images += f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'
        page = new_device(browser, (1100 + 16 + PHONE[0], PHONE[1]))
        page.set_content(f"<style>body{{margin:0;display:flex;gap:16px}}img{{border-radius:16px}}</style>{images}")
        page.screenshot(path=TARGET, omit_background=True)
        for side in (192, 512):
            # A phone cuts the icon to its own shape, so the green goes to the edges.
            page = new_device(browser, (side, side))
            page.set_content(f'<body style="margin:12%;background:#24584a">{(STATIC / "icon.svg").read_text()}')
            page.add_style_tag(content="svg{display:block}")
            page.screenshot(path=STATIC / f"icon-{side}.png")


if __name__ == "__main__":
    main()
