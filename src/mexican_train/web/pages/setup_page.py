"""The page of the form that sets up a table or a score pad."""

from __future__ import annotations

from datetime import date
from urllib.parse import urlencode

from fastapi import Response

from mexican_train import Rules
from mexican_train.engine.rules import CHOICES, MAX_PLAYERS, MIN_PLAYERS, PRESETS
from mexican_train.players.identity import Player
from mexican_train.refusals import Refusal
from mexican_train.tables.commands.seating import USUAL_BOT
from mexican_train.tables.entries import Options
from mexican_train.tables.state import Table
from mexican_train.web.http.context import RequestContext
from mexican_train.web.pages.book_memory import book_memory
from mexican_train.web.pages.family import sheet_link
from mexican_train.web.pages.setup_form import SetupForm, field_text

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


async def rules_owner(context: RequestContext, form: SetupForm) -> Player:
    """Rules that are saved from a record book's form are the whole group's."""
    return Player.alone((await context.services.books.at(form["book"])).rules_owner) if form["book"] else context.player


async def offered_rules(context: RequestContext, form: SetupForm) -> dict[str, tuple[Rules, Options]]:
    """In a record book, the person's own as well as the group's."""
    house_rules = context.services.house_rules
    own = await house_rules.saved(context.player) if form["book"] else {}
    return own | await house_rules.saved(await rules_owner(context, form))


async def save_if_named(context: RequestContext, form: SetupForm) -> None:
    if form["save_as"]:
        context.limits.asking.spend(context.sender)
        owner = await rules_owner(context, form)
        await context.services.house_rules.save(owner, form["save_as"], form.rules(), form.options())


async def filled_page(
    context: RequestContext, template: str, table: Table | None = None, *, names_players: bool = True
) -> Response:
    """The form as its address asks for it. It starts with the rules saved last, or a record book's later game."""
    asked, house_rules = SetupForm.posted(context.connection.query_params), context.services.house_rules
    owner = await rules_owner(context, asked)
    usual, players = (table.rules, table.options) if table else (Rules(), Options()), asked.players
    saved, latest = await offered_rules(context, asked), None if table else await house_rules.latest(owner)
    if asked["book"]:
        contents = await context.services.books.contents(asked["book"])
        last = next((game for game in contents.games if not game.sheet.totals_only), None)
        if last and not (latest and date.fromtimestamp(latest.at) >= last.day):
            usual, latest = (last.rules_as_chosen, Options()), None
        elif not (latest or table):
            latest = await house_rules.latest(context.player)
        # A family is the same people each time, and a club picks from its members.
        if names_players and len(members := contents.book.members) <= _LARGEST_FAMILY:
            players = players or ([last.sheet.players[each] for each in last.members] if last else list(members))
    chosen = asked["saved"] if asked["saved"] in saved else latest.name if latest else ""
    rules, options = saved.get(chosen, usual)
    if asked["preset"]:
        rules, chosen = asked.rules(), ""
    if options.is_slow and not (asked["saved"] or table):  # Nobody should begin a slow game by surprise.
        options = options.model_copy(update={"turn_seconds": 0})
    company = "true" if table else asked["friends"] if asked["friends"] in ("true", "local") else "false"
    fields = {name: asked[name] for name in ("name", "colour", "book")} | {"friends": company}
    fields |= {"asked": asked["saved"] or asked["preset"], "saved_at": str(latest.at) if latest else ""}
    fields |= {"turn_seconds": asked["turn_seconds"]} if asked["turn_seconds"] else {}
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
    book = await context.services.books.at(form["book"]) if form["book"] else None
    return context.form_page(
        template,
        refusal,
        form=form,
        table_id=table_id,
        saved={name: urlencode({"saved": name, **kept}) for name in saved},
        chosen=chosen,
        sheet_link=sheet_link(chosen, saved[chosen][0]) if chosen in saved else "",
        memory=book and book_memory(book.id, book.state, context.player),
        **CHOICES_SHOWN,
    )
