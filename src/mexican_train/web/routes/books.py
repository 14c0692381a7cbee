"""Record books. A book's address is its shared link, which its keeper can replace."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train.refusals import Refusal
from mexican_train.scores.book import overview
from mexican_train.service import book_export
from mexican_train.web.http.context import Context, RequestContext, see
from mexican_train.web.pages.downloads import csv_in, download
from mexican_train.web.pages.qr import qr_image

router = APIRouter()

Text = Annotated[str, Form()]


@router.get("/book")
async def new_book_form(context: Context) -> Response:
    return context.form_page("book_setup.html", name="", members="")


@router.post("/book")
async def new_book(context: Context, name: Text = "", members: Text = "") -> Response:
    try:
        context.limits.new_tables.spend(context.sender)
        book = await context.services.books.open(context.device, name, re.split("[\n,]", members))
    except Refusal as refusal:
        return context.form_page("book_setup.html", refusal, name=name, members=members)
    return see(f"/book/{book.link}")


@router.api_route("/book/{link}", methods=["GET", "HEAD"])
async def book_page(context: Context, link: str, year: int = 0, kind: int = 0) -> Response:
    contents, address = await context.services.books.contents(link), f"{context.origin.url}/book/{link}"
    return context.page(
        "book.html",
        book=contents.book,
        book_id=contents.id,
        is_keeper=context.device in contents.book.keepers,
        members=contents.members,
        saved=list(contents.saved),
        year=year,
        link=address,
        qr=qr_image(address),
        reachable=context.origin.reachable,
        **overview(contents.games, year, kind)._asdict(),
    )


async def _keeper_page(
    context: RequestContext, link: str, refusal: Refusal | None = None, secret: str = ""
) -> Response:
    contents = await context.services.books.contents(link, keeper=context.device)
    private = secret and f"{context.origin.url}/keeper/{contents.id}#{secret}"
    return context.form_page(
        "keeper.html",
        refusal,
        book=contents.book,
        games=contents.games,
        members=contents.members,
        saved=list(contents.saved),
        private=private,
        qr=private and qr_image(private),
    )


@router.get("/book/{link}/keep")
async def keeper_page(context: Context, link: str) -> Response:
    context.limits.commands.spend(context.device)
    return await _keeper_page(context, link)


@router.post("/book/{link}/keep")
async def keep(context: Context, link: str, do: Text, which: Text = "", name: Text = "") -> Response:
    context.limits.commands.spend(context.device)
    try:
        outcome = await context.services.books.keep(link, context.device, do, which, name)
    except Refusal as refusal:
        return await _keeper_page(context, link, refusal)
    if outcome.link is None:
        return see("/")
    if outcome.secret:
        return await _keeper_page(context, outcome.link, secret=outcome.secret)
    return see(f"/book/{link}/keep" if outcome.link == link else f"/book/{outcome.link}#share")


@router.get("/book/{link}/export.zip")
async def export(context: Context, link: str) -> Response:
    context.limits.new_tables.spend(context.sender)
    to_csv = partial(csv_in, context.language)
    return download(
        await book_export.export(context.services.books, link, context.device, to_csv), "record-book", "zip"
    )


@router.get("/keeper/{book_id}")
async def keeper_link_page(context: Context, book_id: str) -> Response:
    await context.services.books.live(book_id)
    return context.page("keeper_link.html")


@router.post("/keeper/{book_id}")
async def follow_keeper_link(context: Context, book_id: str, secret: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    book = await context.services.books.follow_keeper_link(book_id, context.device, secret)
    return see(f"/book/{book.link}/keep")
