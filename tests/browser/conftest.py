import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, launch, new_device, sit
from tests.support.hosts import OnServer, OnSite
from tests.support.seeding import seed_table


@pytest.fixture(scope="module")
def driver():
    """Not for the session: while it runs, its event loop makes `asyncio.run` fail in any later test."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(driver):
    return launch(driver)


@pytest.fixture
def notifiable(driver):
    """A device whose person allows notifications."""
    with launch(driver, notifying=True) as browser:
        page = new_device(browser, permissions=["notifications"])
        yield page
    assert page.faults == []


@pytest.fixture
def device(browser):
    """Makes separate devices. A script error on any of them fails the test."""
    pages = []

    def make(*args, **options):
        pages.append(new_device(browser, *args, **options))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert [fault for page in pages for fault in page.faults] == []


@pytest.fixture(params=["server", pytest.param("site", marks=pytest.mark.long)])
def host(request):
    """A journey that takes this is made on a server, and on the site."""
    return request.getfixturevalue("site") if request.param == "site" else OnServer(request.getfixturevalue("server"))


@pytest.fixture
def site(static_host):
    return OnSite(static_host)


@pytest.fixture(params=["shared", "own"])
def any_worker(request, device):
    """Makes devices whose tabs share a worker, as Chromium's do, and devices whose tabs each have their own."""

    def make(*args, **options):
        page = device(*args, **options)
        if request.param == "own":
            page.context.add_init_script("delete window.SharedWorker")
        return page

    return make


@pytest.fixture
def at_table(server, device):
    """A device at a position, in the seat to move. Everyone is a person, so nothing moves by itself."""

    def sit_down(game, size=PHONE, **options):
        first = game.turn or 0
        people = [first, *(seat for seat in range(len(game.players)) if seat != first)]
        page = device(size, **options)
        page.table = seed_table(server.db, game, people)
        sit(page, server.url, page.table)
        return page

    return sit_down
