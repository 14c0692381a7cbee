"""Several people at one device, over the documented protocol."""

import pytest

from mexican_train.tables.timers import Presence, Timing, next_due
from tests.support.seeding import actions, find_position
from tests.tables.test_timers import table_at


@pytest.fixture
def tablet(person):
    """Ada and Bo share a device, and the game has begun."""
    tablet = person().host("Ada", local=["Bo", " "], set="6", rounds="2", turn_seconds="300")
    tablet.do("start")
    return tablet


def take_turn(tablet):
    seat = tablet.do("uncover")["you"]
    while not tablet.view["covered"]:
        tablet.do("move", move=tablet.view["round"]["legal"][0])
    return seat


def test_only_the_hand_to_move_is_sent_and_only_once_it_is_asked_for(tablet):
    view = tablet.view
    assert view["yours"] == [0, 1]
    assert view["covered"]
    assert view["round"]["hand"] == view["round"]["legal"] == view["round"]["drawn"] == []
    seat = view["awaited"][0]
    assert len(tablet.do("uncover")["round"]["hand"]) == view["round"]["hand_sizes"][seat]
    assert tablet.connect(tablet.table).view["covered"]
    assert take_turn(tablet) == seat
    assert tablet.view["round"]["hand"] == []


def test_another_tab_of_the_device_stays_covered(tablet, person):
    other = person(tablet.secret).connect(tablet.table)
    tablet.do("uncover")
    assert other.hand == []


def test_a_tap_that_was_meant_for_the_last_turn_uncovers_nothing(tablet):
    late = tablet.command("uncover")
    take_turn(tablet)
    assert tablet.send(late) == "stale"
    assert tablet.hand == []


def test_a_play_is_taken_back_from_under_the_cover(tablet):
    while not tablet.view["round"]["may_take_back"]:
        seat = take_turn(tablet)
    view = tablet.do("take-back")
    assert view["awaited"] == [seat]
    assert view["covered"]


def test_the_next_person_cannot_take_back_the_last_ones_play(tablet):
    while not tablet.view["round"]["may_take_back"]:
        take_turn(tablet)
    assert not tablet.do("uncover")["round"]["may_take_back"]
    assert tablet.attempt("take-back") == "too-late-to-take-back"


def test_the_turn_timer_runs_only_while_the_hand_shows(tablet):
    assert tablet.view["turn_seconds_left"] is None
    assert tablet.do("uncover")["turn_seconds_left"] > 0
    tablet.connect(tablet.table).until(lambda view: view["turn_seconds_left"] is None)


def test_no_knock_is_timed_under_the_cover():
    game = find_position(lambda game: "knock" in actions(game), 2)
    table = table_at(game, [0, 1])
    here = {"here": {"seat0": 0, "seat1": 0}, "sharing": {"seat0", "seat1"}}
    assert next_due(table, Presence(**here), Timing()) is None
    assert next_due(table, Presence(**here, uncovered={"socket": 5000}), Timing()).at == 5012


def test_one_ready_is_for_both_and_the_rematch_starts_at_once(tablet):
    for phase in ("between-rounds", "over"):
        while tablet.view["phase"] != phase:
            take_turn(tablet)
        tablet.do("ready" if phase == "between-rounds" else "rematch")
    view = tablet.connect(tablet.view["rematch"]).view
    assert view["phase"] == "playing"
    assert view["yours"] == [0, 1]


def test_a_private_link_brings_both_and_a_friend_gets_neither(tablet, person):
    friend, phone = person().connect(tablet.table), person()
    assert friend.attempt("uncover") == "not-seated"
    secret = tablet.http.post(f"/t/{tablet.table}/link").json()["url"].split("#")[1]
    phone.http.post(f"/t/{tablet.table}/seat", data={"secret": secret})
    assert phone.connect(tablet.table).view["yours"] == [0, 1]


def test_each_has_a_name_and_a_colour_of_their_own(person):
    tablet = person().host("Ada", local="Bo", colour="teal", bot="greedy")
    assert [seat["colour"] for seat in tablet.view["seats"]] == ["teal", "red", "blue"]
    assert tablet.attempt("colour", colour="teal", seat=tablet.key("Bo")) == "colour-taken"
    view = tablet.do("colour", colour="blue", seat=tablet.key("Bo"))
    assert [seat["colour"] for seat in view["seats"]] == ["teal", "blue", "red"]
    assert tablet.attempt("rename", name="Cy", seat=tablet.key("Tinker")) == "not-your-seat"
    tablet.do("rename", name="Cy", seat=tablet.key("Bo"))
    assert tablet.names == ["Ada", "Cy", "Tinker"]
    assert "already called ada" in person().http.post("/new", data={"name": "Ada", "local": "ada"}).text
