"""Importing old score sheets as pads."""

from __future__ import annotations

from functools import partial
from itertools import compress

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData, UploadFile

from mexican_train.engine.rules import SETS
from mexican_train.people.saved_rules import latest
from mexican_train.refusals import Refusal
from mexican_train.sheets.grids import Grids
from mexican_train.sheets.reading import survey
from mexican_train.web.pads.import_form import carried, checked_sheets, choices_in, grids_from, previewed, texts
from mexican_train.web.setup.form import SetupForm
from mexican_train.web.setup.page import offered_rules, owners_rules
from mexican_train.web.shell.context import Context, RequestContext, see

router = APIRouter()

_GAMES_A_GO = 10


@router.get("/import")
async def import_form(context: Context, book: str = "") -> Response:
    return context.form_page("import.html", form=SetupForm({"book": book}), found=None)


@router.post("/import")
async def import_sheet(context: Context, request: Request) -> Response:
    """A file gets a preview, and stores nothing. Its form sends each game back as `checked`."""
    context.limits.asking.spend(context.sender)
    async with request.form(max_files=1, max_fields=4000) as posted:
        form, file = SetupForm.posted(posted), posted.get("sheet")
        data = await file.read() if isinstance(file, UploadFile) else None
    refused = None
    try:
        if form["checked"] and data is None and "again" not in request.query_params:
            try:
                return await _store(context, form, posted)
            except Refusal as refusal:
                refused = refusal
        if data is None and form["cells"]:
            grids = await context.features.uploads.read(len(form["cells"]), partial(grids_from, form["cells"]))
        else:
            data = form["checked"].encode(errors="replace") if data is None else data
            grids = await context.features.uploads.grids(data, form["worksheet"] or None)
        return await _preview(context, form, posted, grids, refused)
    except Refusal as refusal:
        return context.form_page("import.html", refused or refusal, form=form, found=None)


async def _store(context: RequestContext, form: SetupForm, posted: FormData) -> Response:
    checked = texts(posted, "checked")
    sheets = await context.features.uploads.read(sum(map(len, checked)), partial(checked_sheets, checked))
    context.limits.new_tables.spend(context.sender, 1 + len(sheets) // _GAMES_A_GO)
    book, days = await context.features.books.admit(form["book"]), texts(posted, "day")
    if len(days) == len(sheets):
        skipped = set(texts(posted, "skip"))
        wanted = [str(place) not in skipped for place in range(len(sheets))]
        sheets, days = list(compress(sheets, wanted)), list(compress(days, wanted))
    rules = saved.rules if (saved := (await offered_rules(context, form)).get(form["saved"])) else form.rules()
    pads = await context.features.pads.open_imported(context.person, rules, sheets, days, book, form["key"])
    return see(f"/book/{form['book']}" if book else f"/p/{pads[0]}" if len(pads) == 1 else "/#finished")


async def _preview(
    context: RequestContext, form: SetupForm, posted: FormData, grids: Grids, refused: Refusal | None
) -> Response:
    book = await context.features.books.at(form["book"]) if form["book"] else None
    members, played = (
        ((await context.features.books.settled(book)).members, await context.features.books.games(book))
        if book
        else ((), [])
    )
    cells = carried(grids)
    found = await context.features.uploads.read(len(cells), partial(survey, grids, choices_in(posted, members)))
    games = [] if found.refusal else [game for game in found.games if game.sheet.rounds]
    highest = max((game.sheet.highest_hub for game in games), default=0)
    fitting = [size for size in SETS if size >= highest]
    newest = latest(await owners_rules(context, form))
    return context.form_page(
        "import.html",
        refused or found.refusal or (None if games else Refusal("no-rounds")),
        form=form if form["set"] else SetupForm({**form.fields, "set": str(max(min(fitting, default=18), 12))}),
        saved=newest.name if newest and newest.rules.set >= highest else "",
        found=found,
        games=previewed(games, posted, played),
        cells=cells,
        warnings=[warning.worded(context.language.gettext) for warning in found.warnings],
        sets=fitting,
    )
