"""Opening a table, and changing its rules before it starts."""

from __future__ import annotations

from functools import partial

from fastapi import APIRouter, Request, Response

from mexican_train.people.house_rules import latest
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.play import configure
from mexican_train.tables.opening import hosted_opening, similar_opening
from mexican_train.tables.rights import rights_at
from mexican_train.web.setup.form import SetupForm, colour_named
from mexican_train.web.setup.page import filled_page, form_page, saving_if_named
from mexican_train.web.setup.play_now import whole_form
from mexican_train.web.shell.context import Context, Live, RequestContext, Text, see

router = APIRouter()


@router.post("/play")
async def play_now(context: Context, request: Request) -> Response:
    saved = latest(await context.features.saved_rules.of(context.person.id))
    return await _open(context, whole_form(SetupForm.posted(await request.form()), saved))


@router.post("/t/{table_id}/again")
async def play_again(context: Context, live: Live, name: Text = "", colour: Text = "", harder: Text = "") -> Response:
    context.limits.new_tables.spend(context.sender)
    book = await context.features.books.admit_again(live.table.opened.book, context.person)
    rights = rights_at(live.table, context.person, book)
    own_name = context.name_for_a_seat(await context.own_name())
    opened = await context.features.tables.open(
        partial(
            similar_opening, live.table, rights, name.strip(), colour_named(colour), own_name, harder=harder == "true"
        )
    )
    return see(f"/t/{opened}")


@router.get("/new")
async def new_game_form(context: Context) -> Response:
    return await filled_page(context, "setup.html")


@router.post("/new")
async def new_game(context: Context, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        async with saving_if_named(context, form, form.options()):
            return await _open(context, form)
    except Refusal as refusal:
        return await form_page(context, "setup.html", form, None, refusal)


@router.get("/t/{table_id}/setup")
async def table_form(context: Context, live: Live) -> Response:
    rights_at(live.table, context.person).require_host()
    live.table.require_lobby()
    return await filled_page(context, "setup.html", live.table)


@router.post("/t/{table_id}/setup")
async def change_table(context: Context, live: Live, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        async with saving_if_named(context, form, form.options()):
            await live.change_as(
                context.person, lambda table, rights: configure(table, rights, form.rules(), form.options())
            )
    except Refusal as refusal:
        return await form_page(context, "setup.html", form, live.id, refusal)
    return see(f"/t/{live.id}")


@router.post("/house-rules/delete")
async def delete_house_rules(context: Context, name: Text, back: Text = "") -> Response:
    context.limits.asking.spend(context.sender)
    await context.features.saved_rules.forget(context.session, None, name)
    return see("/pad" if back == "/pad" else "/new")


async def _open(context: RequestContext, form: SetupForm) -> Response:
    features, own, friends, rules = context.features, context.person.id, form["friends"] == "true", form.rules()
    names = form.names(context.name_for_a_seat(""))
    persons, new = await features.companions.picked(
        context.session, await context.own_name(), names, is_lent=form.is_lent
    )
    seats = form.seats(names, persons, own)
    context.limits.new_tables.spend(context.sender)
    book = await features.books.admit(form["book"])
    first = partial(hosted_opening, seats, rules, form.options(), form.bots, lobby=friends, book=book)
    first()  # A form that is refused puts nobody on the list.
    await features.companions.add(context.session, new)
    return see(f"/t/{await features.tables.open(first)}")
