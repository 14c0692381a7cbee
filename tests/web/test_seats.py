"""A seat belongs to its person, on whichever device."""

import subprocess
import sys

from mexican_train import Rules
from tests.support.person import play_out
from tests.support.seeding import find_position


def make_link(person):
    return person.http.post(f"/t/{person.table}/link").json()["url"]


def follow(person, link):
    address, secret = link.split("#")
    path = address[address.index("/t/") :]
    assert person.http.get(path).status_code == 200
    return person.http.post(path, data={"secret": secret}).status_code


def ask_for(person, name, /, **fields):
    return person.do("ask", seat=person.key(name), **fields)["requests"][-1]["key"]


def test_a_private_link_brings_the_seat_to_another_device_but_fetching_it_does_nothing(seat, person):
    ada, *_ = seat()
    old, link = make_link(ada), make_link(ada)
    preview, tablet = person(), person()
    preview.http.get(link, params={"secret": link.split("#")[1]})
    assert preview.connect(ada.table).hand == []
    assert follow(tablet, old) == 403
    assert follow(tablet, link) == 303
    assert tablet.connect(ada.table).hand == ada.hand != []
    tablet.do("forget-devices")
    assert ada.hand == []
    assert follow(person(), link) == 403


def test_a_player_cannot_add_a_second_seat_and_a_stranger_gets_no_link(seat, person):
    ada, bo, _ = seat()
    assert follow(bo, make_link(ada)) == 400
    assert bo.attempt("ask", seat=bo.key("Ada")) == "already-seated"
    assert person().http.post(f"/t/{ada.table}/link").status_code == 403


def test_a_lost_seat_is_given_back_by_another_player_and_the_old_secrets_stop_working(seat, person):
    ada, bo, cy = seat()
    hand, link = bo.hand, make_link(bo)
    bo.leave()
    ada.until(lambda view: not view["seats"][1]["connected"])
    new, stranger = person().connect(ada.table), person().connect(ada.table)
    request = ask_for(new, "Bo")
    assert all(each.sync()["requests"][0]["seat"] == 1 for each in (ada, cy, stranger))
    for outsider in (new, stranger):
        assert outsider.attempt("answer", request=request, agree=True) == "not-yours-to-answer"
    assert new.hand == []
    cy.do("answer", request=request, agree=True)
    assert new.hand == hand
    assert bo.connect(ada.table).hand == []
    assert follow(person(), link) == 403


def test_the_old_device_can_refuse_even_after_somebody_has_agreed(seat, person):
    ada, bo, _ = seat()
    impostor = person().connect(ada.table)
    request = ask_for(impostor, "Bo")
    assert ada.do("answer", request=request, agree=True)["requests"][0]["seconds_left"] > 20
    assert impostor.hand == []
    assert bo.do("answer", request=request, agree=False)["requests"] == []
    assert impostor.hand == []
    assert bo.view["you"] == 1


def test_a_latecomer_takes_over_from_a_bot_in_the_next_round_if_the_host_agrees(seat, person):
    game = find_position(lambda game: game.turn == 0, 3, Rules(set=6))
    ada, bo = seat([0, 1], game)
    late = person().connect(ada.table)
    request = ask_for(late, "Åse", name="Liv")
    assert bo.attempt("answer", request=request, agree=True) == "not-yours-to-answer"
    ada.do("answer", request=request, agree=True)
    play_out([ada, bo])
    assert late.sync()["you"] is None
    ada.do("ready")
    bo.do("ready")
    assert late.names == ["Ada", "Bo", "Liv"]
    assert late.view["you"] == 2
    assert late.view["seats"][2]["bot"] is None
    assert late.view["round_number"] == len(late.view["results"]) + 1
    assert len(late.hand) >= 5


def test_a_bot_plays_for_a_person_only_when_told_and_they_take_the_hand_back(seat):
    bo, ada, cy = seat([1, 0, 2])
    before, key = bo.view["position"], bo.key("Ada")
    ada.leave()
    assert bo.until(lambda view: not view["seats"][0]["connected"])["awaited"] == [0]
    assert cy.attempt("stand-in", seat=key, on=True) == "host-only"
    assert bo.sync()["position"] == before
    bo.do("stand-in", seat=key, on=True)
    bo.until(lambda view: view["awaited"] == [1])
    assert not ada.connect(bo.table).do("stand-in", seat=key, on=False)["seats"][0]["stand_in"]


def test_somebody_removed_in_mid_game_leaves_a_bot_and_sees_no_hand(seat):
    ada, bo, _ = seat()
    assert ada.do("remove", seat=ada.key("Bo"))["seats"][1]["bot"]
    assert bo.hand == []
    assert bo.view["you"] is None


def test_the_operator_prints_a_link_while_the_server_runs(server, seat, person):
    ada, bo, _ = seat()

    def seat_link(name):
        command = [sys.executable, "-m", "mexican_train", "seat-link", f"{server.url}/t/{ada.table}", name]
        return subprocess.run([*command, "--db", server.db, "--public-url", server.url], capture_output=True, text=True)

    link = seat_link("bo").stdout.strip()
    ada.do("move", move=ada.view["round"]["legal"][0])  # The server finds that the log has moved on.
    new = person()
    assert follow(new, link) == 303
    assert new.connect(ada.table).hand == bo.hand != []
    unknown = seat_link("Nobody")
    assert unknown.returncode == 1
    assert "0 Ada, 1 Bo" in unknown.stderr


def test_secrets_are_in_neither_the_database_nor_the_log(server, lobby, person):
    ada, _ = lobby
    link = make_link(ada)
    follow(person(), link)
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir() if path.is_file())
    assert ada.table.encode() in stored
    assert ada.secret.encode() not in stored
    assert link.split("#")[1].encode() not in stored
