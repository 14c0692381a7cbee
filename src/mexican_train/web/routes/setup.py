"""Opening a table, and changing its rules before it starts."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Request, Response

from mexican_train import Refusal, Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from mexican_train.scores.book import Played
from mexican_train.tables import house_rules, play
from mexican_train.tables.books import keeping
from mexican_train.tables.entries import Options
from mexican_train.tables.errors import Denied
from mexican_train.tables.table import Table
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
async def new_game_form(visit: Visiting) -> Response:
    return await filled_page(visit, "setup.html")


@router.post("/new")
async def new_game(visit: Visiting, request: Request) -> Response:
    form = SetupForm.posted(await request.form())
    try:
        await save_if_named(visit, form)
        return await _open(visit, form)
    except (Denied, Refusal) as refusal:
        return await form_page(visit, "setup.html", form, None, refusal)


@router.get("/t/{table_id}/setup")
async def table_form(visit: Visiting, table_id: str) -> Response:
    table = (await visit.hall.table(table_id)).table
    table.require_host(visit.device)
    table.require_lobby()
    return await filled_page(visit, "setup.html", table)


@router.post("/t/{table_id}/setup")
async def change_table(visit: Visiting, table_id: str, request: Request) -> Response:
    live = await visit.hall.table(table_id)
    form = SetupForm.posted(await request.form())
    try:
        visit.limits.commands.spend(visit.device)
        await save_if_named(visit, form)
        await live.change(lambda table: play.configure(table, visit.device, form.rules(), form.options()))
    except (Denied, Refusal) as refusal:
        return await form_page(visit, "setup.html", form, table_id, refusal)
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
    book = await visit.book_id(form["book"])
    table_id = await visit.hall.open(visit.device, name, rules, form.options(), form.bots, lobby=friends, book=book)
    return see(f"/t/{table_id}")


async def _rules_owner(visit: Visit, form: SetupForm) -> str:
    """Rules that are saved from a record book's form are the whole group's."""
    return (await visit.hall.book_at(form["book"])).rules_owner if form["book"] else visit.device


async def save_if_named(visit: Visit, form: SetupForm) -> None:
    if form["save_as"]:
        visit.limits.asking.spend(visit.sender)
        owner = await _rules_owner(visit, form)
        await house_rules.save(visit.hall.store, owner, form["save_as"], form.rules(), form.options())


async def filled_page(visit: Visit, template: str, table: Table | None = None) -> Response:
    """The form as its address asks for it. From a record book, it starts as that book's last game."""
    asked = SetupForm.posted(visit.connection.query_params)
    usual, players = (table.rules, table.options) if table else (Rules(), Options()), asked.players
    if asked["book"]:
        book = await visit.hall.book_at(asked["book"])
        last = next(iter(await keeping.games_in(visit.hall.store, book)), None)
        if last:
            usual = _as_chosen(last), Options()
        players = players or ([last.sheet.players[each] for each in last.people] if last else list(book.state.members))
    rules, options = (await house_rules.saved(visit.hall.store, await _rules_owner(visit, asked))).get(
        asked["saved"], usual
    )
    form = SetupForm.filled(rules, options, friends=table is not None or asked["friends"] == "true")
    fields = {**form.fields, "name": asked["name"], "book": asked["book"]}
    form = SetupForm(fields, asked.bots or form.bots, players[:MAX_PLAYERS])
    return await form_page(visit, template, form, table.id if table else None, chosen=asked["saved"])


def _as_chosen(game: Played) -> Rules:
    """A deal of the usual size follows the number of players again."""
    usual = replace(game.rules, hand=None)
    players = range(MIN_PLAYERS, min(len(game.sheet.players), MAX_PLAYERS) + 1)
    return usual if any(usual.hand_size(count) == game.rules.hand for count in players) else game.rules


async def form_page(
    visit: Visit,
    template: str,
    form: SetupForm,
    table_id: str | None = None,
    refusal: Denied | Refusal | None = None,
    chosen: str = "",
) -> Response:
    kept = {name: form[name] for name in ("friends", "book")}
    saved = await house_rules.saved(visit.hall.store, await _rules_owner(visit, form))
    return visit.page(
        template,
        http_status(refusal) if refusal else 200,
        form=form,
        table_id=table_id,
        error=in_words(refusal, visit.language) if refusal else None,
        saved={name: urlencode({"saved": name, **kept}) for name in saved},
        chosen=chosen,
        sets=CHOICES["set"],
        script_data={"presets": _PRESET_FIELDS, "hands": _HAND_SIZES, "mostBots": MAX_PLAYERS - 1},
    )
