"""Private links, which bring a seat to another device.

The secret follows a `#`, so it is in no server's or proxy's log, and fetching the link changes nothing.
"""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train.web.http.context import Context, see
from mexican_train.web.pages.qr import qr_image

router = APIRouter()


def private_link(origin: str, table_id: str, secret: str) -> str:
    return f"{origin}/t/{table_id}/seat#{secret}"


@router.post("/t/{table_id}/link")
async def make_link(context: Context, table_id: str) -> dict[str, str]:
    context.limits.commands.spend(context.device)
    secret = await context.services.tables.make_link(table_id, context.device)
    url = private_link(context.origin.url, table_id, secret)
    return {"url": url, "qr": qr_image(url)}


@router.get("/t/{table_id}/seat")
async def seat_page(context: Context, table_id: str) -> Response:
    await context.services.tables.get(table_id)
    return context.page("seat.html", table_id=table_id)


@router.post("/t/{table_id}/seat")
async def take_seat(context: Context, table_id: str, secret: Annotated[str, Form()] = "") -> Response:
    context.limits.asking.spend(context.sender)
    await context.services.tables.follow_link(table_id, context.device, secret)
    return see(f"/t/{table_id}")
