"""The home page's list of games, and what it leads with."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from mexican_train import Rules
from tests.support.pads import import_form
from tests.support.seeding import find_position, seed_table

HOUR = 3600


@pytest.fixture(scope="module")
def finished():
    return find_position(lambda game: game.finished and len(game.winners) == 1, 3, Rules("classic", set=6, rounds=2))


def opened(person, path, **fields):
    response = person.http.post(path, data=fields)
    assert response.status_code == 303, response.text
    return response.headers["location"].split("/")[-1]


def text_of(markup):
    return " ".join(re.sub(r"<[^>]*>", "", markup).replace("&nbsp;", " ").split())


def row(person, game_id):
    found = re.search(rf'<li id="game-{game_id}">(.*?)</li>', person.http.get("/").text, re.DOTALL)
    return found and text_of(found[1])


def lead(person):
    return re.search(r'<form id="play-now".*?<section id="kept-pads"', person.http.get("/").text, re.DOTALL)[0]


def database(server):
    return closing(sqlite3.connect(server.folder / "games.sqlite3", isolation_level=None))


def test_it_leads_with_play_now_then_the_latest_game_and_never_practice(person):
    ada = person()
    assert "Continue" not in lead(ada)
    table = opened(ada, "/play")
    lesson = opened(ada, "/learn")
    assert f'href="/t/{table}"' in lead(ada)
    assert "Play now" in lead(ada)
    assert "Practice" in row(ada, lesson)
    assert "Practice" not in row(ada, table)


@pytest.mark.parametrize(("hours", "leads"), [(2, True), (24 * 30, False)])
def test_friends_who_wait_come_before_a_later_game_but_not_for_ever(server, person, position, hours, leads):
    table = seed_table(server.db, position, [0, 1, 2], seconds_ago=hours * HOUR)
    ada = person(table.secrets[0])
    opened(ada, "/pad", player=["A", "B"])
    assert (table.id in lead(ada)) == leads
    assert "Your turn" in row(ada, table.id)
    assert "Your turn" not in row(person(table.secrets[1]), table.id)


def test_a_finished_game_shows_its_result_and_one_tap_opens_another_like_it(server, person, finished):
    (winner,) = finished.winners
    table = seed_table(server.db, finished, [winner])
    ada = person(table.secrets[winner])
    assert f"You {finished.totals[winner]}," in row(ada, table.id)
    assert "You won" in row(ada, table.id)
    assert f'action="/t/{table.id}/again"' in lead(ada)

    view = ada.connect(opened(ada, f"/t/{table.id}/again", name="Kari", colour="teal")).view
    assert [seat["bot"] for seat in view["seats"]] == [None, "greedy", "greedy"]
    assert view["seats"][0]["name"] == "Kari"
    assert view["seats"][0]["colour"] == "teal"
    assert view["phase"] != "lobby"
    assert "The game has 2 rounds" in ada.http.get(f"/t/{ada.table}/rules").text
    assert person().http.post(f"/t/{table.id}/again").is_client_error


def test_another_game_with_friends_is_a_lobby_in_which_nobody_else_is_seated(server, person, finished):
    table = seed_table(server.db, finished, [0, 1])
    bo = person(table.secrets[1])
    assert bo.connect(opened(bo, f"/t/{table.id}/again", name="Other")).view["phase"] == "lobby"
    assert bo.names == ["Bo", "Tinker"]


def test_a_shared_device_has_no_you_and_names_whose_turn_it_is(person):
    ada = person()
    view = ada.connect(opened(ada, "/new", name="Ada", local="Bo")).view
    assert "Ada, Bo Pass and play" in row(ada, ada.table)
    assert f"{view['seats'][view['awaited'][0]]['name']}’s turn" in row(ada, ada.table)
    assert "You" not in row(ada, ada.table)
    assert ada.connect(opened(ada, f"/t/{ada.table}/again", name="Other")).names == ["Ada", "Bo"]


def test_an_imported_sheet_shows_its_winner(person):
    ada = person()
    pad = re.search('href="/p/(.*?)"', ada.http.post("/import", data=import_form("Round,Ada,Bo\n1,9,0\n2,0,4")).text)[1]
    assert "Bo 4, Ada 9" in row(ada, pad)
    assert "Bo won" in row(ada, pad)


def test_removing_a_game_is_for_one_device_lasts_and_can_be_undone(person):
    ada = person()
    book = opened(ada, "/book", name="Hytta")
    table = ada.host("Ada", book=book).table
    bo = person().connect(table)
    bo.do("join", name="Bo")

    after = ada.http.post(f"/games/{table}/remove", follow_redirects=True).text
    assert "Removed from your list" in after
    person().connect(table).do("join", name="Åse")
    assert row(ada, table) is None
    assert table not in lead(ada)
    assert row(bo, table)
    assert ada.sync()["you"] == 0
    ada.do("start")
    assert f"/t/{table}" in ada.http.get(f"/book/{book}").text

    assert f"/games/{table}/put-back" in ada.http.get("/").text
    ada.http.post(f"/games/{table}/put-back")
    assert row(ada, table)
    assert "Removed from your list" not in ada.http.get(f"/?removed={table}").text


def test_only_ones_own_games_can_be_removed_or_put_back(person):
    ada, stranger = person(), person()
    table = opened(ada, "/play")
    opened(ada, "/book", name="Hytta")
    book = re.search(r'data-book="(\w+)"', ada.http.get("/").text)[1]
    for who, path in ((stranger, f"{table}/remove"), (stranger, f"{table}/put-back"), (ada, f"{book}/remove")):
        assert who.http.post(f"/games/{path}", follow_redirects=True).status_code == 200
    assert ada.http.post("/games/%00%0A/remove", follow_redirects=True).status_code == 200
    assert row(ada, table)
    assert row(stranger, table) is None
    assert "Hytta" in ada.http.get("/").text


def test_a_summary_that_a_migration_has_marked_is_made_again_and_a_damaged_log_is_still_listed(
    own_server, person, finished
):
    whole = seed_table(own_server.db, finished, [0])
    damaged = seed_table(own_server.db, finished, [0], secrets=whole.secrets)
    with database(own_server) as db:
        db.execute("UPDATE tables SET stale = 1, summary = json_remove(summary, '$.table')")
        db.execute("UPDATE entries SET data = '{}' WHERE table_id = ? AND seq = 2", [damaged.id])
        own_server.restart()
        (summary,) = db.execute("SELECT summary FROM tables WHERE id = ?", [whole.id]).fetchone()
    ada = person(whole.secrets[0], own_server)
    assert json.loads(summary)["table"]["totals"] == list(finished.totals)
    assert " won" in row(ada, whole.id)
    assert "Ada, Bo, Åse" in row(ada, damaged.id)


def test_a_review_says_you_for_ones_own_seat_only(server, person, finished):
    table = seed_table(server.db, finished, [0])
    ada = person(table.secrets[0])
    assert '<option value="0">You<' in ada.http.get(f"/review/{table.id}").text
    assert '<option value="0">Ada<' in person().http.get(f"/review/{table.id}").text
    assert "Ada’s train" not in ada.http.get(f"/review/{table.id}/1").text + ada.http.get(f"/review/{table.id}/2").text


def test_play_now_has_three_rounds_at_first_and_follows_the_saved_rules_and_options(person):
    ada = person()

    def game(**fields):
        view = ada.connect(opened(ada, "/play", **fields)).view
        preset = json.loads(ada.http.get(f"/t/{ada.table}/record.json").text)["rules"]["preset"]
        return preset, view["rules"]["rounds"], view["options"]["hints"], view["seats"][1]["bot"]

    assert game() == ("highest-double", 3, True, "planner")
    assert game(rounds="all", rules="classic", bot="greedy") == ("classic", 13, True, "greedy")
    opened(ada, "/new", preset="long-opening", set="9", hints="false", turn_seconds="30", bot="greedy", save_as="Ours")
    assert (game(rounds="all"), ada.view["options"]["turn_seconds"]) == (("long-opening", 10, False, "planner"), 0)
    assert game(rounds="1", rules="highest-double") == ("highest-double", 1, True, "planner")
    bad = ({"rules": "x"}, {"rounds": "0"}, {"rounds": "-1"}, {"bot": "x"})
    assert {ada.http.post("/play", data=fields).status_code for fields in bad} == {400}


def test_an_unfinished_daily_deal_is_called_so(person):
    opened(ada := person(), "/daily")
    assert "<h2>Daily deal</h2>" in lead(ada)


def test_a_links_preview_has_a_title_and_a_picture_and_nothing_of_the_game(server, person):
    tags = dict(
        re.findall(r'property="og:(\w+)" content="(.*?)"', person().http.get(f"/t/{person().host('Zed').table}").text)
    )
    assert (tags["title"], "Zed" in str(tags)) == ("Mexican Train", False)
    assert person().http.get(tags["image"].removeprefix(server.url)).headers["content-type"] == "image/png"
