"""The small things that a table does for a player: staying awake, counting the hand, and fetching the rules."""

from playwright.sync_api import expect

from mexican_train import Rules
from tests.browser.test_pad_on_a_phone import start
from tests.support.browser import menu, open_table, sit
from tests.support.seeding import find_position, seed_table

# The headless browser has no screen to keep on.
FAKE_LOCKS = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", {value: {async request() {
  const lock = {released: false, release: async () => { lock.released = true; }};
  locks.push(lock);
  return lock;
}}});"""
HELD = "locks.filter(lock => !lock.released).length"


def test_a_table_stays_awake_until_it_is_left_alone_and_a_big_screen_for_good(server, device):
    page = device()
    page.add_init_script(FAKE_LOCKS)
    page.clock.install()
    sit(page, server.url, seed_table(server.db, find_position(lambda game: game.turn is not None)))
    assert page.evaluate(HELD) == 1
    page.evaluate("locks[0].release().then(() => document.dispatchEvent(new Event('visibilitychange')))")
    page.keyboard.press("Shift")
    assert page.evaluate(HELD) == 1
    page.clock.fast_forward("31:00")
    assert page.evaluate(HELD) == 0
    open_table(page, f"{page.url}/screen")
    page.clock.fast_forward("31:00")
    assert page.evaluate(HELD) == 1


def test_a_pad_stays_awake(server, device):
    page = device()
    page.add_init_script(FAKE_LOCKS)
    start(page, server.url, 3)
    assert page.evaluate(HELD) == 1


def test_the_rack_counts_what_the_tiles_cost_under_the_rules_of_the_table(at_table):
    def holds_one_blank(game):
        held = () if game.turn is None else game.round.hands[game.turn]
        return [tile.high > 0 for tile in held if tile.low == 0] == [True]

    game = find_position(holds_one_blank, rules=Rules(blank_half=25))
    pips = sum(tile.pips for tile in game.round.hands[game.turn])
    expect(at_table(game).locator("#tally")).to_have_text(f"In hand {pips + 25} points")


def test_rules_that_were_opened_offline_come_when_the_connection_does(at_table):
    page = at_table(find_position(lambda game: game.turn is not None))
    page.route("**/rules", lambda route: route.abort())
    menu(page, "The rules at this table")
    expect(page.locator("#rules")).to_contain_text("The connection is lost.")
    page.unroute("**/rules")
    expect(page.locator("#rules-text .card").first).to_be_visible()
    expect(page.locator("#rules")).not_to_contain_text("The connection is lost.")
