"""A record book, as anyone with its link sees it. Its address is that link, which its keeper can replace."""

from __future__ import annotations

import asyncio
import re
import time
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from mexican_train.books.figures.ladder import SORTS
from mexican_train.books.figures.periods import period_of
from mexican_train.books.games import new_names
from mexican_train.books.plans import next_time
from mexican_train.books.state import Book
from mexican_train.refusals import Refusal
from mexican_train.web.books.calendars import calendar_file
from mexican_train.web.books.memory import book_memory
from mexican_train.web.books.pages import page_of
from mexican_train.web.shell.context import Context, RequestContext, Text, see
from mexican_train.web.shell.downloads import download
from mexican_train.web.shell.qr import qr_image

router = APIRouter()

_NEW_NAMES_AT_ONCE = 10


class Asked(BaseModel):
    """What the reader has chosen to see."""

    period: str = ""
    kind: str = Field(default="", max_length=4)
    sort: str = ""
    #: Whose head to head, in a book with too many members for one table.
    of: str = ""
    page: int = 1
    evenings: int = 1

    def query(self, without: str) -> str:
        return urlencode(self.model_dump(exclude_defaults=True, exclude={without}))


@router.get("/book")
async def new_book_form(context: Context) -> Response:
    return context.form_page("book_setup.html", name="", members="")


@router.post("/book")
async def new_book(context: Context, name: Text = "", members: Text = "") -> Response:
    try:
        context.limits.new_tables.spend(context.sender)
        book = await context.features.books.open(
            context.person, name, re.split("[\n,]", members), str(context.zone or "")
        )
    except Refusal as refusal:
        return context.form_page("book_setup.html", refusal, name=name, members=members)
    return see(f"/book/{book.link}")


@router.api_route("/book/{link}", methods=["GET", "HEAD"])
async def book_page(context: Context, link: str, asked: Annotated[Asked, Query()]) -> Response:
    return await _book_page(context, link, asked=asked)


async def _book_page(
    context: RequestContext, link: str, refusal: Refusal | None = None, asked: Asked | None = None
) -> Response:
    contents, asked = await context.features.books.contents(link), asked or Asked()
    book, address = contents.book, f"{context.origin.url}/book/{link}"
    period, sort = period_of(book, asked.period, book.day_at(time.time())), asked.sort if asked.sort in SORTS else ""
    kind = int(asked.kind) if asked.kind.isdecimal() else None
    shown = await asyncio.to_thread(contents.periods.figures, book, contents.games, *period, kind)
    return context.form_page(
        "book.html",
        refusal,
        memory=book_memory(contents.id, book, context.person),
        is_keeper=context.person.holds(contents.id, [book.keeper]),
        has_private_link=(await context.features.book_keeping.offer(contents.id)).mark != "none",
        is_listed=not context.person.ids.isdisjoint(book.readers),
        saved=list(contents.saved),
        new_names=new_names(book, contents.games, _NEW_NAMES_AT_ONCE),
        years=sorted({game.day.year for game in contents.games}, reverse=True),
        shown=shown,
        sort=sort,
        asked=asked,
        games=page_of(shown.games, asked.page),
        standings=sorted(shown.standings, key=SORTS[sort]) if sort else shown.standings,
        evenings=page_of(list(contents.evenings.items()), asked.evenings),
        link=address,
        qr=qr_image(address),
        origin=context.origin,
        **await _now(context, contents.id, book),
    )


async def _now(context: RequestContext, book_id: str, book: Book) -> dict[str, Any]:
    on_now = await context.features.books.on_now(book_id)
    return {
        "book": book,
        "on_now": on_now,
        "next_time": next_time(book, time.time()),
        "person": context.person,
    }


@router.get("/book/{link}/now")
async def on_now(context: Context, link: str) -> Response:
    live = await context.features.books.at(link)
    return context.page("book_now.html", **await _now(context, live.id, live.state))


@router.get("/book/{link}/about.json")
async def about(context: Context, link: str) -> dict[str, Any]:
    live = await context.features.books.at(link)
    return book_memory(live.id, await context.features.books.settled(live), context.person)


@router.get("/book/{link}/next.ics")
async def next_game(context: Context, link: str) -> Response:
    live = await context.features.books.at(link)
    book, start = live.state, next_time(live.state, time.time())
    if book.next_game is None or start is None:
        raise Refusal("no-such-page")
    address = f"{context.origin.url}/book/{link}"
    return download(
        await asyncio.to_thread(calendar_file, live.id, live.seq, book, book.next_game, start, address), "next", "ics"
    )


@router.post("/book/{link}/names")
async def answer_names(
    context: Context, link: str, name: Annotated[list[str], Form()], answer: Text, member: Text = ""
) -> Response:
    context.limits.asking.spend(context.sender)
    try:
        await context.features.books.answer_names(link, name, answer, member)
    except Refusal as refusal:
        if context.wants_json:
            raise
        return await _book_page(context, link, refusal)
    return see(f"/book/{link}/about.json" if context.wants_json else f"/book/{link}")


@router.post("/book/{link}/zone")
async def settle_zone(context: Context, link: str) -> dict[str, str]:
    return {"zone": await context.features.books.settle_zone(link, str(context.zone or ""))}


@router.post("/book/{link}/me")
async def say_who(context: Context, link: str, name: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    try:
        await context.features.books.tie(link, context.person, name)
    except Refusal as refusal:
        return await _book_page(context, link, refusal)
    return see(f"/book/{link}")
