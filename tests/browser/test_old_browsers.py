"""A browser that cannot run the client says so. Chromium is made to lack one thing at a time."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import new_device, sit
from tests.support.seeding import actions, find_position, seed_table

pytestmark = pytest.mark.long

NOTICES = {"en-GB": "This browser is too old", "nb-NO": "Denne nettleseren er for gammel"}


def without_modules(page):
    page.add_init_script("delete HTMLScriptElement.prototype.noModule")
    page.route("**/main.js", lambda route: route.abort())


def without_dialogs(page):
    page.add_init_script("delete HTMLDialogElement.prototype.showModal")


def without_newer_built_ins(page):
    page.add_init_script("delete Object.hasOwn")


def with_a_module_that_it_cannot_parse(page):
    page.route("**/lib/dom.js", lambda route: route.fulfill(content_type="text/javascript", body="a ?! b"))


@pytest.fixture
def table(server):
    return seed_table(server.db, find_position(lambda game: "play" in actions(game)))


@pytest.mark.parametrize(
    ("make_old", "locale"),
    [
        (without_modules, "en-GB"),
        (without_dialogs, "nb-NO"),
        (without_newer_built_ins, "en-GB"),
        (with_a_module_that_it_cannot_parse, "nb-NO"),
    ],
)
def test_every_page_shows_the_notice_and_nothing_else(server, browser, table, make_old, locale):
    page, sockets = new_device(browser, (320, 568), locale=locale), []
    with page.context:
        page.on("websocket", lambda socket: sockets.append(socket.url))
        make_old(page)
        for path in ("/", "/new", "/pad", "/plan", "/rules", "/nowhere", f"/t/{table.id}", f"/t/{table.id}/screen"):
            page.goto(server.url + path)
            notice = page.get_by_role("alert")
            expect(notice).to_contain_text(NOTICES[locale])
            expect(notice).to_be_in_viewport(ratio=1)
            assert page.locator("body").inner_text() == notice.inner_text()
    assert sockets == []


def test_a_recent_browser_is_not_told_so_even_after_another_error(server, browser, table):
    page = new_device(browser)
    with page.context:
        page.route(
            "**/old-browser.js",
            lambda route: route.fulfill(response=(got := route.fetch()), body=f"{got.text()}JSON.parse('<')"),
        )
        sit(page, server.url, table)
        assert len(page.faults) == 1
        expect(page.locator("#old-browser")).to_be_hidden()
