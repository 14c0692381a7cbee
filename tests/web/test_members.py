"""A book's members are persons, whatever names they have had, and its days are its own."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from mexican_train.books import members
from mexican_train.books.state import Book
from mexican_train.logs.person import Person
from tests.support.pads import import_into, link_of, new_book, open_pad, put, score_round, standings
from tests.support.person import play_out


class Club:
    def __init__(self, keeper, members="Ada,Bo,Cy,Di", book=None):
        self.keeper, self.book = keeper, book or new_book(keeper, members)

    def keep(self, do, which="", **fields):
        return self.keeper.http.post(f"{self.book}/keep", data={"do": do, "which": which, **fields}).status_code

    def pad(self, *names):
        return open_pad(self.keeper, names, book=link_of(self.book), rounds="1")

    def beats(self, winner, loser="Ada"):
        score_round(self.pad(winner, loser), 12, 0, 9)

    def undo(self, name):
        forms = re.findall(r'"undo-merge"><input [^>]*value="([^"]*)"><span>(\w+)', self.page("/keep"))
        return self.keep("undo-merge", next(key for key, merged in forms if merged == name))

    def page(self, path=""):
        return self.keeper.http.get(self.book + path).text

    def wins(self, query=""):
        return {row[0]: int(row[1]) for row in standings(self.keeper, self.book + query) if row[0] != "Ada"}

    def about(self):
        return self.keeper.http.get(f"{self.book}/about.json").json()


@pytest.mark.parametrize("way", ["keeper", "form", "rename"])
def test_a_renamed_members_old_name_can_go_to_a_newcomer(person, way):
    club = Club(person())
    club.beats("Bo")
    club.keep("rename-member", "Bo", name="Robert")
    club.beats("bo")
    assert (club.wins(), club.about()["others"]) == ({"Robert": 2}, []), "a form asks who Bo is"
    if way == "form":
        club.keeper.http.post(f"{club.book}/names", data={"name": "Bo", "answer": "member"})
    else:
        club.keep("add-member" if way == "keeper" else "rename-member", "Cy", name="Bo")
    club.beats("Bo")
    club.beats("Bo", "Robert")
    club.beats("Bo")
    assert club.wins() == {"Robert": 2, "Bo": 3}


@pytest.mark.parametrize("members", ["", "Ada"])
def test_a_typo_that_is_corrected_before_any_score_is_no_member(person, members):
    club = Club(person(), members)
    if members:
        club.keeper.http.post(f"{club.book}/names", data={"name": "Boo", "answer": "member"})
    pad = club.pad("Ada", "Boo")
    club.keeper.http.post(f"{club.book}/me", data={"name": "Ada"})
    assert club.about()["members"] == ["Ada", "Boo"]
    put(pad, "name", "Bo", player=1, was="Boo")
    score_round(pad, 12, 9, 0)
    assert club.about()["members"] == (["Ada"] if members else ["Ada", "Bo"])
    assert ("<h3>Bo</h3>" in club.page()) == bool(members)


@pytest.mark.parametrize(
    ("first", "then", "between"), [("Bo", "Cy", {"Bo": 1, "Di": 6}), ("Cy", "Bo", {"Cy": 3, "Di": 4})]
)
def test_two_chained_merges_are_undone_in_either_order(person, first, then, between):
    club, bo = Club(person()), person()
    for name in ("Bo", "Cy", "Cy", "Di", "Di", "Di", "Di"):
        club.beats(name)
    bo.http.post(f"{club.book}/me", data={"name": "Bo"})
    club.keep("rename-member", "Bo", name="Cy")
    club.keep("rename-member", "Cy", name="Di")
    assert (club.wins(), "You are Di" in bo.http.get(club.book).text) == ({"Di": 7}, True)
    club.undo(first)
    assert club.wins() == between
    club.undo(then)
    assert (club.wins(), "You are Bo" in bo.http.get(club.book).text) == ({"Bo": 1, "Cy": 2, "Di": 4}, True)


def test_a_merge_is_not_undone_onto_a_newcomers_name(person):
    club = Club(person())
    club.beats("Bo")
    club.keep("rename-member", "Bo", name="Cy")
    club.keep("add-member", name="Bo")
    club.beats("Bo")
    assert (club.undo("Bo"), club.wins()) == (400, {"Cy": 1, "Bo": 1})
    club.keep("rename-member", "Bo", name="Bo Two")
    assert (club.undo("Bo"), club.wins()) == (303, {"Bo": 1, "Bo Two": 1})


def test_an_evening_in_california_is_in_the_day_and_the_season_that_it_had_there(own_server, person):
    own_server.set_clock(datetime(2027, 2, 28, 20, tzinfo=ZoneInfo("America/Los_Angeles")))
    keeper, guest = person(at=own_server), person(at=own_server)
    keeper.http.cookies.set("mt_zone", "America/Los_Angeles")
    guest.http.cookies.set("mt_zone", "Europe/Oslo")
    club = Club(keeper)
    club.keep("season", name="Winter", first="2026-12-01", last="2027-02-28")
    club.beats("Bo")
    guest.host("Cy", book=link_of(club.book), set="6", rounds="1")
    keeper.connect(guest.table).do("join", name="Di")
    guest.do("start")
    play_out([guest, keeper], "over")
    page = guest.http.get(club.book).text
    assert (set(club.wins()), "Winter: " in page, "1 Mar" in page) == ({"Bo", "Cy", "Di"}, True, False)


def test_a_long_list_has_pages_and_a_correction_reaches_the_standings(person):
    club = Club(person())
    first = club.pad("Bo", "Ada").table
    score_round(club.keeper, 12, 0, 9)
    for _ in range(26):
        club.beats("Cy")
    listed = [re.findall(r'href="/p/(\w+)', club.page(f"?page={page}").split("book-games")[1]) for page in (1, 2, 99)]
    assert (len(listed[0]), listed[1][1:], listed[2]) == (25, [first], listed[1])
    assert first in club.page("/keep?page=2")
    assert club.wins() == {"Bo": 1, "Cy": 26}
    put(club.keeper.connect(first, kind="p"), "score", 20, 12, 0, was=0)
    assert club.wins() == {"Bo": 0, "Cy": 26}
    club.keep("delete-game", first)
    assert club.wins() == {"Cy": 26}


def hand_the_name_on(club):
    club.keep("rename-member", "Bo", name="Robert")
    club.keep("add-member", name="Bo")


def test_a_latecomer_with_an_old_name_is_the_newcomer_on_a_pad_that_began_earlier(person):
    club = Club(person())
    earlier = open_pad(person(), ("Ada", "Cy"), book=link_of(club.book), rounds="1")
    club.beats("Bo")
    hand_the_name_on(club)
    earlier.do("add-player", name="Bo", start=0)
    score_round(earlier, 12, 9, 9, 0)
    assert club.wins() == {"Robert": 1, "Bo": 1, "Cy": 0}


def test_an_old_sheet_with_both_names_has_both_members(person):
    club = Club(person())
    club.beats("Bo")
    hand_the_name_on(club)
    import_into(club.keeper, club.book, b"Round,Robert,Bo\n1,9,0")
    assert club.wins() == {"Robert": 1, "Bo": 1}


def test_a_tied_member_keeps_their_games_under_their_old_name_and_after_a_time_as_a_guest(person):
    club, bo, ada = Club(person()), person(), person()
    bo.http.post(f"{club.book}/me", data={"name": "Bo"})
    hand_the_name_on(club)
    bo.host("Bo", book=link_of(club.book), set="6", rounds="1")
    ada.connect(bo.table).do("join", name="Ada")
    bo.do("start")
    play_out([bo, ada], "over")
    assert set(club.wins()) == {"Robert"}
    club.keep("make-guest", "Robert")
    assert (club.wins(), "You are Robert" in bo.http.get(club.book).text) == ({}, False)
    club.keep("add-member", name="Robert")
    assert set(club.wins()) == {"Robert"}


def test_a_guest_is_one_person_under_all_the_names_that_they_have_had(person):
    club = Club(person())
    club.beats("Bo")
    club.keep("rename-member", "Bo", name="Robert")
    club.keep("make-guest", "Robert")
    assert "Robert&nbsp;0" in club.page()


def test_a_new_member_who_waits_in_a_lobby_stays_one(person):
    club = Club(person())
    club.keeper.http.post(f"{club.book}/names", data={"name": "Ed", "answer": "member"})
    person().host("Ed", book=link_of(club.book))
    club.beats("Bo")
    assert "Ed" in club.about()["members"]


def test_an_evening_does_not_take_two_names_for_one_member_in_silence(person):
    club = Club(person())
    club.keep("rename-member", "Bo", name="Cy")
    assert club.about()["others"] == []
    form = {"book": link_of(club.book), "player": ["Ada", "Cy", "Di", "Bo"]}
    assert "already called Cy" in club.keeper.http.post("/evening", data=form).text


def test_a_guest_who_has_a_tie_is_never_forgotten():
    book = members.tie(members.add_member(Book(), (), "Bo"), Person.alone("bo"), "Bo")
    for name in ("Bo", *map(str, range(201))):
        book = members.make_guest(book, (), name)
    assert members.add_member(book, (), "Bo").tied == {"bo": "Bo"}
