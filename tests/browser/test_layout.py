"""The promises about what is in view, measured on the drawn page."""

from functools import cache

import pytest

from mexican_train import Rules, legal_moves
from tests.support.browser import DESKTOP, button, hand, new_device, sit, tile
from tests.support.seeding import actions, find_position, seed_table

PHONES = [(390, 664), (360, 640), (844, 340)]
LARGER = [(820, 1180), (1180, 820), DESKTOP]

# A thing is in view when it is inside the window, and is what a finger would touch at its middle and edges.
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter(node => {
  const {left, right, top, bottom, width, height} = node.getBoundingClientRect();
  const [x, y, owner] = [left + width / 2, top + height / 2, node.closest("button")];
  const points = [[x, y], [x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  return !width || !points.every(point => owner.contains(document.elementFromPoint(...point)));
}).map(node => node.closest("button").textContent)"""
SMALL_TARGETS = """() => [...document.querySelectorAll(
  "button, a, select, summary, label.check, input:not(.check *)")]
  .filter(node => node.checkVisibility() && !node.closest(".presets"))
  .map(node => [node.outerHTML.slice(0, 80), node.getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.99)"""
SCROLLS = """() => [document.documentElement, document.querySelector("[data-hand]")].some(
  node => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)"""


@cache
def busy_position(players, tiles):
    """A position some way into a round, in which the seat to move holds `tiles` and can play."""
    size = next(size for size in (12, 15, 18) if players * tiles < (size + 1) * (size + 2) // 2 - 10)

    def wanted(game):
        holds = game.turn is not None and len(game.round.hands[game.turn]) == tiles
        return holds and len(game.round.moves) > 2 * players and len(legal_moves(game)) > 1

    return find_position(wanted, players, Rules(set=size, hand=tiles if tiles < 20 else tiles + 2))


@pytest.fixture(scope="module")
def screen(browser):
    """A page of a size. One is used again for the same options, since starting it takes longer than a test."""
    pages = {}

    def resized(size, **options):
        if page := pages.get(key := repr((size == DESKTOP, options))):
            page.evaluate("localStorage.clear()")
            page.set_viewport_size({"width": size[0], "height": size[1]})
        else:
            page = pages[key] = new_device(browser, size, **options)
        return page

    yield resized
    for page in pages.values():
        page.context.close()
    assert [fault for page in pages.values() for fault in page.faults] == []


@pytest.fixture
def seated(server, screen):
    def sit_down(players, tiles, size, **options):
        page = screen(size, **options)
        sit(page, server.url, seed_table(server.db, busy_position(players, tiles)))
        assert (page.locator("[data-end]").count(), len(hand(page))) == (players + 1, tiles)
        return page

    return sit_down


def assert_all_in_view(page):
    assert page.evaluate(OUT_OF_VIEW, "[data-end], [data-tile], [data-action]") == []
    assert not page.evaluate(SCROLLS)
    assert page.evaluate(SMALL_TARGETS) == []


@pytest.mark.parametrize(
    ("players", "tiles", "size"),
    [
        *((4, 15, size) for size in PHONES),
        *((8, 9, size) for size in PHONES),
        *((8, 15, size) for size in LARGER),
    ],
    ids=str,
)
def test_every_end_and_tile_shows_without_scrolling(seated, players, tiles, size):
    page = seated(players, tiles, size)
    assert_all_in_view(page)
    page.locator("[data-playable]").first.click()
    assert page.locator("[data-action=play]").count() > 0
    assert_all_in_view(page)
    for name in hand(page):  # However the hand is split between its two groups.
        tile(page, name).focus()
        page.keyboard.press("m")
        assert_all_in_view(page)


@pytest.mark.parametrize("size", PHONES, ids=str)
@pytest.mark.parametrize(("players", "tiles"), [(4, 15), (8, 9)])
def test_it_holds_in_norwegian_while_the_longest_reasons_are_shown(seated, players, tiles, size):
    page = seated(players, tiles, size, locale="nb-NO")
    for name in hand(page):
        tile(page, name).click()
        assert_all_in_view(page)


@pytest.mark.parametrize("size", [*PHONES, LARGER[1]], ids=str)
@pytest.mark.parametrize(
    ("players", "tiles", "text"),
    [(4, 23, "normal"), (2, 46, "normal"), (12, 11, "normal"), (8, 9, "largest")],
)
def test_more_may_scroll_but_never_hides_an_end(seated, players, tiles, text, size):
    page = seated(players, tiles, size, settings={"size": text})
    assert len(page.evaluate(OUT_OF_VIEW, "[data-playable]")) < page.locator("[data-playable]").count()
    for name in (hand(page)[0], hand(page)[-1]):
        tile(page, name).click()
        assert page.evaluate(OUT_OF_VIEW, f"[data-end], [data-action], [data-tile='{name}']") == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_the_knock_button_fits_beside_everything_else(server, screen, size):
    game = find_position(lambda game: "play" in actions(game) and len(game.round.hands[game.turn]) == 2, 8)
    page = screen(size)
    sit(page, server.url, seed_table(server.db, game))
    before = page.locator("[data-action=knock]").bounding_box()
    page.locator("[data-playable]").first.click()
    assert page.locator("[data-action=knock]").bounding_box() == before
    assert before["height"] >= 48
    assert_all_in_view(page)


def test_lanes_grow_when_there_are_fewer(seated):
    heights = [seated(count, 9, PHONES[0]).locator("[data-train=M]").bounding_box()["height"] for count in (2, 4)]
    assert heights[0] > heights[1] * 1.3


def test_a_wide_screen_has_a_drawn_hub_and_the_scores_beside_the_trains(seated):
    page = seated(4, 15, LARGER[2])
    hub, lanes, scores = (page.locator(part).bounding_box() for part in (".turntable", "#lanes", "#standings"))
    assert hub["x"] + hub["width"] <= lanes["x"] < lanes["x"] + lanes["width"] <= scores["x"]


def test_one_setting_sizes_tiles_text_and_buttons_and_is_kept(seated):
    page = seated(4, 9, LARGER[0])

    def sizes():
        parts = ("[data-tile] .tile", "#prompt", "[data-opens=menu]")
        return [page.locator(part).first.bounding_box()["height"] for part in parts]

    before = sizes()
    button(page, "Menu").click()
    button(page, "Settings").click()
    page.get_by_label("Largest").check()
    page.get_by_label("Pips").check()
    page.reload()
    page.wait_for_selector("[data-tile]")
    assert all(now > then * 1.2 for now, then in zip(sizes(), before, strict=True))
    assert page.locator("[data-tile] svg").first.is_visible()


@pytest.mark.parametrize("path", ["/", "/new", "/rules"])
@pytest.mark.parametrize("text", ["normal", "largest"])
def test_the_other_pages_fit_a_small_phone(server, screen, path, text):
    page = screen((360, 640), locale="nb-NO", settings={"size": text})
    page.goto(server.url + path)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.evaluate(SMALL_TARGETS) == []


def test_the_table_page_weighs_under_100_kb_and_loads_nothing_from_elsewhere(server, device):
    page, requests = device(locale="nb-NO"), []
    page.on("requestfinished", lambda request: requests.append(request))
    sit(page, server.url, seed_table(server.db, busy_position(4, 15)))
    page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(server.url) for request in requests)
    assert 30_000 < sum(request.sizes()["responseBodySize"] for request in requests) < 100_000
