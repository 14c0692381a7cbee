import re

from playwright.sync_api import expect

from mexican_train.coach.tips import TIPS
from tests.support.browser import axe_violations
from tests.support.hosts import settled


def test_the_guide_leads_from_the_rules_to_a_puzzle_on_its_best_tip(host, device):
    page = device()
    host.open(page, "/rules")
    page.get_by_role("link", name="Which tips really win?").click()
    expect(page.locator(".tip figure")).to_have_count(len(TIPS))
    settled(page)
    expect(page.locator(".tip figcaption tile-name svg").first).to_be_visible()
    assert "±" not in page.locator("main").inner_text()
    assert axe_violations(page) == []
    page.get_by_role("link", name="Puzzles on this tip").first.click()
    expect(page).to_have_url(re.compile("puzzle"))
    expect(page.locator("[data-hand] [data-tile]").first).to_be_visible(timeout=60_000)
