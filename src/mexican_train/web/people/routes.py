"""A person's devices, their recovery link, the others who play on those devices, and deleting everything.

A secret in a link follows a `#`, so it is in no log, and fetching the link changes nothing.
"""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from mexican_train.people.sessions import CODE_SECONDS
from mexican_train.refusals import Refusal
from mexican_train.web.shell.context import Context, RequestContext, Text, see
from mexican_train.web.shell.qr import qr_image

router = APIRouter()
Tick = Annotated[bool, Form()]


@router.get("/me/devices")
async def devices_page(context: Context, done: str = "") -> Response:
    devices = await context.features.people.devices(context.session, context.language.gettext("Device"))
    return context.page(
        "devices.html", devices=devices, this_one=context.session.id, done=done, name=context.profile.name
    )


@router.post("/me/code")
async def make_code(context: Context, who: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    code = await context.features.people.make_code(context.session, who)
    name = (await context.features.people.find(who))[1].name if who else ""
    qr = qr_image(f"{context.origin.url}/me/join#{code}")
    return context.page(
        "device_code.html", code=code, qr=qr, origin=context.origin, minutes=CODE_SECONDS // 60, name=name
    )


@router.post("/me/recovery")
async def make_recovery_link(context: Context) -> Response:
    context.limits.asking.spend(context.sender)
    secret = await context.features.people.make_recovery_link(context.session)
    link = f"{context.origin.url}/me/recover#{secret}"
    return context.page("recovery.html", link=link, qr=qr_image(link), origin=context.origin, name=context.profile.name)


@router.get("/me/join")
async def join_page(context: Context) -> Response:
    return context.form_page("device_join.html", code="", asks=False)


@router.post("/me/join")
async def join(context: Context, code: Text = "", sure: Tick = False) -> Response:
    try:
        return await _joined(context, "code", code, sure=sure)
    except Refusal as refusal:
        return context.form_page("device_join.html", refusal, code=code, asks=refusal.code == "code-for-another")


@router.get("/me/recover")
async def recover_page(context: Context) -> Response:
    return context.page("recover.html")


@router.post("/me/recover")
async def recover(context: Context, secret: Text = "") -> Response:
    return await _joined(context, "recovery", secret)


@router.post("/me/shut-out")
async def shut_out(context: Context, device: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    ends_recovery = await context.features.people.shut_out(context.session, device)
    return see(f"/me/devices?done={'ended-recovery' if ends_recovery else 'shut-out'}")


@router.post("/me/device-name")
async def name_device(context: Context, device: Text = "", name: Text = "") -> Response:
    await context.features.people.name_device(context.session, device, name)
    return see("/me/devices#devices")


@router.post("/me/others/{who}/merge")
async def merge_companion(context: Context, who: str, into: Text = "", sure: Tick = False) -> Response:
    if not sure:
        raise Refusal("not-confirmed")
    await context.features.companions.merge(context.session, who, into)
    return see(f"/me?who={into}")


@router.post("/me/delete")
async def delete(context: Context, sure: Tick = False) -> Response:
    context.limits.asking.spend(context.sender)
    if not sure:
        raise Refusal("not-confirmed")
    await context.features.book_keeping.hand_over(context.person)
    await context.features.people.delete(context.session)
    context.start_afresh()
    await context.features.registry.erase_the_deleted()
    await context.features.registry.store.wipe_deleted_text()
    return context.page("deleted.html")


async def _joined(
    context: RequestContext, kind: Literal["code", "recovery"], typed: str, *, sure: bool = False
) -> Response:
    features, guesses = context.features, context.limits.wrong_codes
    guesses.spend(context.sender)
    check = features.game_lists.require_no_shared_table
    is_new = await features.people.join(context.session, kind, typed, check, sure=sure)
    guesses.refund(context.sender)
    await context.identify()
    await features.daily.end_spare_tries(context.person)
    return see(f"/me/devices?done={'joined' if is_new else 'already-here'}")
