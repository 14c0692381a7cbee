"""Counting the tiles in a photo."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Query, Request

from mexican_train.engine.rules import SETS
from mexican_train.web.photos.words import counted
from mexican_train.web.replies import Counted
from mexican_train.web.shell.context import Context, RequestContext

router = APIRouter()

_BYTES_A_GO = 1_000_000


@router.post("/count")
async def count(
    context: Context,
    request: Request,
    highest: Annotated[int, Query(alias="set", ge=1, le=max(SETS))] = 12,
    hub: Annotated[int | None, Query(ge=0, le=max(SETS))] = None,
    preview: bool = False,
) -> Counted:
    """The body is the picture's file. It is no form, since the framework would spool that to the disk."""
    context.limits.photos.spend(context.sender)
    reading, small = await context.features.counter.count(_paid_for(request, context), highest, hub, preview=preview)
    reply = counted(reading, context.language)
    if small:
        reply.preview = f"data:image/jpeg;base64,{b64encode(small).decode()}"
    return reply


async def _paid_for(request: Request, context: RequestContext) -> AsyncIterator[bytes]:
    unpaid = 0
    async for chunk in request.stream():
        goes, unpaid = divmod(unpaid + len(chunk), _BYTES_A_GO)
        context.limits.photos.spend(context.sender, goes)
        yield chunk
