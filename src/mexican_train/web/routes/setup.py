"""Opening a table, and changing its rules before it starts."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mexican_train.engine.rules import rules_for
from mexican_train.refusals import Refusal
from mexican_train.web.http.context import Context, RequestContext, see
from mexican_train.web.pages.family import rules_query
from mexican_train.web.pages.setup_form import SetupForm, colour_named
from mexican_train.web.pages.setup_page import filled_page, form_page, save_if_named
from mexican_train.web.words.rules import UNNAMED

router = APIRouter()

_PLAYING_NOW = 4


@router.post("/play")
async def play_now(
    context: Context, name: Annotated[str, Form()] = "", colour: Annotated[str, Form()] = ""
) -> Response:
    latest = await context.services.house_rules.latest(context.player)
    rules = rules_query(rules_for(latest.rules, _PLAYING_NOW)) if latest else {}
    return await _open(context, SetupForm({"name": name, "colour": colour, **rules}))


@router.post("/t/{table_id}/again")
async def play_again(
    context: Context, table_id: str, name: Annotated[str, Form()] = "", colour: Annotated[str, Form()] = ""
) -> Response:
    context.limits.new_tables.spend(context.sender)
    opened = await context.services.tables.open_similar(table_id, context.device, name.strip(), colour_named(colour))
    return see(f"/t/{opened}")


@router.get("/new")
async def new_game_form(context: Context) -> Response:
    return await filled_page(context, "setup.html")


@router.post("/new")
async def new_game(context: Context, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        await save_if_named(context, form)
        return await _open(context, form)
    except Refusal as refusal:
        return await form_page(context, "setup.html", form, None, refusal)


@router.get("/t/{table_id}/setup")
async def table_form(context: Context, table_id: str) -> Response:
    table = await context.services.tables.get(table_id)
    table.require_host(context.device)
    table.require_lobby()
    return await filled_page(context, "setup.html", table)


@router.post("/t/{table_id}/setup")
async def change_table(context: Context, table_id: str, request: Request) -> Response:
    await context.services.tables.get(table_id)  # A missing table is no fault of the form's.
    form = SetupForm.posted(await request.form())
    try:
        context.limits.commands.spend(context.device)
        await save_if_named(context, form)
        await context.services.tables.configure(table_id, context.device, form.rules(), form.options())
    except Refusal as refusal:
        return await form_page(context, "setup.html", form, table_id, refusal)
    return see(f"/t/{table_id}")


@router.post("/house-rules/delete")
async def delete_house_rules(
    context: Context, name: Annotated[str, Form()], back: Annotated[str, Form()] = ""
) -> Response:
    context.limits.asking.spend(context.sender)
    await context.services.house_rules.forget(context.player, name)
    return see("/pad" if back == "/pad" else "/new")


async def _open(context: RequestContext, form: SetupForm) -> Response:
    friends, rules = form["friends"] == "true", form.rules()
    people = form.people(context.language.gettext(UNNAMED))
    context.limits.new_tables.spend(context.sender)
    book = await context.services.books.id_at(form["book"])
    table_id = await context.services.tables.open(
        context.device, people, rules, form.options(), form.bots, lobby=friends, book=book
    )
    return see(f"/t/{table_id}")
