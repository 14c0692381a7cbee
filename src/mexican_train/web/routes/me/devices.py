"""A player's devices, their recovery link, and downloading or deleting everything.

A secret in a link follows a `#`, so it is in no log, and fetching the link changes nothing.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import APIRouter, Form, Response

from mexican_train.players.identity import Player
from mexican_train.players.joining import CODE_SECONDS
from mexican_train.refusals import Refusal
from mexican_train.web.http.context import Context, RequestContext, see
from mexican_train.web.pages.downloads import download
from mexican_train.web.pages.qr import qr_image

router = APIRouter()


@router.get("/me/devices")
async def devices_page(context: Context, joined: bool = False) -> Response:
    devices = await context.services.players.devices(context.player)
    return context.page(
        "devices.html", devices=devices, browser=context.browser, joined=joined, name=context.profile.name
    )


@router.post("/me/code")
async def make_code(context: Context) -> Response:
    context.limits.asking.spend(context.sender)
    code = await context.services.players.make_code(context.player, context.own_browser, context.label)
    qr = qr_image(f"{context.origin.url}/me/join#{code}")
    return context.page("device_code.html", code=code, qr=qr, origin=context.origin, minutes=CODE_SECONDS // 60)


@router.post("/me/recovery")
async def make_recovery_link(context: Context) -> Response:
    context.limits.asking.spend(context.sender)
    secret = await context.services.players.make_recovery_link(context.player, context.own_browser, context.label)
    link = f"{context.origin.url}/me/recover#{secret}"
    return context.page("recovery.html", link=link, qr=qr_image(link), origin=context.origin, name=context.profile.name)


@router.get("/me/join")
async def join_page(context: Context) -> Response:
    return context.form_page("device_join.html", code="")


@router.post("/me/join")
async def join(context: Context, code: Annotated[str, Form()] = "") -> Response:
    try:
        return await _joined(context, context.services.players.join_by_code, code)
    except Refusal as refusal:
        return context.form_page("device_join.html", refusal, code=code)


@router.get("/me/recover")
async def recover_page(context: Context) -> Response:
    return context.page("recover.html")


@router.post("/me/recover")
async def recover(context: Context, secret: Annotated[str, Form()] = "") -> Response:
    return await _joined(context, context.services.players.recover, secret)


@router.post("/me/shut-out")
async def shut_out(context: Context, device: Annotated[str, Form()] = "") -> Response:
    context.limits.asking.spend(context.sender)
    await context.services.players.shut_out(context.player, context.own_browser, device)
    return see("/me/devices#devices")


@router.get("/me/export.zip")
async def export(context: Context) -> Response:
    context.limits.downloads.spend(context.sender)
    return download(await context.services.belongings.archive(context.player), "player", "zip")


@router.post("/me/delete")
async def delete(context: Context, sure: Annotated[bool, Form()] = False) -> Response:
    context.limits.asking.spend(context.sender)
    if not sure:
        raise Refusal("not-confirmed")
    await context.services.belongings.delete(context.player)
    context.start_afresh()
    return context.page("deleted.html")


async def _joined(
    context: RequestContext, by: Callable[[Player, str, str, str], Awaitable[None]], key: str
) -> Response:
    guesses = context.limits.wrong_codes
    guesses.spend(context.sender)
    await by(context.player, context.own_browser, context.label, key)
    guesses.refund(context.sender)
    return see("/me/devices?joined=true")
