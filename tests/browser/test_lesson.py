"""The lesson keeps one layout and one notation, and a doubled Next does nothing else."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from mexican_train.coach.lesson import STEPS
from tests.support.browser import PHONE, next_offer, play_until, position, take_by_touch, tile
from tests.support.hosts import OnServer

TABLET = (810, 1080)
#: Every part's box, the sizes of the tiles, and for each place whether its tiles show pips.
_MEASURE = """() => {
  const shown = selector => [...document.querySelectorAll(selector)].filter(node => node.getClientRects().length);
  const box = node => ["x", "y", "width", "height"].map(side => Math.round(node.getBoundingClientRect()[side]));
  const hasPips = half => half.querySelector("svg").getBoundingClientRect().width > 0;
  const place = button => (["step-back", "next"].includes(button.dataset.action) ? button.dataset.action : "move");
  return [
    ...shown("#board, #hand, #guide, #prompt").map(node => [node.id, box(node)]),
    ...shown("[data-train]").map(node => [`train ${node.dataset.train}`, box(node)]),
    ...shown("#actions button").map(node => [place(node), box(node)]),
    ...shown("#lanes .half").map(node => ["laid half", node.offsetWidth]),
    ...shown("#hand .half").map(node => ["held half", node.offsetWidth]),
    ...shown("#lanes .half, #hand .half, tile-name span").map(node => ["pips", hasPips(node)]),
    ["buttons", shown("[data-action=step-back], [data-action=next]").length],
    ["fits", shown("html, #near-side, #hand").every(node => node.scrollHeight <= node.clientHeight + 2)],
  ].map(([part, value]) => [part, JSON.stringify(value)]);
}"""


def begin(host, device, size, **options):
    page = device(size, screen={"width": size[0], "height": size[1]}, **options)
    # Otherwise each tap on Next would wait for the shield of the one before.
    page.add_init_script("addEventListener('DOMContentLoaded', () => document.body.dataset.repeats = '')")
    host.post(page, "/learn")
    return page


def screens():
    quick = [((360, 640), "nb"), ((844, 340), "en"), (TABLET, "nb")]
    for size in (PHONE, (360, 640), (844, 340), TABLET, (1080, 740)):
        for locale in ("en", "nb"):
            marks = () if (size, locale) in quick else pytest.mark.long
            yield pytest.param(size, locale, marks=marks, id=f"{size[0]}x{size[1]}-{locale}")


def walk(page):
    """What each part measured, at every step and with every tile that is picked up."""
    seen, texts = {}, set()

    def measure_and_take(page, offer):
        texts.add(page.locator("#guide").text_content())
        if offer["action"] == "play":
            measure()
            tile(page, offer["tile"]).tap()
        measure()
        take_by_touch(page, offer | {"chosen": True})

    def measure():
        for part, value in page.evaluate(_MEASURE):
            seen.setdefault(part, set()).add(value)

    since = 0
    for _ in STEPS:
        offer = next_offer(page, since)
        measure_and_take(page, offer)
        since = offer["position"]
    assert len(texts) == len(STEPS)
    return seen


def assert_steady(seen, pips):
    assert {part: values for part, values in seen.items() if len(values) > 1} == {}
    assert {"step-back", "move", "next", "train M", "laid half", "held half"} <= seen.keys()
    assert (seen["buttons"], seen["fits"], seen["pips"]) == ({"2"}, {"true"}, {str(pips).lower()})


@pytest.mark.parametrize(("size", "locale"), list(screens()))
def test_nothing_moves_from_step_to_step(server, device, size, locale):
    page = begin(OnServer(server), device, size, locale=locale)
    assert_steady(walk(page), pips=min(size) >= 700)


@pytest.mark.parametrize(("size", "faces"), [(PHONE, "pips"), pytest.param(TABLET, "numerals", marks=pytest.mark.long)])
def test_a_chosen_notation_holds_in_sentences_too_at_the_largest_size(host, device, size, faces):
    page = begin(host, device, size, locale="nb", settings={"faces": faces, "size": "largest"})
    assert_steady(walk(page), pips=faces == "pips")


def test_next_pressed_again_however_late_neither_goes_back_nor_makes_a_move(host, device):
    page, since, doubled = begin(host, device, PHONE), 0, 0
    for step, following in pairwise(STEPS):
        offer = next_offer(page, since)
        since = offer["position"]
        box = page.locator("[data-action=next]").bounding_box()
        take_by_touch(page, offer)
        if (step.move.seat, following.move.seat) == (1, 0):
            mine = next_offer(page, since)
            for across in (0.05, 0.5, 0.95):
                page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + box["height"] / 2)
            page.keyboard.press("Enter")
            # A command that had been sent would be waited for, or have changed the position.
            assert next_offer(page, since) == mine
            doubled += 1
    assert doubled == 6


def test_back_goes_back_a_step_and_next_returns(server, device):
    page = begin(OnServer(server), device, PHONE)
    expect(page.locator("[data-action=step-back]")).to_be_disabled()
    play_until(page, "draw")
    said, before = page.locator("#guide").text_content(), position(page)
    page.locator("[data-action=step-back]").tap()
    assert next_offer(page, before)["action"] == "next"
    page.locator("[data-action=next]").tap()
    expect(page.locator("#guide")).to_have_text(said)


def test_a_double_tap_on_next_shows_one_of_the_bots_two_moves(server, device):
    page = device()
    OnServer(server).post(page, "/learn")
    first = next(at for at, steps in enumerate(pairwise(STEPS)) if all(step.move.seat == 1 for step in steps))
    since = 0
    for _ in range(first):
        offer = next_offer(page, since)
        take_by_touch(page, offer)
        since = offer["position"]
    before = next_offer(page, since)["position"]
    page.locator("[data-action=next]").click(click_count=2, delay=50)
    assert next_offer(page, before) == {"action": "next", "position": before + 1}
