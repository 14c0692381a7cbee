"""The page of the form that sets up a table or a score pad."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from fastapi import Response

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from mexican_train.people.saved_rules import Saved, Saving, latest
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import Options
from mexican_train.tables.state import Table
from mexican_train.web.books.memory import book_memory
from mexican_train.web.setup.family import sheet_link
from mexican_train.web.setup.form import SetupForm, field_text
from mexican_train.web.setup.play_now import FIRST_ROUNDS
from mexican_train.web.shell.context import RequestContext

_LARGEST_FAMILY = 8

# For the form's script, which follows the preset and estimates the minutes.
_PRESET_FIELDS = {
    preset: {name: field_text(values[name]) for name in CHOICES if name != "set"} for preset, values in PRESETS.items()
}
_HAND_SIZES = {
    f"{preset} {size}": [Rules(preset, set=size).hand_size(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
    for preset in PRESETS
    for size in CHOICES["set"]
}
CHOICES_SHOWN = {
    "sets": CHOICES["set"],
    "script_data": {"presets": _PRESET_FIELDS, "hands": _HAND_SIZES, "mostPlayers": MAX_PLAYERS},
}


async def book_of(context: RequestContext, form: SetupForm) -> str | None:
    return (await context.features.books.at(form["book"])).id if form["book"] else None


async def owners_rules(context: RequestContext, form: SetupForm) -> dict[str, Saved]:
    """Rules that are saved from a record book's form are the whole group's."""
    return await context.features.saved_rules.of(await book_of(context, form) or context.person.id)


async def offered_rules(context: RequestContext, form: SetupForm) -> dict[str, Saved]:
    """In a record book, the person's own as well as the group's."""
    own = await context.features.saved_rules.of(context.person.id) if form["book"] else {}
    return own | await owners_rules(context, form)


@asynccontextmanager
async def saving_if_named(context: RequestContext, form: SetupForm, options: Options | None) -> AsyncIterator[None]:
    """Around what a form does. Its rules are saved only if that is done, which it is not if they cannot be."""
    if not form["save_as"]:
        yield
        return
    saving = Saving(form["save_as"], form.rules(), options.model_dump() if options else None, bool(form["replace"]))
    saving.check(await owners_rules(context, form))
    yield
    await context.features.saved_rules.save(context.session, await book_of(context, form), saving)


async def filled_page(
    context: RequestContext, template: str, table: Table | None = None, *, names_players: bool = True
) -> Response:
    """The form as its address asks for it. It starts with the rules saved last, or a record book's later game."""
    asked = SetupForm.posted(context.connection.query_params)
    usual, players = (table.rules, table.options) if table else (Rules(), Options()), asked.players
    saved, newest = await offered_rules(context, asked), None if table else latest(await owners_rules(context, asked))
    if asked["book"]:
        contents = await context.features.books.contents(asked["book"])
        last = next((game for game in contents.games if not game.sheet.totals_only), None)
        if last and not (newest and context.day_at(newest.at) >= last.day):
            its = (night for night in contents.evenings.values() if last.id in night.pads)
            usual, newest = (
                (next((Rules.from_json(night.rules) for night in its), last.rules_as_chosen), Options()),
                None,
            )
        elif not (newest or table):
            newest = latest(saved)
        # A family is the same people each time, and a club picks from its members.
        if names_players and len(members := contents.book.members) <= _LARGEST_FAMILY:
            players = players or ([last.sheet.players[member] for member in last.members] if last else list(members))
    chosen = asked["saved"] if asked["saved"] in saved else newest.name if newest else ""
    rules, options = (saved[chosen].rules, Options(**saved[chosen].options)) if chosen in saved else usual
    if asked["preset"]:
        rules, chosen = asked.rules(), ""
    if options.is_slow and not (asked["saved"] or table):  # Nobody should begin a slow game by surprise.
        options = options.model_copy(update={"turn_seconds": 0})
    company = "true" if table else asked["friends"] if asked["friends"] in ("true", "local") else "false"
    fields = {name: asked[name] for name in ("name", "colour", "book")} | {"friends": company}
    fields |= {"asked": asked["saved"] or asked["preset"], "saved_at": str(newest.at) if newest else ""}
    fields |= {"turn_seconds": asked["turn_seconds"]} if asked["turn_seconds"] else {}
    if template == "setup.html" and not table:
        is_slow = asked.options().is_slow
        if is_slow or (rules == Rules() and not chosen and not asked["book"]):
            fields["rounds"] = "1" if is_slow else str(FIRST_ROUNDS)
    bots = asked.bots or ([USUAL_BOT] * 3 if company == "false" else [])
    local = asked.local or ([""] if company == "local" else [])
    form = SetupForm(
        {**SetupForm.filled(rules, options).fields, **fields}, bots, players[:MAX_PLAYERS], local[:MAX_PLAYERS]
    )
    return await form_page(context, template, form, table.id if table else None, chosen=chosen)


async def form_page(
    context: RequestContext,
    template: str,
    form: SetupForm,
    table_id: str | None = None,
    refusal: Refusal | None = None,
    chosen: str = "",
) -> Response:
    kept = {name: form[name] for name in ("friends", "book")}
    saved = await offered_rules(context, form)
    book = await context.features.books.at(form["book"]) if form["book"] else None
    return context.form_page(
        template,
        refusal,
        form=form,
        table_id=table_id,
        saved={name: urlencode({"saved": name, **kept}) for name in saved},
        chosen=chosen,
        sheet_link=sheet_link(chosen, saved[chosen].rules) if chosen in saved else "",
        memory=book and book_memory(book.id, await context.features.books.settled(book), context.person),
        companions=[other.name for other in await context.features.companions.of(context.session)],
        asks_to_replace=bool(form["replace"] or (refusal and refusal.code == "rules-name-taken")),
        **CHOICES_SHOWN,
    )
