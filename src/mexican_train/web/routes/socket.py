"""The sockets of a table and of a score pad."""

from __future__ import annotations

from fastapi import APIRouter, WebSocket

from mexican_train.web.http.context import RequestContext
from mexican_train.web.sockets.kinds import PadSession, TableSession
from mexican_train.web.sockets.session import answer_socket

router = APIRouter()


@router.websocket("/t/{table_id}/socket")
async def table_socket(
    socket: WebSocket, table_id: str, screen: bool = False, replay: bool = False, lines: bool = False
) -> None:
    async def session_for(context: RequestContext) -> TableSession:
        live = await context.services.tables.live(table_id)
        return TableSession(context, live, None if screen else context.known_device, replays=replay, lines=lines)

    await answer_socket(socket, session_for)


@router.websocket("/p/{pad_id}/socket")
async def pad_socket(socket: WebSocket, pad_id: str) -> None:
    async def session_for(context: RequestContext) -> PadSession:
        return PadSession(context, await context.services.pads.in_use(pad_id))

    await answer_socket(socket, session_for)
