"""Score pads: opening one, its page and its files, and importing an old sheet as one."""

from __future__ import annotations

import asyncio
import time
from datetime import date, datetime
from datetime import time as time_of_day
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.datastructures import UploadFile

from mexican_train import Refusal, Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS
from mexican_train.phrases import BadInput
from mexican_train.scores.files import to_csv
from mexican_train.scores.reading import read_sheet
from mexican_train.tables.errors import Denied
from mexican_train.tables.pads.live import blank_sheet, open_pad
from mexican_train.web.downloads import sheet_download
from mexican_train.web.qr import qr_image
from mexican_train.web.refusals import http_status, in_words
from mexican_train.web.routes.setup import filled_page, form_page, save_if_named
from mexican_train.web.setup_form import SetupForm
from mexican_train.web.visit import Visiting, see

router = APIRouter()

_EARLIEST_DAY = date(1971, 1, 1)


@router.get("/pad")
async def new_pad_form(visit: Visiting) -> Response:
    return await filled_page(visit, "pad_setup.html")


@router.post("/pad")
async def new_pad(visit: Visiting, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        sheet, book = blank_sheet(form.players, form.rules()), await visit.book_id(form["book"])
        visit.limits.new_tables.spend(visit.sender)
        visit.hall.require_room()
        await save_if_named(visit, form)
        return see(f"/p/{await open_pad(visit.hall.store, visit.device, form.rules(), sheet, time.time(), book)}")
    except (Denied, Refusal) as refusal:
        return await form_page(visit, "pad_setup.html", form, refusal=refusal)


@router.get("/pad/blank")
async def blank(
    visit: Visiting,
    highest: Annotated[int, Query(alias="set")] = 12,
    players: Annotated[int, Query(ge=2, le=MAX_PLAYERS)] = 6,
) -> Response:
    return visit.page("blank_sheet.html", highest=Rules(set=highest).set, players=players, sets=CHOICES["set"])


@router.api_route("/p/{pad_id}", methods=["GET", "HEAD"])
async def pad_page(visit: Visiting, pad_id: str) -> Response:
    pad, origin = (await visit.hall.pad(pad_id)).state, visit.origin
    link = f"{origin.url}/p/{pad_id}"
    day = datetime.fromtimestamp(pad.started).date()
    return visit.page(
        "pad.html", pad_id=pad_id, pad=pad, day=day, code=pad.code, origin=origin, link=link, qr=qr_image(link)
    )


@router.get("/p/{pad_id}/sheet.{suffix}")
async def pad_sheet(visit: Visiting, pad_id: str, suffix: str) -> Response:
    return await sheet_download((await visit.hall.pad(pad_id)).state.sheet, pad_id, suffix, visit.language)


@router.get("/import")
async def import_form(visit: Visiting, book: str = "") -> Response:
    return visit.page("import.html", form=SetupForm({"book": book}), error=None, sheet=None)


@router.post("/import")
async def import_sheet(visit: Visiting, request: Request) -> Response:
    """A file gets a preview, and stores nothing. The preview's form sends the sheet back as `checked`."""
    visit.limits.asking.spend(visit.sender)
    async with request.form(max_files=1) as posted:
        form, file = SetupForm.posted(posted), posted.get("sheet")
        data = await file.read() if isinstance(file, UploadFile) else form["checked"].encode()
    try:
        sheet, warnings = await asyncio.to_thread(read_sheet, data, form["worksheet"] or None)
        if not sheet.rounds:
            raise Denied("no-rounds")
    except (BadInput, Denied) as refusal:
        return visit.page("import.html", 400, form=form, error=in_words(refusal, visit.language), sheet=None)
    status, error = 200, None
    if form["checked"]:
        try:
            visit.limits.new_tables.spend(visit.sender)
            book = await visit.book_id(form["book"])
            pad_id = await open_pad(visit.hall.store, visit.device, form.rules(), sheet, _noon_of(form["day"]), book)
            return see(f"/book/{form['book']}" if book else f"/p/{pad_id}")
        except (Denied, Refusal) as refusal:
            status, error = http_status(refusal), in_words(refusal, visit.language)
    highest = max(row.hub or 0 for row in sheet.rounds)
    return visit.page(
        "import.html",
        status,
        form=form,
        error=error,
        sheet=sheet,
        checked=to_csv(sheet).decode(),
        warnings=[warning.worded(visit.language.gettext) for warning in warnings],
        sets=[size for size in (12, 15, 18, 9, 6) if size >= highest],
        today=date.today(),
    )


def _noon_of(text: str) -> float:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Denied("bad-day") from None
    if not day >= _EARLIEST_DAY or day.year > date.today().year + 1:
        raise Denied("bad-day")
    return datetime.combine(day, time_of_day(12)).timestamp()
