"""What counts on My page, and for whom."""

import re
import time

import pytest

from mexican_train import Rules
from mexican_train.logs.secrets import new_secret
from tests.support.person import play_out
from tests.support.players import me
from tests.support.seeding import actions, find_position, seed_table
from tests.support.server import Server

SHORT = Rules(set=6, rounds=2)


def won_by(seat):
    return find_position(lambda game: game.finished and game.winners == (seat,), 3, SHORT)


@pytest.fixture(scope="module")
def second_round():
    return find_position(lambda game: game.history and game.turn == 0 and "play" in actions(game), 3, SHORT)


def words(person, section, query=""):
    html = person.http.get(f"/me{query}").text.partition(f'id="{section}"')[2].split("</section>")[0]
    return " ".join(re.sub(r"<[^>]*>|^[^>]*>", " ", html).replace("&nbsp;", " ").split())


def counts(person):
    return [me(person)[key] for key in ("games", "wins", "rounds")]


def test_wins_streaks_levels_and_opponents(server, person):
    ada, games = person(new_secret()), [won_by(seat) for seat in (0, 0, 0, 1, 0)]
    for place, game in enumerate(games):
        seed_table(server.db, game, [0, 1] if place > 2 else [0], seconds_ago=100 - place, secrets={0: ada.secret})
    assert words(ada, "tally").startswith("Games 5 Wins 4 Wins in a row 1 Most in a row 3 Rounds 10")
    assert re.search(
        rf"Against Easy 6 rounds .*? {games[0].totals[0] / 2:.1f} ± .* With people 4 rounds", words(ada, "levels")
    )
    assert words(ada, "opponents").endswith("Bo 2 1 1")
    assert ada.http.get("/me").text.count("?round=0") == 5


def test_a_game_ended_early_or_left_is_kept_apart(seat, second_round):
    ada, bo, _ = seat(game=second_round)
    assert counts(ada) == [0, 0, 1]
    bo.do("remove", seat=bo.key("Bo"))
    ada.do("end")
    assert counts(ada) == counts(bo) == [0, 0, 1]
    assert (words(ada, "finished"), "Bo" in words(ada, "cut-short")) == ("", True)
    assert "left before the end" in words(bo, "cut-short")


def test_a_stand_ins_round_does_not_count_and_a_take_back_is_marked(seat, second_round):
    ada, bo = seat([0, 1], second_round)
    bo.do("stand-in", seat=bo.key("Bo"), on=True)
    play_out([ada], "over")
    assert (counts(ada)[::2], counts(bo)[::2]) == ([1, 2], [1, 1])
    assert "a bot made some moves" in words(bo, "finished")
    ada, bo, cy = seat(game=second_round)
    ada.do("move", move=ada.view["round"]["legal"][0])
    ada.do("take-back")
    play_out([ada, bo, cy], "over")
    assert ["with take-backs" in words(each, "finished") for each in (ada, bo)] == [True, False]


def test_practice_does_not_count(server, person):
    ada = person(new_secret())
    table = seed_table(server.db, won_by(0), [0], secrets={0: ada.secret}).id
    for path, fields in (("/learn", {}), (f"/review/{table}/try", {"round": 2, "move": 1})):
        ada.connect(ada.http.post(path, data=fields).headers["location"].split("/")[-1])
        assert me(ada)["waiting"] == []
        play_out([ada], "over")
    assert counts(ada) == [1, 1, 2]


def test_people_who_share_a_device_keep_their_figures_apart(server, person):
    tablet = person(new_secret())
    seed_table(server.db, won_by(1), [0, 1], secrets=dict.fromkeys((0, 1), tablet.secret))
    assert (me(tablet)["name"], counts(tablet)) == ("Ada", [1, 0, 2])
    seed_table(server.db, won_by(1), [1], secrets={1: tablet.secret})
    tablet.http.post("/me/profile", json={"name": "Ada"})
    assert counts(tablet) == [1, 0, 2]
    assert words(tablet, "tally", "?who=bo").startswith("Games 2 Wins 2")


def test_the_idle_coach_gives_the_same_cost_as_the_review(tmp_path, person):
    game = find_position(lambda game: game.finished, 2, Rules(set=6, rounds=1))
    table = seed_table(f"sqlite:///{tmp_path}/games.sqlite3", game, [0])
    with Server(tmp_path, "--idle-coach") as server:
        ada, deadline = person(table.secrets[0], server), time.monotonic() + 300
        while "1 reviewed round" not in words(ada, "choices"):
            assert time.monotonic() < deadline
            time.sleep(1)
        review = ada.http.post(f"/review/{table.id}/1/0").json()
        assert f"{review['choices']:.1f} points a round" in words(ada, "choices")
    assert server.log == ""
