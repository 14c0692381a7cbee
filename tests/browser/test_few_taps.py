"""One tap, no tap, and a key that is pressed twice."""

import pytest
from playwright.sync_api import expect

from mexican_train import Rules, apply, legal_moves
from tests.support.browser import DESKTOP, TWO_TAPS, button, hand, next_offer, position, tile
from tests.support.seeding import actions, find_position


def test_one_tap_plays_and_take_back_rewinds_the_replies(host, device):
    game = find_position(
        lambda game: (
            len(legal_moves(game)) == 1
            and "play" in actions(game)
            and apply(game, legal_moves(game)[0]).turn != game.turn
        )
    )
    page = device()
    host.sit(page, game)
    before, since, laid = hand(page), position(page), page.locator("[data-train] [data-tile]").count()
    tile(page, legal_moves(game)[0].tile).tap()
    next_offer(page, since + 1)
    button(page, "Take back").tap()
    expect(page.locator("#news")).to_contain_text("You took a play back.")
    assert hand(page) == before
    expect(page.locator("[data-train] [data-tile]")).to_have_count(laid)


def test_a_forced_pass_takes_no_tap(at_table):
    page = at_table(
        find_position(lambda game: actions(game) == {"draw"} and actions(apply(game, legal_moves(game)[0])) == {"pass"})
    )
    button(page, "Draw a tile").tap()
    expect(page.locator("#news")).to_contain_text("You drew and passed.")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_doubled_key_picks_a_tile_up_and_does_not_play_it(at_table, key):
    game = find_position(lambda game: "play" in actions(game))
    page = at_table(game, DESKTOP, settings=TWO_TAPS)
    before = position(page)
    tile(page, legal_moves(game)[0].tile).focus()
    devtools, code = page.context.new_cdp_session(page), {"Enter": 13, "Space": 32}[key]
    fields = {"key": {"Space": " "}.get(key, key), "code": key, "windowsVirtualKeyCode": code}
    start = page.evaluate("(performance.timeOrigin + performance.now()) / 1000")
    for at in (start, start + 0.2):  # Stamped, so that the gap is exact however busy the machine is.
        devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": chr(code), "timestamp": at, **fields})
        devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", "timestamp": at, **fields})
    expect(page.locator("[data-action=play]").first).to_be_focused()
    page.reload()
    expect(page.locator("#table")).to_have_attribute("data-position", str(before))


def test_a_short_game_is_played_on(host, device):
    page = device()
    host.sit(page, find_position(lambda game: game.finished, rules=Rules(rounds=3)))
    button(page, "Play on to 13 rounds").tap()
    expect(page.locator("#facts")).to_contain_text("4 of 13")
