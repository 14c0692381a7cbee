"""A table's pages and its record. None of them holds a tile of the round in play: those go by the socket."""

from __future__ import annotations

from fastapi import APIRouter, Response

from mexican_train import write_record
from mexican_train.refusals import Refusal
from mexican_train.tables.credit import scores_of
from mexican_train.tables.state import Table
from mexican_train.tables.view_models import RoundEnd
from mexican_train.tables.views import round_end
from mexican_train.web.http.context import Context, RequestContext
from mexican_train.web.pages.downloads import download, sheet_download
from mexican_train.web.pages.qr import qr_image

router = APIRouter()


@router.api_route("/t/{table_id}", methods=["GET", "HEAD"])
async def table_page(context: Context, table_id: str) -> Response:
    return _page(context, await context.services.tables.get(table_id), screen=False)


@router.get("/t/{table_id}/screen")
async def big_screen(context: Context, table_id: str) -> Response:
    return _page(context, await context.services.tables.get(table_id), screen=True)


@router.get("/t/{table_id}/rules")
async def table_rules(context: Context, table_id: str) -> Response:
    table = await context.services.tables.get(table_id)
    return context.page("rules.html", rules=table.game.rules if table.game else table.rules, table=table)


@router.get("/t/{table_id}/record.json")
async def record(context: Context, table_id: str) -> Response:
    table = await context.services.tables.get(table_id)
    if table.game is None:
        raise Refusal("not-started")
    return download(write_record(table.game, finished_only=True), table.id, "json")


@router.get("/t/{table_id}/round/{number}")
async def finished_round(context: Context, table_id: str, number: int) -> RoundEnd:
    return round_end(await context.services.tables.get(table_id), number)


@router.get("/t/{table_id}/sheet.{suffix}")
async def sheet(context: Context, table_id: str, suffix: str) -> Response:
    table = await context.services.tables.get(table_id)
    return await sheet_download(scores_of(table).sheet, table.id, suffix, context.language)


def _page(context: RequestContext, table: Table, *, screen: bool) -> Response:
    origin = context.origin
    link = f"{origin.url}/t/{table.id}"
    return context.page(
        "table.html",
        table_id=table.id,
        code=table.code,
        book_id=table.book,
        screen=screen,
        origin=origin,
        link=link,
        qr=qr_image(link),
    )
