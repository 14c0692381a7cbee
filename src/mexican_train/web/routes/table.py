"""A table's pages and its record. None of them holds a tile of the round in play: those go by the socket."""

from __future__ import annotations

from fastapi import APIRouter, Response

from mexican_train import write_record
from mexican_train.scores.sheets import sheet_of
from mexican_train.tables.errors import Denied
from mexican_train.tables.table import Table
from mexican_train.web.downloads import download, sheet_download
from mexican_train.web.qr import qr_image
from mexican_train.web.visit import Visit, Visiting

router = APIRouter()


@router.api_route("/t/{table_id}", methods=["GET", "HEAD"])
async def table_page(visit: Visiting, table_id: str) -> Response:
    return _page(visit, (await visit.hall.table(table_id)).table, screen=False)


@router.get("/t/{table_id}/screen")
async def big_screen(visit: Visiting, table_id: str) -> Response:
    return _page(visit, (await visit.hall.table(table_id)).table, screen=True)


@router.get("/t/{table_id}/rules")
async def table_rules(visit: Visiting, table_id: str) -> Response:
    table = (await visit.hall.table(table_id)).table
    return visit.page("rules.html", rules=table.game.rules if table.game else table.rules, table=table)


@router.get("/t/{table_id}/record.json")
async def record(visit: Visiting, table_id: str) -> Response:
    table = (await visit.hall.table(table_id)).table
    if table.game is None:
        raise Denied("not-started")
    return download(write_record(table.game, finished_only=True), table.id, "json")


@router.get("/t/{table_id}/sheet.{suffix}")
async def sheet(visit: Visiting, table_id: str, suffix: str) -> Response:
    table = (await visit.hall.table(table_id)).table
    if table.game is None:
        raise Denied("not-started")
    return await sheet_download(sheet_of(table.game), table.id, suffix, visit.language)


def _page(visit: Visit, table: Table, *, screen: bool) -> Response:
    origin = visit.origin
    link = f"{origin.url}/t/{table.id}"
    return visit.page(
        "table.html",
        table_id=table.id,
        code=table.code,
        book_id=table.book,
        screen=screen,
        origin=origin,
        link=link,
        qr=qr_image(link),
    )
