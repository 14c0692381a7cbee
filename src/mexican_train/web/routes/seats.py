"""Private links, which bring a seat to another device.

The secret follows a `#`, so it is in no server's or proxy's log, and fetching the link changes nothing.
"""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train.tables import claims
from mexican_train.tables.keys import digest, new_secret
from mexican_train.web.qr import qr_image
from mexican_train.web.visit import Visiting, see

router = APIRouter()


def private_link(origin: str, table_id: str, secret: str) -> str:
    return f"{origin}/t/{table_id}/seat#{secret}"


@router.post("/t/{table_id}/link")
async def make_link(visit: Visiting, table_id: str) -> dict[str, str]:
    visit.limits.commands.spend(visit.device)
    live, secret = await visit.hall.table(table_id), new_secret()
    await live.change(lambda table: claims.set_link(table, table.own_seat(visit.device), digest(secret)))
    url = private_link(visit.origin.url, table_id, secret)
    return {"url": url, "qr": qr_image(url)}


@router.get("/t/{table_id}/seat")
async def seat_page(visit: Visiting, table_id: str) -> Response:
    await visit.hall.table(table_id)
    return visit.page("seat.html", table_id=table_id)


@router.post("/t/{table_id}/seat")
async def take_seat(visit: Visiting, table_id: str, secret: Annotated[str, Form()] = "") -> Response:
    visit.limits.asking.spend(visit.sender)
    live = await visit.hall.table(table_id)
    await live.change(lambda table: claims.follow_link(table, visit.device, digest(secret)))
    return see(f"/t/{table_id}")
