"""Score pads and record books over real sockets."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest

from mexican_train.scores.reading import read_sheet
from tests.support.person import play_out

SAMPLES = Path(__file__).parents[1] / "cases" / "sheets"


def open_pad(person, names=("Ada", "Bo", "Åse"), **fields):
    response = person.http.post("/pad", data={"player": [*names, " "], **fields})
    return person.connect(response.headers["location"].split("/")[-1], kind="p")


def put(person, what, value, slot=None, player=None, was=None):
    return person.attempt("set", what=what, slot=slot, player=player, value=value, was=was)


def score_round(person, slot, *scores):
    for player, score in enumerate(scores):
        assert score is None or put(person, "score", score, slot, player) == "ack"


def scores(person, slot):
    return next(each["scores"] for each in person.sync()["sheet"] if each["slot"] == slot)


def test_rounds_come_in_any_order_and_blank_is_not_zero(person):
    ada = open_pad(person(), set="6", rounds="2")
    score_round(ada, 2, 0, 10, 7)
    score_round(ada, 6, 20, 0)
    assert ada.view["over"] is False
    assert ada.view["totals"] == [20, 10, 7]
    assert ada.view["hand"] == 6
    assert [each["number"] for each in ada.view["sheet"]] == [2, None, None, None, 1, None, None]
    score_round(ada, 6, None, None, 3)
    assert ada.view["over"] is True
    assert ada.view["leaders"] == [1, 2]


def test_who_may_write(person):
    ada = open_pad(person())
    bo = person().connect(ada.table, kind="p")
    bo.do("claim", player=1)
    assert put(bo, "score", 5, 12, 1) == "keeper-only"
    put(ada, "sharing", "own")
    assert [put(bo, "score", 5, 12, player) for player in (0, 1)] == ["keeper-only", "ack"]
    assert put(bo, "ended", True) == bo.attempt("add-player", name="Cy", start=0) == "keeper-only"
    put(ada, "sharing", "all", was="own")
    assert put(bo, "score", 6, 12, 0) == "ack"
    assert put(bo, "sharing", None, was="all") == "keeper-only"


def test_of_two_changes_to_one_cell_neither_is_overwritten_unseen_and_a_repeat_applies_once(person):
    ada = open_pad(person())
    first = ada.command("set", what="score", slot=12, player=0, value=34, was=None)
    assert ada.send(first) == "ack"
    assert put(ada, "score", 43, 12, 0) == "changed-meanwhile"
    assert put(ada, "score", 34, 12, 0) == "ack"
    assert put(ada, "score", 43, 12, 0, was=34) == ada.send(first) == "ack"
    assert [(each["was"], each["value"]) for each in ada.sync()["history"]] == [(34, 43), (None, 34)]


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        (("score", 5, 13, 0), "unreadable"),
        (("score", 5, 12, 3), "unreadable"),
        (("score", True, 12, 0), "unreadable"),
        (("score", "5", 12, 0), "unreadable"),
        (("score", 10**6, 12, 0), "score-too-big"),
        (("outcome", 7, 12), "unreadable"),
        (("start", None, None, 0), "unreadable"),
        (("name", "bo", None, 0), "name-taken"),
    ],
)
def test_a_bad_change_is_refused(person, cell, code):
    ada = open_pad(person())
    assert put(ada, *cell) == code
    assert ada.sync()["history"] == []


def test_somebody_joins_late_and_somebody_leaves_and_the_export_says_the_same(person):
    ada = open_pad(person())
    score_round(ada, 12, 0, 34, 9)
    ada.do("add-player", name="=Cy", start=20)
    put(ada, "left", True, player=0)
    score_round(ada, 3, None, 1, 30, 0)
    put(ada, "ended", True)
    assert scores(ada, 12) == [0, 34, 9, "absent"]
    assert scores(ada, 3) == ["absent", 1, 30, 0]
    assert ada.view["over"] is True
    assert ada.view["totals"] == [0, 35, 39, 20]
    assert ada.view["leaders"] == [3]
    for suffix in ("csv", "xlsx"):
        sheet = read_sheet(ada.http.get(f"/p/{ada.table}/sheet.{suffix}").content).sheet
        assert sheet.players[3] == "=Cy"
        assert sheet.totals == ada.view["totals"]
        assert sheet.leaders() == [3]


def new_book(person):
    return person.http.post("/book", data={"name": "Hytta", "members": "Ada\r\nBo, Åse"}).headers["location"]


def import_into(person, book, data, **fields):
    preview = person.http.post("/import", files={"sheet": data})
    assert "Is this right?" in preview.text
    checked = re.search(r'name="checked" value="(.*?)"', preview.text, re.DOTALL)[1].replace("&#34;", '"')
    form = {"checked": checked, "book": book.split("/")[-1], "day": "2024-12-24"} | fields
    return person.http.post("/import", data=form)


def standings(person, address):
    table = re.search(r'id="book-standings".*?<tbody>(.*?)</tbody>', person.http.get(address).text, re.DOTALL)
    return [re.findall(r">([^<]+)</t[hd]>", row) for row in table[1].split("<tr>")[1:]] if table else []


def test_a_book_compares_only_what_is_comparable(person):
    ada = person()
    book = new_book(ada)
    import_into(ada, book, (SAMPLES / "clean.csv").read_bytes())
    import_into(ada, book, b"Round,ADA,Bo\n1,30,0", day="2025-01-03", set="6")
    import_into(ada, book, b"Round,Ada,Bo\n1,0,3\n2,4,0\n3,0,?")
    score_round(open_pad(ada, book=book.split("/")[-1]), 12, 99, 0, 99)
    assert standings(ada, f"{book}?kind=1") == [
        ["Ada", "1", "2", "13.7"],
        ["Bo", "1", "2", "29.0"],
        ["Åse", "0", "1", "40.3"],
    ]
    assert standings(ada, f"{book}?year=2025") == [["Bo", "1", "1", "0.0"], ["Ada", "0", "1", "30.0"]]
    page = ada.http.get(f"{book}?kind=1").text
    assert all(text in page for text in ("1–1", "Lowest total in 3 rounds", "Not counted", "Unfinished"))
    assert "Lowest total in 1 round" not in page


def test_a_bad_import_names_the_cell_and_imports_nothing(person):
    ada = person()
    book = new_book(ada)
    refused = ada.http.post("/import", files={"sheet": (SAMPLES / "refused-not-a-number.csv").read_bytes()})
    assert refused.status_code == 400
    assert "Cell D3" in refused.text
    for fields in ({"set": "9"}, {"day": "yesterday"}):
        assert import_into(ada, book, (SAMPLES / "clean.csv").read_bytes(), **fields).status_code == 400
    assert ada.http.post("/import", files={"sheet": b"1" * 1_100_000}).status_code == 413
    assert "No games yet" in ada.http.get(book).text


def test_the_keeper_merges_exports_replaces_the_link_and_deletes(person):
    ada, bo, tablet = person(), person(), person()
    book = new_book(ada)
    for names in ("Ada,Bo", "Mum,Bo"):
        import_into(bo, book, f"Round,{names}\n1,0,10".encode())
    online = person().host("ada", book=book.split("/")[-1], set="6", rounds="1", bot="greedy", save_as="Short")
    online.do("start")
    play_out([online], "over")
    assert book not in online.http.get(f"/t/{online.table}").text
    assert "Short" in bo.http.get(f"/pad?book={book.split('/')[-1]}").text

    def keep(do, by=ada, **fields):
        return by.http.post(f"{book}/keep", data={"do": do, **fields})

    assert keep("rename", bo, name="Mine").status_code == bo.http.get(f"{book}/export.zip").status_code == 403
    assert "played in the same game" in keep("rename-member", which="Bo", name="ada").text
    keep("rename-member", which="Mum", name="ada")
    keep("rename-member", which="Ada", name="Ada Sr")
    assert standings(bo, book) == [["Ada Sr", "2", "2", "0.0"], ["Bo", "0", "2", "10.0"]]
    with zipfile.ZipFile(io.BytesIO(ada.http.get(f"{book}/export.zip").content)) as export:
        about = json.loads(export.read("book.json"))
        assert about["members"] == ["Ada Sr", "Bo", "Åse"]
        assert list(about["house_rules"]) == ["Short"]
        assert len(export.namelist()) == 5

    address, secret = re.search(r'value="(http[^"]+#[^"]+)"', keep("private-link").text)[1].split("#")
    assert [tablet.http.post(address, data={"secret": each}).status_code for each in ("x", secret)] == [403, 303]
    old, book = book, keep("replace-link", tablet).headers["location"].split("#")[0]
    assert bo.http.get(old).status_code == 404
    assert bo.http.get(book).status_code == 200

    stranger = open_pad(person())
    assert keep("delete-game", which=stranger.table).status_code == 400
    keep("delete-game", which=online.table)
    assert online.http.get(f"/t/{online.table}").status_code == 404
    assert online.attempt("say", text="Hi") == "no-such-table"
    pad = re.search(r'href="(/p/\w+)"', bo.http.get(book).text)[1]
    assert [keep("delete", name=name).status_code for name in ("Other", "hytta")] == [400, 303]
    assert [bo.http.get(path).status_code for path in (book, pad, f"/p/{stranger.table}")] == [404, 404, 200]


def test_one_kind_of_id_opens_no_other(person, lobby):
    ada = open_pad(person())
    assert [
        ada.http.get(path).status_code for path in (f"/t/{ada.table}", f"/p/{lobby[0].table}", f"/keeper/{ada.table}")
    ] == [404] * 3
    code = re.search(r"data-code>(.*?)<", ada.http.get(f"/p/{ada.table}").text)[1]
    assert ada.http.post("/join", data={"code": code}).headers["location"] == f"/p/{ada.table}"
    assert ada.http.get(f"/book/{code.replace(' ', '')}").status_code == 404
