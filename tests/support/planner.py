"""Setting up a position on the page "What should I play?"."""

from playwright.sync_api import expect

from tests.support.browser import button


def add_tiles(page, text):
    page.click("#hand-button")
    page.fill("#typed", text)
    page.click("#typing button")
    expect(page.locator("#typed")).to_have_value("", timeout=60_000)
    page.click("#tiles .primary")


def set_train(page, train, end, *, held=None, marker=False, double=False):
    page.click(f"[data-train='{train}']")
    button(page.locator("#ends"), str(end)).click()
    if held is not None:
        page.fill("#count", str(held))
    for box in ["#marker"] * marker + ["#double"] * double:
        page.check(box)
    page.click("#lane .primary")
