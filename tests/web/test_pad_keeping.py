"""What a pad's scorekeeper can put right, and a game that goes on."""

import time
from datetime import UTC, datetime

from tests.support.pads import open_pad, put, score_round


def test_two_phones_that_add_the_same_latecomer_add_one_player(person):
    ada = open_pad(person(), ("Ada", "Bo"))
    put(ada, "sharing", "all")
    bo = person().connect(ada.table, kind="p")
    for phone, name, hub in ((ada, "Cy", 12), (bo, "cy ", 11)):
        added = phone.command("add-player", name=name, start=10)
        score = {"what": "score", "slot": hub, "player": 3, "value": 7, "was": None, "added_by": added["id"]}
        assert [phone.send(added), phone.attempt("set", **score)] == ["ack", "ack"]
        assert phone.sync()["players"][2]["added_by"] == added["id"]
    assert ada.sync()["totals"] == [0, 0, 24]
    assert bo.attempt("add-player", name="ada", start=0) == "name-taken"


def test_the_scorekeeper_sees_a_claim_and_undoes_it(person):
    ada = open_pad(person())
    put(ada, "sharing", "own")
    bo, stranger = (person().connect(ada.table, kind="p") for _ in range(2))
    for guest in (bo, stranger):
        guest.do("claim", player=1)
    assert [(claim["guest"], claim["player"]) for claim in ada.sync()["claims"]] == [(1, 1), (2, 1)]
    assert put(ada, "denied", True, 2, 1) == "ack"
    for player in (0, 1):
        stranger.do("claim", player=player)
    assert stranger.sync()["claims"] == [{"guest": 2, "player": 1, "denied": True}]
    assert [put(guest, "score", 5, 12, 1) for guest in (stranger, bo)] == ["keeper-only", "ack"]
    put(ada, "sharing", "all", was="own")
    assert put(stranger, "denied", None, 2, 1, was=True) == "keeper-only"
    assert put(ada, "denied", None, 2, 1, was=True) == "ack"
    assert stranger.sync()["you"] == 1


def test_a_game_goes_on_past_one_pass_through_the_hubs(person):
    ada = open_pad(person(), ("Ada", "Bo"), set="6", first_hub="1")
    for slot in (1, 0):
        score_round(ada, slot, 0, 5)
    assert ada.view["over"]
    assert [put(ada, "pass", "up", slot) for slot in (0, 201, 200)] == ["unreadable", "unreadable", "ack"]
    assert (ada.view["over"], ada.view["rounds"]) == (False, 4)
    for slot in (200, 201):
        score_round(ada, slot, 9, 0)
    assert [(row["hub"], row["number"]) for row in ada.view["sheet"]] == [(1, 1), (0, 2), (0, 3), (1, 4)]
    assert (ada.view["over"], ada.view["leaders"]) == (True, [1])
    assert put(ada, "pass", None, 200, was="up") == "changed-meanwhile"


def test_a_pad_has_no_more_passes_than_a_sheet_has_room_for(person):
    ada = open_pad(person())
    assert [put(ada, "pass", "down", 200 * number) for number in range(1, 5)] == [*["ack"] * 3, "unreadable"]


def test_a_pad_keeps_the_day_on_which_it_was_begun_until_that_is_corrected(person):
    yesterday = datetime.fromtimestamp(time.time() - 24 * 3600, UTC)
    started = int(yesterday.replace(hour=20).timestamp()) - 7 * 24 * 3600
    ada = open_pad(person(), started=started, zone="Pacific/Auckland")
    day = ada.view["day"]
    assert day == datetime.fromtimestamp(started + 12 * 3600, UTC).date().isoformat()
    assert {put(ada, "day", wrong, was=day) for wrong in ("2025-02-30", "9000-01-01", "")} == {"bad-day"}
    assert put(person().connect(ada.table, kind="p"), "day", "2025-02-28", was=day) == "keeper-only"
    assert put(ada, "day", "2025-02-28", was=day) == "ack"
    assert ada.sync()["day"] == "2025-02-28"
