from playwright.sync_api import expect

from tests.support.browser import button


def test_back_closes_a_dialog_and_only_then_leaves_the_table(host, device):
    page = device()
    host.post(page, "/learn")
    table = page.url
    button(page, "Menu").click()
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(0)
    button(page, "Menu").click()
    page.locator("#menu [data-opens=rules]").click()
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert page.url == table
    # One that is closed by its button costs no extra Back.
    button(page, "Menu").click()
    button(page, "Close").click()
    page.evaluate("history.back()")
    page.wait_for_url(host.at("/learn"))


def test_somebody_alone_with_bots_is_not_told_of_a_host_or_of_everyone(host, device):
    page = device()
    host.post(page, "/learn")
    button(page, "Menu").click()
    page.locator("#menu [data-opens=people]").click()
    expect(page.locator("#people-seats small").first).to_have_text("you · here")
    button(page, "Close").click()
    button(page, "Menu").click()
    page.locator("#end-game").click()
    expect(page.locator("#confirm-text")).to_have_text("Only finished rounds count.")
