"""Opening a table, and changing its rules before it starts."""

from __future__ import annotations

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from mexican_train import Refusal, Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from mexican_train.tables import house_rules, play
from mexican_train.tables.entries import Options
from mexican_train.tables.errors import Denied
from mexican_train.web.refusals import http_status, in_words
from mexican_train.web.setup_form import SetupForm, field_text
from mexican_train.web.visit import Visit, Visiting, see

router = APIRouter()

# For the form's script, which follows the preset and estimates the minutes.
_PRESET_FIELDS = {
    preset: {name: field_text(values[name]) for name in CHOICES if name != "set"} for preset, values in PRESETS.items()
}
_HAND_SIZES = {
    f"{preset} {size}": [Rules(preset, set=size).hand_size(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
    for preset in PRESETS
    for size in CHOICES["set"]
}


@router.post("/play")
async def play_now(visit: Visiting, name: Annotated[str, Form()] = "") -> Response:
    return await _open(visit, SetupForm({"name": name}))


@router.get("/new")
async def new_game_form(visit: Visiting, friends: bool = False, saved: str = "") -> Response:
    return await _filled_page(visit, (Rules(), Options()), saved, friends, None)


@router.post("/new")
async def new_game(visit: Visiting, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        await _save_if_named(visit, form)
        return await _open(visit, form)
    except (Denied, Refusal) as refusal:
        return await _page(visit, form, None, refusal)


@router.get("/t/{table_id}/setup")
async def table_form(visit: Visiting, table_id: str, saved: str = "") -> Response:
    table = (await visit.hall.table(table_id)).table
    table.require_host(visit.device)
    table.require_lobby()
    return await _filled_page(visit, (table.rules, table.options), saved, True, table_id)


@router.post("/t/{table_id}/setup")
async def change_table(visit: Visiting, table_id: str, request: Request) -> Response:
    live = await visit.hall.table(table_id)
    form = SetupForm.posted(await request.form())
    try:
        visit.limits.commands.spend(visit.device)
        await _save_if_named(visit, form)
        await live.change(lambda table: play.configure(table, visit.device, form.rules(), form.options()))
    except (Denied, Refusal) as refusal:
        return await _page(visit, form, table_id, refusal)
    return see(f"/t/{table_id}")


@router.post("/house-rules/delete")
async def delete_house_rules(visit: Visiting, name: Annotated[str, Form()]) -> Response:
    visit.limits.asking.spend(visit.sender)
    await house_rules.forget(visit.hall.store, visit.device, name)
    return see("/new")


async def _open(visit: Visit, form: SetupForm) -> Response:
    friends, rules = form["friends"] == "true", form.rules()
    name = form["name"] if friends else form["name"] or visit.language.gettext("Player")
    rules.hand_size(max(len(form.bots) + 1, MIN_PLAYERS))
    visit.limits.new_tables.spend(visit.sender)
    table_id = await visit.hall.open(visit.device, name, rules, form.options(), form.bots, lobby=friends)
    return see(f"/t/{table_id}")


async def _save_if_named(visit: Visit, form: SetupForm) -> None:
    if form["save_as"]:
        visit.limits.asking.spend(visit.sender)
        await house_rules.save(visit.hall.store, visit.device, form["save_as"], form.rules(), form.options())


async def _filled_page(
    visit: Visit, usual: tuple[Rules, Options], saved: str, friends: bool, table_id: str | None
) -> Response:
    rules, options = (await house_rules.saved(visit.hall.store, visit.device)).get(saved, usual)
    form, query = SetupForm.filled(rules, options, friends=friends), visit.connection.query_params
    form = SetupForm({**form.fields, "name": query.get("name", "")}, query.getlist("bot") or form.bots)
    return await _page(visit, form, table_id, chosen=saved)


async def _page(
    visit: Visit,
    form: SetupForm,
    table_id: str | None,
    refusal: Denied | Refusal | None = None,
    chosen: str = "",
) -> Response:
    friends = form["friends"] == "true"
    saved = await house_rules.saved(visit.hall.store, visit.device)
    return visit.page(
        "setup.html",
        http_status(refusal) if refusal else 200,
        form=form,
        table_id=table_id,
        error=in_words(refusal, visit.language) if refusal else None,
        saved={name: urlencode({"saved": name, "friends": field_text(friends)}) for name in saved},
        chosen=chosen,
        sets=CHOICES["set"],
        field_text=field_text,
        script_data={"presets": _PRESET_FIELDS, "hands": _HAND_SIZES, "mostBots": MAX_PLAYERS - 1},
    )
