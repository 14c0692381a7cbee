"""Joining devices, with no browser."""

import re


def with_cookie(person):
    person.http.get("/me/devices")
    person.secret = person.http.cookies["mt_device"]
    return person


def me(person):
    return person.http.get("/me.json").json()


def code_from(person):
    return " ".join(re.findall(r"<span>(\d{4})</span>", person.http.post("/me/code").text))


def join(person, code):
    return person.http.post("/me/join", data={"code": code}).status_code
