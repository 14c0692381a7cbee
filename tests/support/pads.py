"""Score pads and record books, over HTTP and sockets."""

import html
import re


def open_pad(person, names=("Ada", "Bo", "Åse"), **fields):
    response = person.http.post("/pad", data={"player": [*names, " "], **fields})
    return person.connect(response.headers["location"].split("/")[-1], kind="p")


def put(person, what, value, slot=None, player=None, was=None):
    return person.attempt("set", what=what, slot=slot, player=player, value=value, was=was)


def score_round(person, slot, *scores):
    for player, score in enumerate(scores):
        assert score is None or put(person, "score", score, slot, player) == "ack"


def new_book(person, members="Ada\r\nBo, Åse"):
    return person.http.post("/book", data={"name": "Hytta", "members": members}).headers["location"]


def link_of(book):
    return book.split("/")[-1]


def fields_of(page, name):
    return [html.unescape(each) for each in re.findall(rf'name="{name}" value="(.*?)"', page, re.DOTALL)]


def import_into(person, book, data, **fields):
    preview = person.http.post("/import", files={"sheet": data})
    assert "Is this right?" in preview.text
    form = {"checked": fields_of(preview.text, "checked"), "book": link_of(book), "day": "2024-12-24"} | fields
    return person.http.post("/import", data=form)


def standings(person, address, *, places=False):
    table = re.search(r'id="book-standings".*?<tbody>(.*?)</tbody>', person.http.get(address).text, re.DOTALL)
    rows = [re.findall(r"(?<=>)([^<]+)</(?:t[hd]|span)>", row) for row in table[1].split("<tr")[1:]] if table else []
    return rows if places else [row[1:] for row in rows]
