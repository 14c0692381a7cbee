"""Score pads: opening one, its page and its files, and importing an old sheet as one."""

from __future__ import annotations

import asyncio
from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import UploadFile

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS
from mexican_train.refusals import Refusal
from mexican_train.scores.files import to_csv
from mexican_train.scores.reading import read_sheet
from mexican_train.web.http.context import Context, see
from mexican_train.web.pages.downloads import sheet_download
from mexican_train.web.pages.qr import qr_image
from mexican_train.web.pages.setup_form import SetupForm
from mexican_train.web.pages.setup_page import filled_page, form_page, save_if_named

router = APIRouter()


@router.get("/pad")
async def new_pad_form(context: Context) -> Response:
    return await filled_page(context, "pad_setup.html")


@router.post("/pad")
async def new_pad(context: Context, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        context.limits.new_tables.spend(context.sender)
        book = await context.services.books.id_at(form["book"])
        await save_if_named(context, form)
        return see(f"/p/{await context.services.pads.open(context.device, form.rules(), form.players, book)}")
    except Refusal as refusal:
        return await form_page(context, "pad_setup.html", form, refusal=refusal)


@router.get("/pad/blank")
async def blank(
    context: Context,
    highest: Annotated[int, Query(alias="set")] = 12,
    players: Annotated[int, Query(ge=2, le=MAX_PLAYERS)] = 6,
) -> Response:
    return context.page("blank_sheet.html", highest=Rules(set=highest).set, players=players, sets=CHOICES["set"])


@router.api_route("/p/{pad_id}", methods=["GET", "HEAD"])
async def pad_page(context: Context, pad_id: str) -> Response:
    pad, origin = (await context.services.pads.live(pad_id)).state, context.origin
    link = f"{origin.url}/p/{pad_id}"
    day = datetime.fromtimestamp(pad.started).date()
    return context.page(
        "pad.html", pad_id=pad_id, pad=pad, day=day, code=pad.code, origin=origin, link=link, qr=qr_image(link)
    )


@router.get("/p/{pad_id}/sheet.{suffix}")
async def pad_sheet(context: Context, pad_id: str, suffix: str) -> Response:
    return await sheet_download(
        (await context.services.pads.live(pad_id)).state.sheet, pad_id, suffix, context.language
    )


@router.get("/import")
async def import_form(context: Context, book: str = "") -> Response:
    return context.form_page("import.html", form=SetupForm({"book": book}), sheet=None)


@router.post("/import")
async def import_sheet(context: Context, request: Request) -> Response:
    """A file gets a preview, and stores nothing. The preview's form sends the sheet back as `checked`."""
    context.limits.asking.spend(context.sender)
    async with request.form(max_files=1) as posted:
        form, file = SetupForm.posted(posted), posted.get("sheet")
        data = await file.read() if isinstance(file, UploadFile) else form["checked"].encode()
    try:
        sheet, warnings = await asyncio.to_thread(read_sheet, data, form["worksheet"] or None)
        if not sheet.rounds:
            raise Refusal("no-rounds")
    except Refusal as refusal:
        return context.form_page("import.html", refusal, form=form, sheet=None)
    refused = None
    if form["checked"]:
        try:
            context.limits.new_tables.spend(context.sender)
            book = await context.services.books.id_at(form["book"])
            pad_id = await context.services.pads.open_imported(context.device, form.rules(), sheet, form["day"], book)
            return see(f"/book/{form['book']}" if book else f"/p/{pad_id}")
        except Refusal as refusal:
            refused = refusal
    return context.form_page(
        "import.html",
        refused,
        form=form,
        sheet=sheet,
        checked=to_csv(sheet).decode(),
        warnings=[warning.worded(context.language.gettext) for warning in warnings],
        sets=[size for size in (12, 15, 18, 9, 6) if size >= sheet.highest_hub],
        today=date.today(),
    )
