from playwright.sync_api import expect

from mexican_train import Rules
from tests.support.browser import axe_violations, button, sit
from tests.support.seeding import find_position, seed_table


def test_a_win_leads_to_the_next_character_in_one_tap(host, device):
    game = find_position(lambda game: game.finished and game.winners == (0,), 4, Rules(set=9, rounds=1))
    page = device()
    host.sit(page, game, 0)
    expect(button(page, "Take on Dash")).to_be_in_viewport()
    assert axe_violations(page) == []
    button(page, "Take on Dash").tap()
    expect(page.locator("[data-train='1']")).to_contain_text("Dash")
    host.open(page, "/me")
    expect(page.locator("#cheer")).to_have_text("You have beaten Tinker!")
    assert axe_violations(page) == []


def test_my_page_starts_a_game_with_the_length_and_rules_chosen_on_the_home_page(server, device):
    game = find_position(lambda game: game.finished and game.winners == (0,), 4, Rules(set=9, rounds=1))
    page = device()
    sit(page, server.url, seed_table(server.db, game, [0]))
    page.goto(server.url)
    page.locator("[name=rounds][value=all]").check()
    page.get_by_text("Change", exact=True).click()
    page.locator("[name=rules][value=classic]").check()
    page.goto(f"{server.url}/me")
    with page.expect_request("**/play") as asked:
        button(page, "Take on Dash").tap()
    assert asked.value.post_data_json.items() >= {"rounds": "all", "rules": "classic", "bot": "steady"}.items()
    expect(page.locator("#table")).to_contain_text("Round 1 of 13")
