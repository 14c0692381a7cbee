"""A record book, as its keeper sees it."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mexican_train.books.plans import next_time
from mexican_train.refusals import Refusal
from mexican_train.service import book_export
from mexican_train.service.book_keeping import Outcome, offer_private_link
from mexican_train.web.http.context import Context, RequestContext, see
from mexican_train.web.pages.downloads import delimiter_in, download
from mexican_train.web.pages.qr import qr_image
from mexican_train.web.pages.setup_form import SetupForm

router = APIRouter()

Text = Annotated[str, Form()]


async def _keeper_page(
    context: RequestContext,
    link: str,
    refusal: Refusal | None = None,
    posted: Mapping[str, str] | None = None,
    outcome: Outcome | None = None,
) -> Response:
    contents = await context.services.books.contents(link, keeper=context.player)
    private = outcome and outcome.secret and f"{context.origin.url}/keeper/{contents.id}#{outcome.secret}"
    return context.form_page(
        "book_merge.html" if outcome and outcome.to_merge else "keeper.html",
        refusal,
        book=contents.book,
        games=contents.games,
        evenings=contents.evenings,
        saved=list(contents.saved),
        posted=posted or {},
        to_merge=outcome and outcome.to_merge,
        next_time=next_time(contents.book, time.time()),
        offer=offer_private_link(contents.book),
        private=private,
        qr=private and qr_image(private),
    )


@router.get("/book/{link}/keep")
async def keeper_page(context: Context, link: str) -> Response:
    context.limits.commands.spend(context.device)
    return await _keeper_page(context, link)


@router.post("/book/{link}/keep")
async def keep(context: Context, request: Request, link: str, do: Text, which: Text = "", name: Text = "") -> Response:
    context.limits.commands.spend(context.device)
    fields = {**SetupForm.posted(await request.form()).fields, "which": which, "name": name}
    try:
        outcome = await context.services.book_keeping.keep(link, context.player, do, fields)
    except Refusal as refusal:
        return await _keeper_page(context, link, refusal, fields)
    if outcome.link is None:
        return see("/")
    if outcome.secret or outcome.to_merge:
        return await _keeper_page(context, outcome.link, outcome=outcome)
    if outcome.link != link:
        return see(f"/book/{outcome.link}#share")
    return see(f"/book/{link}/keep")


@router.get("/book/{link}/export.zip")
async def export(context: Context, link: str) -> Response:
    context.limits.new_tables.spend(context.sender)
    books, language = context.services.books, context.language
    zipped = await book_export.export(books, link, context.player, language.gettext, delimiter_in(language))
    return download(zipped, "record-book", "zip")


@router.get("/keeper/{book_id}")
async def keeper_link_page(context: Context, book_id: str) -> Response:
    await context.services.books.live(book_id)
    return context.page("keeper_link.html")


@router.post("/keeper/{book_id}")
async def follow_keeper_link(context: Context, book_id: str, secret: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    book = await context.services.books.follow_keeper_link(book_id, context.device, secret)
    return see(f"/book/{book.link}/keep")
