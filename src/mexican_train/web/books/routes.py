"""A record book, as anyone with its link sees it. Its address is that link, which its keeper can replace."""

from __future__ import annotations

import asyncio
import re
import time
from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response

from mexican_train.books.figures.ladder import SORTS
from mexican_train.books.figures.periods import figures, period_of
from mexican_train.books.games import new_names
from mexican_train.books.plans import next_time
from mexican_train.books.state import Book
from mexican_train.refusals import Refusal
from mexican_train.web.books.calendars import calendar_file
from mexican_train.web.books.memory import book_memory
from mexican_train.web.shell.context import Context, RequestContext, Text, see
from mexican_train.web.shell.downloads import download
from mexican_train.web.shell.qr import qr_image

router = APIRouter()


@router.get("/book")
async def new_book_form(context: Context) -> Response:
    return context.form_page("book_setup.html", name="", members="")


@router.post("/book")
async def new_book(context: Context, name: Text = "", members: Text = "") -> Response:
    try:
        context.limits.new_tables.spend(context.sender)
        book = await context.features.books.open(context.person, name, re.split("[\n,]", members))
    except Refusal as refusal:
        return context.form_page("book_setup.html", refusal, name=name, members=members)
    return see(f"/book/{book.link}")


@router.api_route("/book/{link}", methods=["GET", "HEAD"])
async def book_page(context: Context, link: str, kind: int = 0, period: str = "", sort: str = "") -> Response:
    return await _book_page(context, link, kind=kind, period=period, sort=sort)


async def _book_page(
    context: RequestContext,
    link: str,
    refusal: Refusal | None = None,
    *,
    kind: int = 0,
    period: str = "",
    sort: str = "",
) -> Response:
    contents = await context.features.books.contents(link)
    book, address = contents.book, f"{context.origin.url}/book/{link}"
    shown = await asyncio.to_thread(figures, book, contents.games, *period_of(book, period, date.today()), kind)
    return context.form_page(
        "book.html",
        refusal,
        memory=book_memory(contents.id, book, context.person),
        is_keeper=context.person.holds(contents.id, [book.keeper]),
        has_private_link=(await context.features.book_keeping.offer(contents.id)).mark != "none",
        is_listed=not context.person.ids.isdisjoint(book.readers),
        saved=list(contents.saved),
        new_names=new_names(book, contents.games),
        years=sorted({game.day.year for game in contents.games}, reverse=True),
        shown=shown,
        sort=sort if sort in SORTS else "",
        standings=sorted(shown.standings, key=SORTS[sort]) if sort in SORTS else shown.standings,
        evenings=contents.evenings,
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
        await asyncio.to_thread(calendar_file, live.id, book, book.next_game, start, address), "next", "ics"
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


@router.post("/book/{link}/me")
async def say_who(context: Context, link: str, name: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    try:
        await context.features.books.tie(link, context.person, name)
    except Refusal as refusal:
        return await _book_page(context, link, refusal)
    return see(f"/book/{link}")
