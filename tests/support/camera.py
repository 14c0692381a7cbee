"""Taking photos on a page."""

from pathlib import Path

#: A rendered scene of 1600×1200, kept so that it stays clear when the renderer changes. EXIF turns it upright.
PHOTO = (Path(__file__).parents[1] / "photos" / "three-tiles-on-their-side.jpg").read_bytes()
#: Of each of its tiles.
MIDDLES = {"8-6": (0.71, 0.8), "9-7": (0.59, 0.29), "9-1": (0.17, 0.8)}


def take_photo(page, data, opener="#camera", name="photo.jpg"):
    with page.expect_file_chooser() as chooser:
        page.locator(opener).click()
    chooser.value.set_files({"name": name, "mimeType": f"image/{name.partition('.')[2]}", "buffer": data})


def reply(*tiles):
    """An answer to `/count`. A tile that ends in `?` is doubtful."""

    def corners(at):
        x, y = 0.02 + at % 4 * 0.25, 0.05 + at // 4 * 0.19
        return [[x, y], [x + 0.2, y], [x + 0.2, y + 0.13], [x, y + 0.13]]

    found = [{"tile": tile.rstrip("?"), "corners": corners(at), "unsure": "?" in tile} for at, tile in enumerate(tiles)]
    return {"tiles": found, "advice": None, "preview": None}


def found_tiles(page):
    page.wait_for_selector("[data-found]", timeout=90_000)
    return page.locator("[data-found]").evaluate_all("all => all.map(node => node.dataset.found)")
