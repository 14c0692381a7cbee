"""Score pads: opening one, its page and its files, and the pages that work with no connection."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import JSONResponse

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS
from mexican_train.logs.days import zone_named
from mexican_train.refusals import Refusal
from mexican_train.tables.entries import Options
from mexican_train.web.pads.socket import PadSession
from mexican_train.web.setup.filling import CHOICES_SHOWN
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.setup.page import filled_page, form_page, saving_if_named
from mexican_train.web.shell.context import Context, RequestContext, see
from mexican_train.web.shell.downloads import sheet_download
from mexican_train.web.shell.qr import qr_image
from mexican_train.web.sockets.session import answer_socket

router = APIRouter()


@router.get("/pad")
async def new_pad_form(context: Context) -> Response:
    return await filled_page(context, "pad_setup.html")


@router.post("/pad")
async def new_pad(context: Context, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    wants_json = bool(form["key"]) and context.wants_json
    try:
        context.limits.new_tables.spend(context.sender)
        async with saving_if_named(context, form, None):
            book, started = await context.features.books.admit(form["book"]), form.number("started", 0)
            # One that was begun with no connection may be sent from another time zone.
            zone = zone_named(form["zone"]) or context.zone
            pads = context.features.pads
            pad_id = await pads.open(context.person, form.rules(), form.players, book, form["key"], started, zone)
    except Refusal as refusal:
        if wants_json:
            raise
        return await form_page(context, "pad_setup.html", form, refusal=refusal)
    return JSONResponse({"id": pad_id}) if wants_json else see(f"/p/{pad_id}")


@router.get("/pad/blank")
async def blank(
    context: Context,
    highest: Annotated[int, Query(alias="set")] = 12,
    players: Annotated[int, Query(ge=2, le=MAX_PLAYERS)] = 6,
) -> Response:
    return context.page("blank_sheet.html", highest=Rules(set=highest).set, players=players, sets=CHOICES["set"])


@router.api_route("/p/{pad_id}", methods=["GET", "HEAD"])
async def pad_page(context: Context, pad_id: str) -> Response:
    pad, origin = (await context.features.pads.live(pad_id)).state, context.origin
    link = f"{origin.url}/p/{pad_id}"
    return context.page("pad.html", pad_id=pad_id, pad=pad, code=pad.code, origin=origin, link=link, qr=qr_image(link))


@router.get("/p/{pad_id}/sheet.{suffix}")
async def pad_sheet(context: Context, pad_id: str, suffix: str) -> Response:
    pad = (await context.features.pads.live(pad_id)).state
    return await sheet_download(pad.sheet, pad.day or context.day_at(pad.started), pad_id, suffix, context.language)


@router.websocket("/p/{pad_id}/socket")
async def pad_socket(socket: WebSocket, pad_id: str) -> None:
    async def session_for(context: RequestContext) -> PadSession:
        pad = await context.features.pads.live(pad_id)
        return PadSession(context, pad, await context.features.books.live(pad.state.book) if pad.state.book else None)

    await answer_socket(socket, session_for)


@router.get("/offline")
async def offline_form(context: Context) -> Response:
    """The service worker keeps this page and the next. They say nothing of any person, pad or book."""
    form = SetupForm.filled(Rules(), Options())
    values = {"form": form, "saved": {}, "chosen": "", "memory": None, "error": None, "offline": True}
    return context.impersonal_page("pad_setup.html", **values, **CHOICES_SHOWN)


@router.get("/offline/pad")
async def offline_pad(context: Context) -> Response:
    return context.impersonal_page("pad.html", pad_id="")
