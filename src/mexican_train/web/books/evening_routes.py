"""An evening in a record book: who came, the seats of each game, and the total."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response

from mexican_train.books.evenings.running import Draw
from mexican_train.refusals import Refusal
from mexican_train.web.books.memory import book_memory
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.setup.page import filled_page, form_page
from mexican_train.web.shell.context import Context, RequestContext, see
from mexican_train.web.shell.qr import qr_image

router = APIRouter()

_PAGE = "/book/{link}/evening/{evening_id}"


def _draw(context: RequestContext, form: SetupForm) -> Draw:
    context.limits.new_tables.spend(context.sender, 1 + len(form.players) // 8)
    return Draw(
        after=form.number("draws", 0),
        present=form.players,
        table_size=form.number("table_size", 4),
        winners_up=form["seats"] == "winners-up",
        ends_unfinished=bool(form["end_unfinished"]),
    )


@router.get("/evening")
async def new_evening_form(context: Context, book: str = "") -> Response:
    await context.features.books.at(book)
    return await filled_page(context, "evening_setup.html", names_players=False)


@router.post("/evening")
async def new_evening(context: Context, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    link, evenings = (await context.features.books.at(form["book"])).state.link, context.features.evenings
    try:
        evening_id = await evenings.open(link, context.person, form.rules(), _draw(context, form), form["key"])
    except Refusal as refusal:
        return await form_page(context, "evening_setup.html", form, refusal=refusal)
    return see(_PAGE.format(link=link, evening_id=evening_id))


async def _page(
    context: RequestContext, template: str, link: str, evening_id: str, refusal: Refusal | None = None, **more: object
) -> Response:
    tonight, path = (
        await context.features.evenings.tonight(link, evening_id),
        _PAGE.format(link=link, evening_id=evening_id),
    )
    memory = book_memory(tonight.book_id, tonight.book, context.person)
    return context.form_page(template, refusal, tonight=tonight, book=tonight.book, path=path, memory=memory, **more)


@router.get("/book/{link}/evening/{evening_id}")
async def evening_page(context: Context, link: str, evening_id: str, screen: bool = False) -> Response:
    address = context.origin.url + _PAGE.format(link=link, evening_id=evening_id)
    more = {"screen": screen, "address": address, "qr": qr_image(address), "origin": context.origin}
    return await _page(context, "evening.html", link, evening_id, None, **more)


@router.get("/book/{link}/evening/{evening_id}/now")
async def evening_now(context: Context, link: str, evening_id: str) -> Response:
    return await _page(context, "evening_now.html", link, evening_id)


@router.get("/book/{link}/evening/{evening_id}/seats")
async def seats_form(context: Context, link: str, evening_id: str) -> Response:
    return await _page(context, "evening_seats.html", link, evening_id, form=None)


@router.post("/book/{link}/evening/{evening_id}/seats")
async def draw_seats(context: Context, request: Request, link: str, evening_id: str) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        await context.features.evenings.draw(link, evening_id, context.person, _draw(context, form))
    except Refusal as refusal:
        return await _page(context, "evening_seats.html", link, evening_id, refusal, form=form)
    return see(_PAGE.format(link=link, evening_id=evening_id))


@router.get("/book/{link}/evening/{evening_id}/end")
async def end_form(context: Context, link: str, evening_id: str) -> Response:
    return await _page(context, "evening_end.html", link, evening_id)


@router.post("/book/{link}/evening/{evening_id}/end")
async def end_evening(context: Context, request: Request, link: str, evening_id: str) -> Response:
    context.limits.asking.spend(context.sender)
    form = SetupForm.posted(await request.form())
    try:
        await context.features.evenings.end(link, evening_id, ends_unfinished=bool(form["end_unfinished"]))
    except Refusal as refusal:
        return await _page(context, "evening_end.html", link, evening_id, refusal)
    return see(_PAGE.format(link=link, evening_id=evening_id))


@router.post("/book/{link}/evening/{evening_id}/go-on")
async def go_on(context: Context, link: str, evening_id: str) -> Response:
    context.limits.asking.spend(context.sender)
    await context.features.evenings.go_on(link, evening_id)
    return see(_PAGE.format(link=link, evening_id=evening_id))
